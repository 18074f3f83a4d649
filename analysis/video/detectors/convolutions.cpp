#include "analysis/video/detectors/convolutions.h"

#include "analysis/video/detectors/products.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <functional>

namespace drover {
namespace {

void forEachRow(int rows, bool onAllCores, const std::function<void(int)>& work) {
    const auto count = static_cast<std::size_t>(rows);
    parallelFor(count, onAllCores ? 2 : count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t y = begin; y < end; ++y) work(static_cast<int>(y));
    });
}

void convolveRow(const Convolution& layer, const float* weights, const FeatureMap& input, int y, FeatureMap& output) {
    const int width = output.size().width;
    const int terms = layer.side * layer.inputs;
    for (int x = 0; x < width; ++x) std::copy_n(weights + layer.weightCount(), layer.outputs, output.at(x, y));
    for (int line = 0; line < layer.side; ++line, weights += std::ptrdiff_t{terms} * layer.outputs)
        addProduct({input.at(-layer.side / 2, layer.stride * y + line - layer.side / 2),
                    std::ptrdiff_t{layer.stride} * layer.inputs},
                   weights, {width, terms, layer.outputs}, output.at(0, y), layer.outputs);
}

void addTo(float* sums, const float* values, int count) {
    std::transform(values, values + count, sums, sums, std::plus());
}

void addSlopesByWeight(const Convolution& layer, const FeatureMap& input, const FeatureMap& bySum, float* slopes) {
    const int terms = layer.side * layer.inputs;
    for (int line = 0; line < layer.side; ++line, slopes += std::ptrdiff_t{terms} * layer.outputs)
        for (int y = 0; y < bySum.size().height; ++y)
            addProduct({input.at(-layer.side / 2, layer.stride * y + line - layer.side / 2), 1,
                        std::ptrdiff_t{layer.stride} * layer.inputs},
                       bySum.at(0, y), {terms, bySum.size().width, layer.outputs}, slopes, layer.outputs);
}

void addSlopesByInput(const Convolution& layer, const std::vector<float>& weights, const FeatureMap& bySum,
                      FeatureMap& byInput) {
    const int terms = layer.side * layer.inputs;
    const cv::Mat lines(weights);
    cv::Mat turned;
    for (int line = 0; line < layer.side; ++line) {
        cv::transpose(
            lines.rowRange(line * terms * layer.outputs, (line + 1) * terms * layer.outputs).reshape(1, terms), turned);
        for (int y = 0; y < bySum.size().height; ++y)
            addProduct({bySum.at(0, y), layer.outputs}, turned.ptr<float>(), {bySum.size().width, layer.outputs, terms},
                       byInput.at(-layer.side / 2, layer.stride * y + line - layer.side / 2),
                       std::ptrdiff_t{layer.stride} * layer.inputs);
    }
}

} // namespace

void FeatureMap::shape(cv::Size size, int depth) {
    if (size == size_ && depth == depth_) return;
    size_ = size;
    depth_ = depth;
    values_.resize(std::max(values_.size(), static_cast<std::size_t>(indexOf(-1, size.height + 1))));
    std::fill(at(-1, -1), at(0, 0), 0.0F);
    for (int y = 0; y < size.height; ++y) std::fill(at(size.width, y), at(0, y + 1), 0.0F);
    std::fill(at(-1, size.height), at(-1, size.height + 1), 0.0F);
}

const FeatureMap& NetworkPass::inputOf(std::size_t layer) const {
    if (layer == 0) return pixels_;
    return convolutions[layer].joins < 0 ? values_[layer - 1] : joined_[layer];
}

const FeatureMap& NetworkPass::forward(const Kernels& kernels, const cv::Mat& picture, bool onAllCores) {
    pixels_.shape(picture.size(), 3);
    forEachRow(picture.rows, onAllCores, [&](int y) {
        picture.row(y).convertTo(cv::Mat(1, picture.cols, CV_32FC3, pixels_.at(0, y)), CV_32F, 1.0 / 255);
    });
    for (std::size_t l = 0; l < convolutions.size(); ++l) {
        const Convolution& layer = convolutions[l];
        if (layer.joins >= 0) {
            const FeatureMap& fine = values_[layer.joins];
            joined_[l].shape(fine.size(), layer.inputs);
            forEachRow(fine.size().height, onAllCores, [&](int y) {
                for (int x = 0; x < fine.size().width; ++x)
                    std::transform(fine.at(x, y), fine.at(x + 1, y), values_[l - 1].at(x / 2, y / 2),
                                   joined_[l].at(x, y), std::plus());
            });
        }
        values_[l].shape(inputOf(l).size() / layer.stride, layer.outputs);
        forEachRow(values_[l].size().height, onAllCores, [&](int y) {
            convolveRow(layer, kernels[l].data(), inputOf(l), y, values_[l]);
            if (l + 1 < convolutions.size())
                for (float& value : values_[l].row(y)) value = std::max(value, 0.0F);
        });
    }
    return values_.back();
}

void NetworkPass::backward(const Kernels& kernels, const FeatureMap& byAnswer, std::span<const bool> free,
                           Kernels& slopes) {
    for (std::size_t l = 0; l < convolutions.size(); ++l) {
        byValue_[l].shape(values_[l].size(), values_[l].depth());
        byValue_[l].clear();
        slopes[l].assign(kernels[l].size(), 0);
    }
    byValue_.back() = byAnswer;
    for (std::size_t l = convolutions.size(); l-- > 0;) {
        const Convolution& layer = convolutions[l];
        FeatureMap& bySum = byValue_[l];
        for (int y = 0; y < bySum.size().height; ++y) {
            if (l + 1 < convolutions.size())
                std::ranges::transform(bySum.row(y), values_[l].row(y), bySum.at(0, y),
                                       [](float slope, float value) { return value > 0 ? slope : 0; });
            for (int x = 0; x < bySum.size().width; ++x)
                addTo(&slopes[l][layer.weightCount()], bySum.at(x, y), layer.outputs);
        }
        if (free[l]) addSlopesByWeight(layer, inputOf(l), bySum, slopes[l].data());
        if (l == 0) break;
        // The layer that is joined has no slopes yet, so its own are those of the sum.
        FeatureMap& byInput = byValue_[layer.joins < 0 ? l - 1 : static_cast<std::size_t>(layer.joins)];
        addSlopesByInput(layer, kernels[l], bySum, byInput);
        for (int y = 0; layer.joins >= 0 && y < byInput.size().height; ++y)
            for (int x = 0; x < byInput.size().width; ++x)
                addTo(byValue_[l - 1].at(x / 2, y / 2), byInput.at(x, y), layer.inputs);
    }
}

} // namespace drover
