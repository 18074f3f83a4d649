#pragma once

#include "core/dogs/footwork.h"
#include "core/dogs/strategy.h"

#include <memory>
#include <span>
#include <string>

namespace drover {

/// The keys that all strategies with a steering point share.
struct SteeringSettings {
    static constexpr std::string_view section = "dogs";

    double pace = 1.5;
    double standOff = 0.5;
    double edge = 1.5;
    bool press = true;
    double gather = 1;
    double stopTurn = 90;
    bool preTurn = true;

    static void describe(Schema<SteeringSettings>& s);
};

/// Where the dogs stand to push a herd, seen from its centre.
struct Stance {
    Vec2 rearward;       ///< a unit vector towards the steering point
    double distance = 0; ///< of the steering point
};

/// After Lien et al. 2004: gather the herd, go round it to a steering point, and edge into its flight zone.
/// A strategy of this kind says only how the dogs spread about that point.
class Steering : public Strategy {
public:
    explicit Steering(const StrategyInput& input) : p_(readSettings<SteeringSettings>(input.settings, input.scale)) {}

    void steer(const DogView& view, std::span<Dog> next) const final;

protected:
    /// From the herd's centre to the post of the `dog`th, whose `place` runs from 0 to 1 across the rear.
    virtual Vec2 post(const DogView& view, const Task& task, const Stance& stance, double place,
                      std::size_t dog) const = 0;

private:
    Vec2 rearwardOf(const DogView& view, const Task& task) const;

    SteeringSettings p_;
};

/// For a `Rule` that is constructed from the input, and has the keys of `OwnSettings` besides the shared ones.
template <class Rule, class... OwnSettings>
StrategyEntry steeringEntry(std::string name, std::string summary, std::string citation = {}) {
    return {std::move(name), std::move(summary), std::move(citation),
            parametersOf<OwnSettings..., SteeringSettings, Briefing>(),
            [](const StrategyInput& input) -> std::unique_ptr<Strategy> { return std::make_unique<Rule>(input); }};
}

} // namespace drover
