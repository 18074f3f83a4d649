#pragma once

#include "core/base/progress.h"
#include "core/base/schema.h"
#include "core/sim/scenario.h"

namespace drover {

enum class Design : std::uint8_t { grid, latin, list };

/// The keys at the top of a sweep file.
struct SweepSettings {
    static constexpr std::string_view section = "sweep";

    int replicates = 10;
    std::int64_t seed = 1;
    Design design = Design::grid;
    int samples = 100;
    std::int64_t settle = 0;
    std::optional<int> herds;

    bool operator==(const SweepSettings&) const = default;
    static void describe(Schema<SweepSettings>& s);
};

/// A setting that is varied: over listed values, or over a range.
struct SweepAxis {
    std::string key;
    std::vector<Value> values;  ///< of a range, its even steps
    std::optional<Range> range; ///< which a Latin hypercube samples anywhere
    bool logarithmic = false;

    bool isNumeric() const {
        return std::holds_alternative<double>(values[0]) || std::holds_alternative<std::int64_t>(values[0]);
    }
    bool operator==(const SweepAxis&) const = default;
};

struct Sweep {
    static constexpr std::size_t mostRuns = 1'000'000;

    std::string name;
    Scenario scenario;
    SweepSettings settings;
    std::vector<SweepAxis> axes;

    /// In any of its runs.
    bool runsUserCode() const;
    /// Its scenario, and that with each other model and strategy that it tries.
    std::vector<Scenario> withEachRule() const;
    bool operator==(const Sweep&) const = default;
};

/// The declaration of a key that the scenario has, or would have with another model or strategy. Throws UsageError.
Parameter sweptParameter(const Scenario& scenario, const std::string& key);
/// Both check the values, and throw UsageError. For the model or the strategy, "all" lists every one that runs by
/// itself, those of a script included.
SweepAxis listedAxis(const Parameter& parameter, const std::vector<Value>& values);
SweepAxis rangedAxis(const Parameter& parameter, Range range, std::size_t count, bool logarithmic);

/// Every run of a sweep, in a fixed order: cell after cell with the last axis fastest, and replicates within a cell.
class SweepPlan {
public:
    /// Throws Error if there are too many runs, or if the lists of a list design differ in length.
    explicit SweepPlan(Sweep sweep);

    const Sweep& sweep() const { return sweep_; }
    std::size_t cells() const { return cells_; }
    std::size_t replicates() const { return static_cast<std::size_t>(sweep_.settings.replicates); }
    std::size_t runs() const { return cells_ * replicates(); }
    /// How many of the scenario's plausible herds the replicates take in turn; 0 for its own herd alone.
    std::size_t herds() const { return herds_; }
    /// The index of that herd among the scenario's.
    std::optional<std::size_t> herdOf(std::size_t run) const;

    Value valueOf(std::size_t cell, std::size_t axis) const;
    /// The cell's model or strategy, if the axis is a setting only of others. The cell then ignores it.
    std::optional<std::string> ruleWithout(std::size_t cell, std::size_t axis) const;
    /// Such as "pace 1.5, stand_off 0.3", without what the cell ignores.
    std::string describe(std::size_t cell, std::span<const std::size_t> axes) const;
    /// A replicate has the same seed in every cell.
    std::int64_t seedOf(std::size_t run) const;
    /// Throws Error if the values do not go together.
    Scenario givenScenarioOf(std::size_t cell) const;
    /// The same with the law's input found, which takes some short runs.
    Scenario scenarioOfCell(std::size_t cell, Progress& progress) const;
    /// From the scenario of its cell.
    Scenario scenarioOfRun(Scenario ofCell, std::size_t run) const;

private:
    Sweep sweep_;
    std::size_t cells_ = 1;
    std::size_t herds_ = 0;
    std::size_t plausible_;
    std::vector<bool> ofARule_;               ///< by axis: it is a setting of some models or strategies
    std::vector<std::vector<Value>> sampled_; ///< by axis, for a Latin hypercube
};

} // namespace drover
