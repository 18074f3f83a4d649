#pragma once

#include <cstddef>

namespace drover {

/// Numbers that lie `down` apart from row to row, and `across` apart within one. Rows may overlap.
struct StridedMatrix {
    const float* first = nullptr;
    std::ptrdiff_t down = 0;
    std::ptrdiff_t across = 1;
};

struct ProductShape {
    int rows = 0;
    int terms = 0;
    int columns = 0; ///< a multiple of 16
};

/// Adds the matrix product of `left` and `right` to `sums`, whose rows lie `down` apart. Those of `right` lie end to
/// end. The overlapping rows make a convolution of it, with no copy of the picture.
void addProduct(StridedMatrix left, const float* right, ProductShape shape, float* sums, std::ptrdiff_t down);

} // namespace drover
