#pragma once

#include "core/dogs/dog_view.h"

#include <memory>

namespace drover {

/// A rule for how dogs move. Whatever it keeps from step to step is in DogView::memory.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// Writes each dog's wanted velocity and steering point into `next`, which starts as a copy of the dogs.
    virtual void steer(const DogView& view, std::span<Dog> next) const = 0;
};

struct StrategyInput {
    const Settings& settings;
    Scale scale;
    const std::vector<DogPath>& recordedDogs; ///< outlives the strategy; empty unless the run is like a recording
    Scale
        bodyScale; ///< for what is true of a dog whatever the herd: none if the herd's scale was fitted to a recording
};

struct StrategyEntry {
    std::string name;
    std::string summary;
    std::string citation; ///< the work to cite for it; empty if there is none
    Catalog parameters;
    std::function<std::unique_ptr<Strategy>(const StrategyInput&)> make;
    bool followsRecording = false; ///< its dogs are those of a recording
    bool playedByHand = false;     ///< it needs a player at the window
    bool ofUser = false;           ///< its code is in a script, which no file of Drover's can hold

    bool runsByItself() const { return !playedByHand && !followsRecording; }
};

/// For a `Rule` that is constructed from its `RuleSettings`, and that can be told about the herd.
template <class Rule, class RuleSettings>
StrategyEntry strategyEntry(std::string name, std::string summary, std::string citation = {}) {
    return {std::move(name), std::move(summary), std::move(citation), parametersOf<RuleSettings, Briefing>(),
            [](const StrategyInput& input) -> std::unique_ptr<Strategy> {
                return std::make_unique<Rule>(readSettings<RuleSettings>(input.settings, input.scale));
            }};
}

} // namespace drover
