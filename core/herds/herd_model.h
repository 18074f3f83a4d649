#pragma once

#include "core/world/state_columns.h"
#include "core/world/view.h"

#include <memory>

namespace drover {

/// A rule for how animals move. It keeps no state of its own, so a running herd can be handed to a retuned copy.
class HerdModel {
public:
    virtual ~HerdModel() = default;

    virtual HerdTraits traits() const = 0;
    virtual StateColumns columns() const = 0;
    /// Sets its own values for an animal that has just been placed.
    virtual void prepare(HerdState& /*herd*/, std::size_t /*slot*/, Random& /*random*/) const {}
    /// Writes the heading, wanted velocity and fear of the view's animals into `next`, which starts as a copy of the
    /// herd.
    virtual void advance(const View& view, HerdState& next) const = 0;
};

struct HerdModelEntry {
    std::string name;
    std::string summary;
    std::string citation; ///< the work to cite for it; empty if there is none
    Catalog parameters;
    std::function<std::unique_ptr<HerdModel>(const Settings&, Scale)> make;
    /// The built-in scenario with the numbers that its authors fitted to driven sheep; empty if there is none.
    std::string published;
    bool ofAnyAnimal = false; ///< its authors did not mean sheep
    bool ofUser = false;      ///< its code is in a script, which no file of Drover's can hold
    std::string withDogs;     ///< a warning for any run that has one; may be empty
};

/// For a `Model` that is constructed from its `ModelSettings`.
template <class Model, class ModelSettings>
HerdModelEntry herdModelEntry(std::string name, std::string summary, std::string citation = {}) {
    return {std::move(name), std::move(summary), std::move(citation), parametersOf<ModelSettings>(),
            [](const Settings& settings, Scale scale) -> std::unique_ptr<HerdModel> {
                return std::make_unique<Model>(readSettings<ModelSettings>(settings, scale));
            }};
}

/// The same, with the keys of Temperament, which the model heeds.
template <class Model, class ModelSettings>
HerdModelEntry sheepModelEntry(std::string name, std::string summary, std::string citation = {}) {
    HerdModelEntry entry =
        herdModelEntry<Model, ModelSettings>(std::move(name), std::move(summary), std::move(citation));
    entry.parameters = parametersOf<ModelSettings, Temperament>();
    return entry;
}

/// For a model whose rule is stated per step.
inline Parameter fixedStepParameter() {
    return {.key = "time_step",
            .unit = units::second,
            .range = {0.001, 60},
            .shown = Shown::never,
            .restarts = true,
            .meaning = Meaning::timeStep,
            .help = "How long one step of the rule lasts. The rule is stated per step, so results depend on it."};
}

} // namespace drover
