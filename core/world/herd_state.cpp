#include "core/world/herd_state.h"

#include <numeric>

namespace drover {

HerdState::HerdState(std::size_t count, std::size_t ownColumns) : ids_(count), cells_((firstOwn + ownColumns) * count) {
    std::iota(ids_.begin(), ids_.end(), 0);
}

void HerdState::assignInOrder(const HerdState& source, std::span<const std::uint32_t> order) {
    ids_.resize(source.size());
    cells_.resize(source.cells_.size());
    for (std::size_t slot = 0; slot < size(); ++slot) ids_[slot] = source.ids_[order[slot]];
    for (std::size_t start = 0; start < cells_.size(); start += size())
        for (std::size_t slot = 0; slot < size(); ++slot) cells_[start + slot] = source.cells_[start + order[slot]];
}

void HerdState::addTo(Hash& hash) const {
    std::vector<float> byId(size());
    for (std::size_t start = 0; start < cells_.size(); start += size()) {
        for (std::size_t slot = 0; slot < size(); ++slot) byId[ids_[slot]] = cells_[start + slot];
        hash.add<float>(byId);
    }
}

} // namespace drover
