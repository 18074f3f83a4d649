#include "analysis/video/detectors/products.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analysis/video/detectors/products_lanes.cpp"
#include <hwy/foreach_target.h>
// Once for each instruction set:
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
constexpr std::ptrdiff_t floatLanes = hn::MaxLanes(Floats());

/// Two vectors of each of some rows. Six rows fill the registers of AVX2.
template <int... row>
HWY_INLINE void addBlock(StridedMatrix left, const float* right, ProductShape shape, float* sums, std::ptrdiff_t down,
                         std::integer_sequence<int, row...> /*rows*/) {
    const Floats lanes;
    hn::Vec<Floats> low[]{(static_cast<void>(row), hn::Zero(lanes))...};  // NOLINT(*-c-arrays): keeps their alignment
    hn::Vec<Floats> high[]{(static_cast<void>(row), hn::Zero(lanes))...}; // NOLINT(*-c-arrays)
    for (int term = 0; term < shape.terms; ++term, left.first += left.across, right += shape.columns) {
        const auto first = hn::LoadU(lanes, right);
        const auto second = hn::LoadU(lanes, right + floatLanes);
        ((low[row] = hn::MulAdd(hn::Set(lanes, left.first[row * left.down]), first, low[row]),
          high[row] = hn::MulAdd(hn::Set(lanes, left.first[row * left.down]), second, high[row])),
         ...);
    }
    ((hn::StoreU(hn::Add(low[row], hn::LoadU(lanes, sums + row * down)), lanes, sums + row * down),
      hn::StoreU(hn::Add(high[row], hn::LoadU(lanes, sums + row * down + floatLanes)), lanes,
                 sums + row * down + floatLanes)),
     ...);
}

void addProductInLanes(StridedMatrix left, const float* right, ProductShape shape, float* sums, std::ptrdiff_t down) {
    for (std::ptrdiff_t column = 0; column < shape.columns; column += 2 * floatLanes) {
        for (int row = 0; row < shape.rows;) {
            const StridedMatrix from{left.first + row * left.down, left.down, left.across};
            float* to = sums + row * down + column;
            const int rest = shape.rows - row;
            if (rest >= 6 && rest != 8) {
                addBlock(from, right + column, shape, to, down, std::make_integer_sequence<int, 6>());
                row += 6;
            } else if (rest >= 4) {
                addBlock(from, right + column, shape, to, down, std::make_integer_sequence<int, 4>());
                row += 4;
            } else {
                addBlock(from, right + column, shape, to, down, std::make_integer_sequence<int, 1>());
                row += 1;
            }
        }
    }
}

} // namespace
} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drover {

HWY_EXPORT(addProductInLanes);

void addProduct(StridedMatrix left, const float* right, ProductShape shape, float* sums, std::ptrdiff_t down) {
    HWY_DYNAMIC_DISPATCH(addProductInLanes)(left, right, shape, sums, down);
}

} // namespace drover
#endif
