#pragma once

#include "analysis/clean/paths.h"
#include "analysis/recording/recording.h"

namespace drover {

/// The further columns of a table that hold one value for each id, such as its sex. They are about the animal and not
/// about the row, so they follow an id that an edit gives to other rows.
class AnimalColumns {
public:
    /// Before the edits.
    AnimalColumns(std::span<const Path> paths, const ExtraColumns& extras);
    /// After them.
    void followIds(std::span<Path> paths, ExtraColumns& extras) const;

private:
    std::vector<std::size_t> columns_;
    std::map<std::pair<std::uint32_t, std::string>, std::vector<std::string>> cells_; ///< by clip and id
};

} // namespace drover
