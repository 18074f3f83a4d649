#include "analysis/learn/training.h"

#include "core/base/parallel.h"
#include "core/network/adam.h"

#include <Eigen/Dense>

namespace drover {
namespace {

// A batch is cut into the same shards at any thread count, and their sums are added in order.
constexpr std::size_t shardCount = 4;
constexpr std::size_t examplesInAShard = 64;
constexpr double examplesInABatch = shardCount * examplesInAShard;
constexpr double passes = 60; ///< over the distinct examples
constexpr Range examplesToShow{1e5, 3e6};
constexpr double topRate = 8e-3;
constexpr double priorWeight = 6000; ///< the weights decay by this over the distinct examples, as under a normal prior
constexpr double mostDecay = 0.3;
constexpr float longestGradient = 2;
constexpr float mostTraitVariance = 0.75F; ///< the rest is blur, or a trait would only name an animal

/// Two numbers for each individual, or for each trial.
class TraitTable {
public:
    TraitTable(std::span<const Owner> owners, std::uint32_t Owner::* owner) : owner_(owner) {
        for (const Owner& whose : owners) {
            shares_.resize(std::max<std::size_t>(shares_.size(), whose.*owner + 1));
            shares_[whose.*owner] += 1 / static_cast<float>(owners.size());
        }
        means_.resize(2 * shares_.size());
        gradient_ = Eigen::ArrayXf::Zero(std::ssize(means_));
        adam_ = Adam(means_.size());
    }

    void draw(const Owner& whose, Random& random, float* inputs) const {
        const Vec2 normal = random.normalPair();
        inputs[0] = means_[2UL * (whose.*owner_)] + blur_[0] * static_cast<float>(normal.x);
        inputs[1] = means_[2UL * (whose.*owner_) + 1] + blur_[1] * static_cast<float>(normal.y);
    }

    /// The standard deviation of a trait without its blur.
    float spreadOf(std::size_t trait) const { return std::sqrt(1 - blur_[trait] * blur_[trait]); }

    void addSlopes(const Owner& whose, const float* byInput) {
        gradient_.segment<2>(2L * (whose.*owner_)) += Eigen::Array2f(byInput);
    }

    void step(float rate) {
        adam_.step(means_, gradient_, rate, 0);
        gradient_.setZero();
        Eigen::Map<Eigen::Array2Xf> means(means_.data(), 2, std::ssize(shares_));
        const auto shares = arrayOf(shares_).matrix();
        means.colwise() -= (means.matrix() * shares).array().eval();
        const Eigen::Array2f variance = means.square().matrix() * shares;
        for (const int trait : {0, 1}) {
            if (variance[trait] > mostTraitVariance) means.row(trait) *= std::sqrt(mostTraitVariance / variance[trait]);
            blur_[trait] = std::sqrt(1 - std::min(variance[trait], mostTraitVariance));
        }
    }

private:
    std::uint32_t Owner::* owner_;
    std::vector<float> shares_; ///< of the examples
    std::vector<float> means_;
    std::array<float, 2> blur_{1, 1};
    Eigen::ArrayXf gradient_;
    Adam adam_{0};
};

struct Shard {
    Percepts percepts;
    Perceptron::Pass pass;
    std::vector<std::size_t> examples;
    std::vector<Observed> shown;
    std::vector<float> gradient;

    void fill(const TrainingSet& set, Random& random) {
        percepts.clear();
        shown.clear();
        for (const std::size_t example : examples) shown.push_back(set.show(example, random, percepts));
    }

    void drawTraits(const TrainingSet& set, std::span<const TraitTable> tables, Random& random) {
        for (std::size_t i = 0; i < examples.size(); ++i)
            for (std::size_t t = 0; t < tables.size(); ++t)
                tables[t].draw(set.owners[examples[i]], random,
                               &percepts.own[i * percepts.own.size() / examples.size() + 2 * t]);
    }

    void addSlopesTo(std::span<TraitTable> tables, const TrainingSet& set) const {
        for (std::size_t i = 0; i < examples.size(); ++i)
            for (std::size_t t = 0; t < tables.size(); ++t)
                tables[t].addSlopes(set.owners[examples[i]],
                                    &pass.byInput[i * pass.byInput.size() / examples.size() + 2 * t]);
    }

