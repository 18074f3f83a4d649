#pragma once

#include <opencv2/core.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace drover {

// The network of resources/detector/train.py, run forwards and backwards. OpenCV cannot train one.

struct Convolution {
    int inputs = 0;
    int outputs = 0;
    int side = 3;
    int stride = 1;
    int joins = -1; ///< the earlier layer whose values are added to its input, once that is enlarged twofold

    /// They lie row after row of the kernel, then input after input. The biases follow.
    constexpr int weightCount() const { return side * side * inputs * outputs; }
};

/// Each but the last ends in a rectifier.
inline constexpr std::array<Convolution, 13> convolutions{{{3, 16, 3, 2},
                                                           {16, 32, 3, 2},
                                                           {32, 32},
                                                           {32, 64, 3, 2},
                                                           {64, 64},
                                                           {64, 96, 3, 2},
                                                           {96, 96},
                                                           {96, 96},
                                                           {96, 64, 1},
                                                           {64, 64, 3, 1, 4},
                                                           {64, 32, 1},
                                                           {32, 32, 3, 1, 2},
                                                           {32, 16, 1}}};

/// What the last layer says of each cell, of which a picture has one for every fourth pixel.
namespace cell {
inline constexpr int pixels = 4;
inline constexpr int odds = 0;    ///< the log odds that an animal's centre is near
inline constexpr int offset = 1;  ///< the way to it in cells, x then y
inline constexpr int length = 3;  ///< the logarithm of its length over the usual one
inline constexpr int build = 4;   ///< the logarithm of its width over its length
inline constexpr int axis = 5;    ///< the cosine and the sine of twice its axis
inline constexpr int dogOdds = 7; ///< the log odds that it is a dog
} // namespace cell

/// Of each convolution.
using Kernels = std::array<std::vector<float>, convolutions.size()>;

/// Some numbers for each place of a picture, within a border of one place.
class FeatureMap {
public:
    /// Only its border is cleared.
    void shape(cv::Size size, int depth);
    void clear() { std::ranges::fill(values_, 0.0F); }

    cv::Size size() const { return size_; }
    int depth() const { return depth_; }
    float* at(int x, int y) { return values_.data() + indexOf(x, y); }
    const float* at(int x, int y) const { return values_.data() + indexOf(x, y); }
    std::span<float> row(int y) { return {at(0, y), at(size_.width, y)}; }

private:
    std::ptrdiff_t indexOf(int x, int y) const { return (std::ptrdiff_t{y + 1} * (size_.width + 2) + x + 1) * depth_; }

    cv::Size size_;
    int depth_ = 0;
    std::vector<float> values_;
};

/// The network's values for one picture. It is kept for the next, so that nothing is allocated.
class NetworkPass {
public:
    /// `picture` is 8-bit blue, green and red, with sides that 16 divides. Returns the last layer's values.
    const FeatureMap& forward(const Kernels& kernels, const cv::Mat& picture, bool onAllCores);
    /// After `forward`: the slopes of a loss by the weights, from those by the last layer's values. Only the biases get
    /// slopes in the layers that are not `free`.
    void backward(const Kernels& kernels, const FeatureMap& byAnswer, std::span<const bool> free, Kernels& slopes);

private:
    const FeatureMap& inputOf(std::size_t layer) const;

    FeatureMap pixels_;
    std::array<FeatureMap, convolutions.size()> joined_; ///< the inputs of the layers that join two
    std::array<FeatureMap, convolutions.size()> values_;
    std::array<FeatureMap, convolutions.size()> byValue_;
};

} // namespace drover
