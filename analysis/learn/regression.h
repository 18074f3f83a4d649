#pragma once

#include "core/base/statistics.h"
#include "core/base/vec2.h"

namespace drover {

/// Some of a regression's terms, by their indices.
using TermSet = std::vector<std::ptrdiff_t>;

/// A weight for every term of a regression; zero for those that were not used.
struct Weights {
    std::vector<double> values; ///< with hardly any shrinkage, which would bias a curve by more than its band
    std::vector<std::vector<double>> withoutEachUnit;

    using Sum = std::vector<std::pair<std::size_t, double>>; ///< terms, each with a factor

    Estimate of(const Sum& sum) const;
    /// The terms' sum, each times its weight.
    Vec2 responseTo(std::span<const Vec2> terms) const;
};

/// The squared error of each unit of a recording, under the weights of the other units.
using HeldOutErrors = std::vector<double>;

/// The skill score 1 − Σ `with` / Σ `without`, with a jackknife interval over the units.
Estimate skillScore(const HeldOutErrors& with, const HeldOutErrors& without);

/// The sums from which ridge least squares follows, kept apart for each unit of the recording. A term is a vector, and
/// has one weight for both axes.
class Regression {
public:
    Regression(std::size_t terms, std::size_t units);

    /// Different units may be added to from different threads.
    void add(std::size_t unit, std::span<const Vec2> terms, Vec2 change);
    /// After the last `add`. It drops the units that are empty.
    void finish();
    /// Jitter enters both the terms and the change, and so passes for a force. This is SIMEX (Cook and Stefanski 1994),
    /// linear in the sums: 2 S − S₂, where S₂, of `twice`, are the same sums with as much jitter again.
    void removeJitter(const Regression& twice);

    double decisions() const;
    std::size_t units() const { return units_.size(); }
    /// Whether the recording ever shows one of these terms.
    bool shows(const TermSet& terms) const;
    /// The sum over all decisions of one term times another.
    double product(std::size_t a, std::size_t b) const;

    /// Ridge regression, (XᵀX + λ I)⁻¹ Xᵀy (Hoerl and Kennard 1970).
    Weights weightsOf(const TermSet& terms) const;
    /// By cross-validation, leaving out one unit at a time. The ridge penalty is the best of four on these same errors,
    /// so they are slightly optimistic. Empty with under two units.
    HeldOutErrors errorsOf(const TermSet& terms) const;
    /// The share of the recorded variance of the change that these terms predict in held-out units.
    double explainedBy(const TermSet& terms) const;

private:
    struct Unit {
        std::size_t number = 0;
        double count = 0;
        std::vector<double> products; ///< of the terms, with the change as a last term
        std::vector<double> waiting;  ///< columns that are not yet in them
    };

    void takeWaiting(Unit& unit) const;

    std::size_t size_; ///< the terms and the change
    std::vector<Unit> units_;
    double jitterSquares_ = 0; ///< that were taken out of the changes' squares
};

} // namespace drover