    void differentiate(const Perceptron& network) {
        gradient.resize(network.weights().size());
        logLossOf(network, percepts, shown, pass);
        network.backward(percepts, pass, gradient);
    }
};

} // namespace

double logLossOf(const Perceptron& network, const Percepts& percepts, std::span<const Observed> shown,
                 Perceptron::Pass& pass) {
    network.forward(percepts, pass);
    const std::size_t each = network.shape().outputs;
    std::vector<float>& slopes = pass.slopes.back();
    slopes.resize(pass.outputs().size());
    double sum = 0;
    for (std::size_t i = 0; i < shown.size(); ++i)
        sum += Mixture(pass.outputs().subspan(i * each, each), shown[i].stop)
                   .logLoss(shown[i].move, shown[i].error, std::span(slopes).subspan(i * each, each));
    arrayOf(slopes) /= static_cast<float>(shown.size());
    return sum / static_cast<double>(shown.size());
}

Perceptron train(const TrainingSet& set, const NetworkShape& shape, std::uint64_t seed, Progress& progress) {
    const auto steps = static_cast<std::size_t>(examplesToShow.clamp(passes * set.distinct) / examplesInABatch);
    const auto decay = static_cast<float>(std::min(priorWeight / set.distinct, mostDecay));
    Perceptron network = Perceptron::atRandom(shape, seed);
    Adam adam(network.weights().size());
    std::array traits{TraitTable(set.owners, &Owner::individual), TraitTable(set.owners, &Owner::trial)};
    const bool hasTraits = !set.owners.empty();
    std::array<Shard, shardCount> shards;
    for (std::size_t step = 0; step < steps; ++step) {
        progress.advance(step, steps);
        parallelFor(shardCount, 1, [&](std::size_t begin, std::size_t end) {
            for (auto s = static_cast<std::uint32_t>(begin); s < end; ++s) {
                Shard& shard = shards[s];
                Random random(seed, step, s, Purpose::model);
                shard.examples.resize(examplesInAShard);
                for (std::size_t& example : shard.examples) example = random.below(set.count);
                shard.fill(set, random);
                if (hasTraits) shard.drawTraits(set, traits, random);
                shard.differentiate(network);
            }
        });
        Eigen::ArrayXf gradient = Eigen::ArrayXf::Zero(std::ssize(network.weights()));
        for (Shard& shard : shards) {
            gradient += arrayOf(shard.gradient) / shardCount;
            if (hasTraits) shard.addSlopesTo(traits, set);
        }
        const float size = gradient.matrix().norm();
        if (!std::isfinite(size)) continue;
        if (size > longestGradient) gradient *= longestGradient / size;
        // The rate rises over the first twentieth, and then falls to nothing.
        const double done = (static_cast<double>(step) + 0.5) / static_cast<double>(steps);
        const auto rate = static_cast<float>(topRate * std::min(20 * done, 1 - done));
        adam.step(network.weights(), gradient, rate, decay);
        for (TraitTable& table : traits)
            if (hasTraits) table.step(5 * rate);
    }
    for (std::size_t input = 0; input < LastingTraits().size() && hasTraits; ++input)
        arrayOf(network.weightsFrom(input)) *= traits[input / 2].spreadOf(input % 2);
    return network;
}

Rows plausibleOffsets(const TrainingSet& set, const Perceptron& network, std::size_t count, std::uint64_t seed) {
    constexpr std::size_t mostUsed = 40'000;
    constexpr std::size_t blocks = 10;
    const std::size_t trials = set.owners.back().trial + 1;
    const auto width = static_cast<Eigen::Index>(network.shape().width);
    Eigen::MatrixXd information = Eigen::MatrixXd::Zero(width, width);
    Eigen::MatrixXd scores = Eigen::MatrixXd::Zero(width, static_cast<Eigen::Index>(trials >= 5 ? trials : blocks));
    Random random(seed, 1, 0, Purpose::analysis);
    Shard shard;
    for (std::size_t next = 0; next < set.count;) {
        for (shard.examples.clear(); next < set.count && shard.examples.size() < examplesInAShard;
             next += set.count / mostUsed + 1)
            shard.examples.push_back(next);
        shard.fill(set, random);
        shard.differentiate(network);
        const auto size = std::ssize(shard.examples);
        const Eigen::MatrixXd slopes =
            Eigen::Map<const Eigen::MatrixXf>(shard.pass.byBias().data(), width, size).cast<double>() * size;
        information += slopes * slopes.transpose();
        for (Eigen::Index i = 0; const std::size_t example : shard.examples)
            scores.col(static_cast<Eigen::Index>(trials >= 5 ? set.owners[example].trial
                                                             : blocks * example / set.count)) += slopes.col(i++);
    }
    scores.colwise() -= scores.rowwise().mean().eval();
    information.diagonal().array() += 0.05 * information.diagonal().mean(); // a unit that hardly acts is not moved far
    const Eigen::MatrixXd influences = information.ldlt().solve(scores);
    Rows draws(count);
    for (std::vector<double>& draw : draws) {
        Eigen::VectorXd normal(influences.cols());
        for (double& value : normal) value = random.normal();
        for (const double offset : (influences * normal).eval())
            draw.push_back(std::isfinite(offset) ? std::round(1000 * offset) / 1000 + 0.0 : 0);
    }
    return draws;
}

} // namespace drover
