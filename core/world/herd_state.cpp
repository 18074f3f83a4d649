#include "core/world/herd_state.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace drover {

HerdState::HerdState(std::size_t count, std::size_t ownColumns)
    : size_(count), stride_(count + widestVector), ids_(stride_), cells_((firstOwn + ownColumns) * stride_) {
    std::iota(ids_.begin(), ids_.end(), 0);
}

void HerdState::copyFrom(const HerdState& source, std::size_t begin, std::size_t end, Carried carried) {
    std::copy_n(&source.ids_[begin], end - begin, &ids_[begin]);
    for (std::size_t index = 0, count = columns(); index < count; ++index)
        if (index >= firstOwn || carried[index])
            std::copy_n(source.column(index) + begin, end - begin, column(index) + begin);
}

void HerdState::assignInOrder(const HerdState& source, std::span<const std::uint32_t> order, Carried carried) {
    constexpr std::size_t block = 4096; // of `order`, which then stays in the cache
    parallelFor(size_, 4 * block, [&](std::size_t first, std::size_t last) {
        for (std::size_t begin = first; begin < last; begin += block) {
            const auto gather = [order, begin, end = std::min(last, begin + block)](const auto* from, auto* to) {
                for (std::size_t slot = begin; slot < end; ++slot) to[slot] = from[order[slot]];
            };
            gather(source.ids_.data(), ids_.data());
            for (std::size_t index = 0, count = columns(); index < count; ++index)
                if (index >= firstOwn || carried[index]) gather(source.column(index), column(index));
        }
    });
}

void HerdState::addTo(Hash& hash) const {
    std::vector<float> byId(size_);
    for (std::size_t index = 0; index < columns(); ++index) {
        for (std::size_t slot = 0; slot < size_; ++slot) byId[ids_[slot]] = column(index)[slot];
        hash.add<float>(byId);
    }
}

} // namespace drover
