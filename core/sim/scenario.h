#pragma once

#include "core/dogs/strategy.h"
#include "core/herds/herd_model.h"
#include "core/sim/density_law.h"
#include "core/sim/scenario_settings.h"

namespace drover {

/// Everything that decides a simulation: a plain value that holds the checked settings that were given.
class Scenario {
public:
    std::string name = "untitled";
    /// The user chose the field, so a run like a recording keeps it. A built-in scenario's field does not count.
    bool fieldGiven = false;

    const Settings& given() const { return given_; }
    /// Every setting with a value: those given, the defaults, and those that follow from the herd and the field.
    Settings complete() const;
    /// The keys that this scenario has, which depend on its model and strategy, in the order of a file.
    Catalog parameters() const;
    static bool ownsKey(std::string_view key);

    /// All or nothing. The model, the strategy and an outline are taken first, and the parameters of a replaced one are
    /// dropped. Throws UsageError, or Error for an assignment from a file.
    void assign(const std::vector<Assignment>& assignments);
    void set(std::string key, Value value) { assign({{std::move(key), std::move(value), {}}}); }
    /// Returns one key, or a whole section such as "law.", to its default.
    void unset(std::string_view key);
    /// Takes back what `given` gave, unchecked.
    void restore(Settings given) { given_ = std::move(given); }
    /// Replaces the law, and forgets the input found for the old one.
    void setLaw(const Settings& law);
    template <class Struct>
    void write(const Struct& values) {
        writeSettings(values, given_);
    }
    template <class Struct>
    Struct read() const {
        return readSettings<Struct>(given_);
    }

    const HerdModelEntry& model() const;
    const StrategyEntry& strategy() const;
    bool runsUserCode() const { return model().ofUser || strategy().ofUser; }
    /// Of its tracks, with the field's place on Earth.
    Units units() const;
    HerdTraits traits() const;
    /// By run.steps and run.duration, whichever ends first.
    std::int64_t mostSteps() const;
    /// The length and the width of an animal that is solid or has an axis; zero for points.
    Vec2 bodySize() const;
    bool usesLaw() const { return readLaw(given_).exists() && read<LawUse>().enabled; }
    /// Whether a simulation of this scenario must start again to become one of `other`.
    bool restartsFor(const Scenario& other) const;

    bool operator==(const Scenario&) const = default;

private:
    void choose(const Assignment& choice);

    Settings given_;
};

} // namespace drover
