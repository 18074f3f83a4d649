#pragma once

#include "analysis/import/tables/collector.h"

#include <string>
#include <vector>

namespace drover {

/// Takes the mean of the chosen body parts that are confident enough, as an animal's position.
class PoseMean {
public:
    /// `usualConfidence` holds unless clean.min_confidence is set. Throws NeedsSettings if import.parts names an
    /// unknown part.
    PoseMean(const std::vector<std::string>& parts, const ImportSettings& settings, double usualConfidence);

    void add(std::size_t part, Vec2 position, double confidence);
    /// Hands the mean of what was added to `collector`, and starts again.
    void deliver(Sighting sighting, Collector& collector);
    void describe(Recording& recording) const;

private:
    std::vector<std::string> parts_;
    std::vector<bool> chosen_;
    double threshold_;
    Vec2 sum_;
    double count_ = 0;
    bool doubted_ = false;
    std::optional<std::array<std::size_t, 2>> spine_; ///< the parts at the front and at the back
    std::array<Vec2, 2> ends_{{{missing, missing}, {missing, missing}}};
};

/// The place of `name` in `names`, to which it is added if it is new.
std::size_t placeIn(std::vector<std::string>& names, std::string_view name);

} // namespace drover
