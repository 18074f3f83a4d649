#pragma once

#include "core/sim/density_law.h"
#include "core/world/view.h"

namespace drover {

/// A negative σ of this size leaves 1/e of an animal's deviation from the herd's heading. It only sets the scale of σ,
/// which is searched for, so that a degree either side of zero changes a usual spread about as much.
inline constexpr double orderingDegrees = 45;

/// The density law at work on top of any herd model: each step, and each body's axis, is turned by σ(local density) ×
/// ξ. Where σ is negative they are turned towards the herd's heading instead.
class Wander {
public:
    Wander() = default;
    explicit Wander(const LawUse& use);

    bool acts() const { return sigma_.has_value(); }
    /// Whether it reads HerdShape::heading.
    bool orders() const { return orders_; }
    void apply(const View& view, HerdState& next) const;

private:
    std::optional<SpreadCurve> sigma_;
    bool orders_ = false;
    double correlationTime_ = 1;
    DensityRule rule_;
};

} // namespace drover
