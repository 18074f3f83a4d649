#include "core/world/herd_state.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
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
    std::vector<std::size_t> moved;
    for (std::size_t index = 0, count = columns(); index < count; ++index)
        if (index >= firstOwn || carried[index]) moved.push_back(index);
    moved.resize((moved.size() + 2) / 3 * 3, moved.back());
    parallelFor(size_, 4 * block, [&](std::size_t first, std::size_t last) {
        for (std::size_t begin = first; begin < last; begin += block) {
            const std::size_t end = std::min(last, begin + block);
            for (std::size_t slot = begin; slot < end; ++slot) ids_[slot] = source.ids_[order[slot]];
            // Three columns at a time share the reading of `order`.
            for (std::size_t m = 0; m < moved.size(); m += 3) {
                const std::array from{source.column(moved[m]), source.column(moved[m + 1]),
                                      source.column(moved[m + 2])};
                const std::array to{column(moved[m]), column(moved[m + 1]), column(moved[m + 2])};
                for (std::size_t slot = begin; slot < end; ++slot) {
                    to[0][slot] = from[0][order[slot]];
                    to[1][slot] = from[1][order[slot]];
                    to[2][slot] = from[2][order[slot]];
                }
            }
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
