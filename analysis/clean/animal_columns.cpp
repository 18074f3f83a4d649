#include "analysis/clean/animal_columns.h"

#include <algorithm>

namespace drover {

AnimalColumns::AnimalColumns(std::span<const Path> paths, const ExtraColumns& extras) {
    std::vector<bool> varies(extras.names.size());
    for (const Path& path : paths) {
        if (!path.isIdentified() || extras.names.empty()) continue;
        std::vector<std::string>& own = cells_[{path.clip, path.animal.id}];
        own.resize(extras.names.size());
        for (const Observation& point : path.points) {
            if (point.extra == 0) continue;
            const std::vector<std::string>& row = extras.rows[point.extra - 1];
            for (std::size_t c = 0; c < row.size(); ++c) {
                if (own[c].empty()) own[c] = row[c];
                varies[c] = varies[c] || (!row[c].empty() && row[c] != own[c]);
            }
        }
    }
    for (std::size_t c = 0; c < varies.size(); ++c)
        if (!varies[c]) columns_.push_back(c);
}

void AnimalColumns::followIds(std::span<Path> paths, ExtraColumns& extras) const {
    for (Path& path : paths) {
        const auto own = cells_.find({path.clip, path.animal.id});
        if (own == cells_.end() || columns_.empty()) continue;
        for (Observation& point : path.points) {
            std::vector<std::string> row = point.extra > 0 ? extras.rows[point.extra - 1] : std::vector<std::string>();
            row.resize(extras.names.size());
            if (std::ranges::all_of(columns_, [&](std::size_t c) { return row[c] == own->second[c]; })) continue;
            for (const std::size_t c : columns_) row[c] = own->second[c];
            extras.rows.push_back(std::move(row)); // another point may share the old one
            point.extra = static_cast<std::uint32_t>(extras.rows.size());
        }
    }
}

} // namespace drover
