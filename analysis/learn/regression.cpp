#include "analysis/learn/regression.h"

#include "analysis/law/jackknife.h"

#include <Eigen/Dense>

#include <numeric>
#include <set>

namespace drover {

namespace {

using Products = Eigen::MatrixXd;
constexpr double slightRidge = 0.1;

/// The weights of the terms that are `used`; the others are zero.
Eigen::VectorXd ridgeWeights(const Products& products, const std::vector<Eigen::Index>& used, double ridge) {
    const Eigen::Index terms = products.rows() - 1;
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(terms);
    if (used.empty()) return weights;
    const Products gram = products(used, used);
    const Eigen::VectorXd along = products(used, terms);
    // Taking out jitter can leave a direction with less than no variance, which a larger ridge makes up for.
    Eigen::LLT<Products> factors;
    for (int attempt = 0; attempt < 40; ++attempt, ridge *= 3)
        if (factors.compute(gram + 0.5 * ridge * Products::Identity(gram.rows(), gram.cols())).info() == Eigen::Success)
            break;
    const Eigen::VectorXd solved = (gram + ridge * Products::Identity(gram.rows(), gram.cols())).ldlt().solve(along);
    weights(used) = solved;
    return weights;
}

double squaredError(const Products& products, const Eigen::VectorXd& weights) {
    Eigen::VectorXd residual(products.rows());
    residual << -weights, 1;
    return residual.dot(products * residual);
}

/// Of each unit, under the weights of the others.
std::vector<double> heldOutErrors(std::span<const Products> units, const Products& all,
                                  const std::vector<Eigen::Index>& used, double ridge) {
    return valuesOf(units,
                    [&](const Products& own) { return squaredError(own, ridgeWeights(all - own, used, ridge)); });
}

double totalOf(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

Estimate gainOver(std::span<const double> with, std::span<const double> without) {
    std::vector<double> jackknife;
    jackknife.reserve(with.size());
    for (std::size_t unit = 0; unit < with.size(); ++unit)
        jackknife.push_back(1 - (totalOf(with) - with[unit]) / (totalOf(without) - without[unit]));
    return {1 - totalOf(with) / totalOf(without), jackknifeMargin(jackknife)};
}

} // namespace

Regression::Regression(const RuleTable& table, std::size_t units) : counts_(units) {
    for (const RulePart& part : table)
        if (part.isRegressed()) topics_.insert(topics_.end(), part.size, part.topic);
    products_.assign(units, std::vector<double>((topics_.size() + 1) * (topics_.size() + 1)));
}

void Regression::add(std::size_t unit, std::span<const Vec2> terms, Vec2 change) {
    const std::size_t count = topics_.size();
    for (std::size_t a = 0; a < count; ++a) {
        const Vec2 term = terms[a];
        if (term == Vec2{}) continue;
        double* row = &products_[unit][a * (count + 1)];
        for (std::size_t b = a; b < count; ++b) row[b] += dot(term, terms[b]);
        row[count] += dot(term, change);
    }
    products_[unit].back() += lengthSquared(change);
    ++counts_[unit];
}

void Regression::removeJitter(const Regression& twice) {
    for (std::size_t unit = 0; unit < products_.size(); ++unit) {
        const double share = twice.counts_[unit] > 0 ? counts_[unit] / twice.counts_[unit] : 0;
        jitterSquares_ += share * twice.products_[unit].back() - products_[unit].back();
        std::ranges::transform(products_[unit], twice.products_[unit], products_[unit].begin(),
                               [share](double once, double again) { return 2 * once - share * again; });
    }
}

RegressedRule Regression::solve() const {
    const auto size = static_cast<Eigen::Index>(topics_.size() + 1);
    std::vector<Products> units;
    Products all = Products::Zero(size, size);
    for (std::size_t unit = 0; unit < products_.size(); ++unit)
        if (counts_[unit] > 0)
            all += units.emplace_back(
                Eigen::Map<const Products>(products_[unit].data(), size, size).selfadjointView<Eigen::Lower>());
    const auto termsBut = [&](std::optional<Topic> topic) {
        std::vector<Eigen::Index> used;
        for (Eigen::Index term = 0; term + 1 < size; ++term)
            if (topics_[term] != topic && all(term, term) != 0) used.push_back(term);
        return used;
    };

    const std::vector<Eigen::Index> used = termsBut({});
    const double ridge = units.size() < 2
                             ? 30
                             : std::ranges::min(
                                   {1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0}, {},
                                   [&](double one) { return totalOf(heldOutErrors(units, all, used, one)); });
    const Eigen::VectorXd weights = ridgeWeights(all, used, ridge);
    const Eigen::VectorXd plain = ridgeWeights(all, used, slightRidge);
    RegressedRule fit{.weights = {weights.begin(), weights.end()},
                      .plainWeights = {plain.begin(), plain.end()},
                      .decisions = totalOf(counts_)};
    fit.error = squaredError(all, weights) / (2 * fit.decisions);
    if (units.size() < 2) return fit;

    for (const Products& own : units) {
        const Eigen::VectorXd without = ridgeWeights(all - own, used, slightRidge);
        fit.withoutEachUnit.emplace_back(without.begin(), without.end());
    }
    const std::vector<double> errors = heldOutErrors(units, all, used, ridge);
    // What is left without the jitter may be next to nothing, so the share is of all that was recorded.
    const double withoutJitter = std::max(0.0, all(size - 1, size - 1));
    fit.explained = (withoutJitter - std::max(0.0, totalOf(errors))) / (all(size - 1, size - 1) + jitterSquares_);
    for (const Topic topic : std::set(topics_.begin(), topics_.end()))
        fit.topics.push_back({topic, termsBut(topic) == used
                                         ? Estimate()
                                         : gainOver(errors, heldOutErrors(units, all, termsBut(topic), ridge))});
    return fit;
}

} // namespace drover
