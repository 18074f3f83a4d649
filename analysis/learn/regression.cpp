#include "analysis/learn/regression.h"

#include "analysis/law/jackknife.h"

#include <Eigen/Dense>

#include <numeric>

namespace drover {

namespace {

using Products = Eigen::MatrixXd;
constexpr double slightRidge = 0.1;
constexpr std::size_t decisionsInABatch = 64;

double totalOf(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// The last row and column of `products` are the change's.
Eigen::VectorXd ridgeWeights(const Products& products, double ridge) {
    const Eigen::Index terms = products.rows() - 1;
    const Products gram = products.topLeftCorner(terms, terms);
    const Products identity = Products::Identity(terms, terms);
    // Taking out jitter can leave a direction with less than no variance, which a larger ridge makes up for.
    for (int attempt = 0; attempt < 40 && Products(gram + 0.5 * ridge * identity).llt().info() != Eigen::Success;
         ++attempt)
        ridge *= 3;
    return Products(gram + ridge * identity).llt().solve(products.col(terms).head(terms));
}

/// The products of some terms and the change, in each unit and in all.
struct ProductsOfTerms {
    std::vector<Products> units;
    Products all;

    template <class Units>
    ProductsOfTerms(const Units& sums, TermSet terms, std::size_t size) {
        const auto side = static_cast<Eigen::Index>(size);
        terms.push_back(side - 1);
        all = Products::Zero(std::ssize(terms), std::ssize(terms));
        for (const auto& unit : sums)
            all += units.emplace_back(Eigen::Map<const Products>(unit.products.data(), side, side)(terms, terms));
    }
};

} // namespace

Estimate Weights::of(const Sum& sum) const {
    const auto under = [&](const std::vector<double>& weights) {
        double total = 0;
        for (const auto& [term, factor] : sum) total += factor * weights[term];
        return total;
    };
    return {under(values), withoutEachUnit.size() > 1 ? jackknifeMargin(valuesOf(withoutEachUnit, under)) : missing};
}

Vec2 Weights::responseTo(std::span<const Vec2> terms) const {
    return std::inner_product(values.begin(), values.end(), terms.begin(), Vec2{});
}

Estimate skillScore(const HeldOutErrors& with, const HeldOutErrors& without) {
    if (with.empty()) return {};
    std::vector<double> jackknife(with.size());
    for (std::size_t unit = 0; unit < with.size(); ++unit)
        jackknife[unit] = 1 - (totalOf(with) - with[unit]) / (totalOf(without) - without[unit]);
    return {1 - totalOf(with) / totalOf(without), jackknifeMargin(jackknife)};
}

Regression::Regression(std::size_t terms, std::size_t units) : size_(terms + 1) {
    while (units_.size() < units) units_.push_back({units_.size(), 0, std::vector<double>(size_ * size_)});
}

void Regression::add(std::size_t unit, std::span<const Vec2> terms, Vec2 change) {
    Unit& own = units_[unit];
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        std::ranges::transform(terms.first(size_ - 1), std::back_inserter(own.waiting), axis);
        own.waiting.push_back(change.*axis);
    }
    ++own.count;
    if (own.waiting.size() >= 2 * decisionsInABatch * size_) takeWaiting(own);
}

void Regression::takeWaiting(Unit& unit) const {
    const auto side = static_cast<Eigen::Index>(size_);
    if (unit.waiting.empty()) return;
    Eigen::Map<Products>(unit.products.data(), side, side)
        .selfadjointView<Eigen::Lower>()
        .rankUpdate(Eigen::Map<const Products>(unit.waiting.data(), side, std::ssize(unit.waiting) / side));
    unit.waiting.clear();
}

void Regression::finish() {
    std::erase_if(units_, [](const Unit& unit) { return unit.count == 0; });
    for (Unit& unit : units_) {
        takeWaiting(unit);
        for (std::size_t a = 0; a < size_; ++a)
            for (std::size_t b = 0; b < a; ++b) unit.products[a * size_ + b] = unit.products[b * size_ + a];
    }
}

void Regression::removeJitter(const Regression& twice) {
    for (Unit& unit : units_) {
        const auto again = std::ranges::find(twice.units_, unit.number, &Unit::number);
        if (again == twice.units_.end()) continue;
        const double share = unit.count / again->count;
        jitterSquares_ += share * again->products.back() - unit.products.back();
        std::ranges::transform(unit.products, again->products, unit.products.begin(),
                               [share](double once, double doubled) { return 2 * once - share * doubled; });
    }
}

double Regression::decisions() const {
    return totalOf(valuesOf(units_, &Unit::count));
}

double Regression::product(std::size_t a, std::size_t b) const {
    return totalOf(valuesOf(units_, [&](const Unit& unit) { return unit.products[a * size_ + b]; }));
}

bool Regression::shows(const TermSet& terms) const {
    return std::ranges::any_of(terms, [&](std::size_t term) { return product(term, term) != 0; });
}

Weights Regression::weightsOf(const TermSet& terms) const {
    const ProductsOfTerms products(units_, terms, size_);
    const auto under = [&](const Products& sums) {
        std::vector<double> weights(size_ - 1);
        const Eigen::VectorXd solved = ridgeWeights(sums, slightRidge);
        for (Eigen::Index i = 0; i < solved.size(); ++i) weights[terms[i]] = solved[i];
        return weights;
    };
    Weights weights{under(products.all)};
    for (const Products& own : products.units) weights.withoutEachUnit.push_back(under(products.all - own));
    return weights;
}

HeldOutErrors Regression::errorsOf(const TermSet& terms) const {
    if (units_.size() < 2) return {};
    const ProductsOfTerms products(units_, terms, size_);
    HeldOutErrors best;
    for (const double ridge : {1.0, 10.0, 100.0, 1000.0}) {
        HeldOutErrors errors = valuesOf(products.units, [&](const Products& own) {
            Eigen::VectorXd residual(own.rows());
            residual << -ridgeWeights(products.all - own, ridge), 1;
            return residual.dot(own * residual);
        });
        if (best.empty() || totalOf(errors) < totalOf(best)) best = std::move(errors);
    }
    return best;
}

double Regression::explainedBy(const TermSet& terms) const {
    if (units_.size() < 2) return missing;
    // What is left without the jitter may be next to nothing, so the share is of all that was recorded.
    const double squares = product(size_ - 1, size_ - 1);
    return (std::max(0.0, squares) - std::max(0.0, totalOf(errorsOf(terms)))) / (squares + jitterSquares_);
}

} // namespace drover
