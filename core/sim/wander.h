#pragma once

#include "core/sim/density_law.h"
#include "core/world/view.h"

namespace drover {

/// The density law at work on top of any herd model: each step is turned by σ(local density) × ξ.
class Wander {
public:
    Wander() = default;
    explicit Wander(const LawUse& use);

    bool acts() const { return sigma_.has_value(); }
    void apply(const View& view, HerdState& next) const;

private:
    std::optional<SpreadCurve> sigma_;
    double correlationTime_ = 1;
    DensityRule rule_;
};

} // namespace drover
