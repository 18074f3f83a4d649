#include "core/network/perceptron.h"

#include "core/base/random.h"

#include <Eigen/Core>

namespace drover {
namespace {

using FloatMatrix = Eigen::Map<Eigen::MatrixXf>;
using FixedFloatMatrix = Eigen::Map<const Eigen::MatrixXf>;

enum LayerIndex : std::uint8_t { neighbourLayer, firstLayer, secondLayer, lastLayer, layerCount };

/// A column for each animal or neighbour.
FixedFloatMatrix columnsOf(const std::vector<float>& values, std::size_t rows) {
    return {values.data(), static_cast<Eigen::Index>(rows), static_cast<Eigen::Index>(values.size() / rows)};
}

FloatMatrix resized(std::vector<float>& values, std::size_t rows, std::size_t columns) {
    values.resize(rows * columns);
    return {values.data(), static_cast<Eigen::Index>(rows), static_cast<Eigen::Index>(columns)};
}

/// Where one layer's weights lie.
struct Layer {
    std::size_t start = 0;
    std::size_t inputs = 0;
    std::size_t outputs = 0;

    static Layer of(const NetworkShape& shape, std::size_t index) {
        Layer layer;
        for (std::size_t before = 0; const auto& [inputs, outputs] : shape.layers()) {
            layer = {layer.start + (layer.inputs + 1) * layer.outputs, inputs, outputs};
            if (before++ == index) break;
        }
        return layer;
    }

    /// A column for each input, and then the biases.
    FixedFloatMatrix in(std::span<const float> weights) const {
        return {&weights[start], static_cast<Eigen::Index>(outputs), static_cast<Eigen::Index>(inputs + 1)};
    }

    void sum(std::span<const float> weights, const std::vector<float>& given, std::vector<float>& sums) const {
        const FixedFloatMatrix own = in(weights);
        FloatMatrix result = resized(sums, outputs, given.size() / inputs);
        result.colwise() = own.col(own.cols() - 1);
        result.noalias() += own.leftCols(own.cols() - 1) * columnsOf(given, inputs);
    }

    /// From the loss's `slopes` by its sums: those by its weights, and by what it was given if that is wanted.
    void differentiate(std::span<const float> weights, const std::vector<float>& given,
                       const std::vector<float>& slopes, std::span<float> gradient, std::vector<float>* byInput) const {
        const FixedFloatMatrix bySum = columnsOf(slopes, outputs);
        FloatMatrix own(&gradient[start], bySum.rows(), static_cast<Eigen::Index>(inputs + 1));
        own.leftCols(own.cols() - 1).noalias() = bySum * columnsOf(given, inputs).transpose();
        own.col(own.cols() - 1) = bySum.rowwise().sum();
        if (byInput != nullptr)
            resized(*byInput, inputs, slopes.size() / outputs).noalias() =
                in(weights).leftCols(own.cols() - 1).transpose() * bySum;
    }
};

/// SiLU, x σ(x), in place.
void activate(std::vector<float>& sums, std::vector<float>& slopes) {
    auto value = resized(sums, sums.size(), 1).array();
    auto slope = resized(slopes, sums.size(), 1).array();
    slope = value.logistic();
    value *= slope;
    slope += value * (1 - slope);
}

} // namespace

std::vector<std::pair<std::size_t, std::size_t>> NetworkShape::layers() const {
    const std::size_t pooled = neighbourInputs > 0 ? width / 2 : 0;
    return {{neighbourInputs, pooled}, {inputs + pooled, width}, {width, width}, {width, outputs}};
}

std::size_t NetworkShape::weightCount() const {
    return Layer::of(*this, lastLayer).start + (width + 1) * outputs;
}

Perceptron Perceptron::atRandom(NetworkShape shape, std::uint64_t seed) {
    std::vector<float> weights(shape.weightCount());
    Random random(seed, 0, 0, Purpose::analysis);
    for (std::size_t index = 0; index < layerCount; ++index) {
        const Layer layer = Layer::of(shape, index);
        const double size = (index == lastLayer ? 0.3 : 1) / std::sqrt(static_cast<double>(layer.inputs));
        for (float& weight : std::span(weights).subspan(layer.start, layer.inputs * layer.outputs))
            weight = static_cast<float>(size * random.normal());
    }
    return {shape, std::move(weights)};
}

std::span<float> Perceptron::weightsFrom(std::size_t input) {
    return weights().subspan(Layer::of(shape_, firstLayer).start + input * shape_.width, shape_.width);
}

std::span<float> Perceptron::biases() {
    return weights().subspan(Layer::of(shape_, secondLayer).start - shape_.width, shape_.width);
}

void Perceptron::forward(const Percepts& percepts, Pass& pass) const {
    pass.values.resize(layerCount);
    pass.slopes.resize(layerCount);
    const Layer ofNeighbours = Layer::of(shape_, neighbourLayer);
    const auto pooled = static_cast<Eigen::Index>(ofNeighbours.outputs);
    FloatMatrix joined = resized(pass.joined, shape_.inputs + ofNeighbours.outputs, percepts.size());
    joined.topRows(joined.rows() - pooled) = columnsOf(percepts.own, shape_.inputs);
    if (pooled > 0) {
        ofNeighbours.sum(weights_, percepts.neighbours, pass.values[neighbourLayer]);
        activate(pass.values[neighbourLayer], pass.slopes[neighbourLayer]);
        const FixedFloatMatrix each = columnsOf(pass.values[neighbourLayer], ofNeighbours.outputs);
        for (Eigen::Index animal = 0, first = 0; animal < joined.cols(); first += percepts.counts[animal++])
            joined.col(animal).tail(pooled) = each.middleCols(first, percepts.counts[animal]).rowwise().sum() /
                                              static_cast<float>(std::max(1U, percepts.counts[animal]));
    }
    for (std::size_t index = firstLayer; index < layerCount; ++index) {
        Layer::of(shape_, index)
            .sum(weights_, index == firstLayer ? pass.joined : pass.values[index - 1], pass.values[index]);
        if (index != lastLayer) activate(pass.values[index], pass.slopes[index]);
    }
}

void Perceptron::backward(const Percepts& percepts, Pass& pass, std::span<float> gradient) const {
    for (std::size_t index = lastLayer; index >= firstLayer; --index) {
        Layer::of(shape_, index)
            .differentiate(weights_, index == firstLayer ? pass.joined : pass.values[index - 1], pass.slopes[index],
                           gradient, &pass.byInput);
        if (index != firstLayer)
            resized(pass.slopes[index - 1], pass.byInput.size(), 1).array() *=
                columnsOf(pass.byInput, pass.byInput.size()).array();
    }
    const Layer ofNeighbours = Layer::of(shape_, neighbourLayer);
    if (ofNeighbours.outputs == 0) return;
    const FixedFloatMatrix byInput = columnsOf(pass.byInput, shape_.inputs + ofNeighbours.outputs);
    FloatMatrix each =
        resized(pass.slopes[neighbourLayer], ofNeighbours.outputs, percepts.neighbours.size() / ofNeighbours.inputs);
    for (Eigen::Index animal = 0, at = 0; animal < byInput.cols(); ++animal)
        for (std::uint32_t n = 0; n < percepts.counts[animal]; ++n)
            each.col(at++).array() *=
                byInput.col(animal).tail(each.rows()).array() / static_cast<float>(percepts.counts[animal]);
    ofNeighbours.differentiate(weights_, percepts.neighbours, pass.slopes[neighbourLayer], gradient, nullptr);
}

} // namespace drover
