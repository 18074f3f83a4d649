#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace drover {

/// What some animals perceive, one after the other.
struct Percepts {
    std::vector<float> own;
    std::vector<float> neighbours;
    std::vector<std::uint32_t> counts; ///< of each animal's neighbours

    std::size_t size() const { return counts.size(); }
    void clear() {
        own.clear();
        neighbours.clear();
        counts.clear();
    }
};

struct NetworkShape {
    std::size_t inputs = 0;
    std::size_t neighbourInputs = 0; ///< of each; 0 for a network that takes none
    std::size_t width = 0;           ///< of the two hidden layers
    std::size_t outputs = 0;

    /// The inputs and the outputs of each layer: the neighbours', the two hidden ones and the last.
    std::vector<std::pair<std::size_t, std::size_t>> layers() const;
    std::size_t weightCount() const;
};

/// A perceptron with two hidden layers of SiLU units. Each neighbour passes through one small layer of its own, and the
/// mean of those joins the inputs (Deep Sets; Zaheer et al. 2017).
///
/// The weights lie layer after layer. Within one, they lie input after input, and the biases come last.
class Perceptron {
public:
    /// What a pass computes, animal after animal. It is kept for the next, so that nothing is allocated.
    struct Pass {
        std::vector<std::vector<float>> values; ///< of each layer; the last are the outputs
        std::vector<std::vector<float>>
            slopes;                 ///< of each layer's activation; after `backward`, of the loss by its sums
        std::vector<float> joined;  ///< the inputs of the first hidden layer
        std::vector<float> byInput; ///< after `backward`, the slopes of the loss by those

        std::span<const float> outputs() const { return values.back(); }
        /// After `backward`: the slopes of the loss by `biases`.
        std::span<const float> byBias() const { return slopes[1]; }
    };

    /// `weights` must be as many as the shape needs.
    Perceptron(NetworkShape shape, std::vector<float> weights) : shape_(shape), weights_(std::move(weights)) {}
    /// Ready for training.
    static Perceptron atRandom(NetworkShape shape, std::uint64_t seed);

    const NetworkShape& shape() const { return shape_; }
    std::span<float> weights() { return weights_; }
    std::span<const float> weights() const { return weights_; }
    /// Those that lead from one input into the first hidden layer.
    std::span<float> weightsFrom(std::size_t input);
    /// Those of that layer.
    std::span<float> biases();

    void forward(const Percepts& percepts, Pass& pass) const;
    /// Writes the slope of a loss by each weight. `pass` is the forward one, with the loss's slopes by the outputs as
    /// its last `slopes`.
    void backward(const Percepts& percepts, Pass& pass, std::span<float> gradient) const;

private:
    NetworkShape shape_;
    std::vector<float> weights_;
};

} // namespace drover
