#pragma once

#include "core/base/progress.h"
#include "core/base/schema.h"
#include "core/sim/scenario.h"

namespace drover {

enum class Design : std::uint8_t { grid, latin };

/// The keys at the top of a sweep file.
struct SweepSettings {
    static constexpr std::string_view section = "sweep";

    int replicates = 10;
    std::int64_t seed = 1;
    Design design = Design::grid;
    int samples = 100;
    std::int64_t settle = 0;

    bool operator==(const SweepSettings&) const = default;
    static void describe(Schema<SweepSettings>& s);
};

/// A setting that is varied: over listed values, or over a range.
struct SweepAxis {
    std::string key;
    std::vector<Value> values;  ///< of a range, its even steps
    std::optional<Range> range; ///< which a Latin hypercube samples anywhere
    bool logarithmic = false;

    bool operator==(const SweepAxis&) const = default;
};

struct Sweep {
    static constexpr std::size_t mostRuns = 1'000'000;

    std::string name;
    Scenario scenario;
    SweepSettings settings;
    std::vector<SweepAxis> axes;

    bool operator==(const Sweep&) const = default;
};

/// The declaration of a key that the scenario has, or would have with another model or strategy. Throws UsageError.
Parameter sweptParameter(const Scenario& scenario, const std::string& key);
/// Both check the values, and throw UsageError.
SweepAxis listedAxis(const Parameter& parameter, const std::vector<Value>& values);
SweepAxis rangedAxis(const Parameter& parameter, Range range, std::size_t count, bool logarithmic);

/// Every run of a sweep, in a fixed order: cell after cell with the last axis fastest, and replicates within a cell.
class SweepPlan {
public:
    /// Throws Error if there are too many runs.
    explicit SweepPlan(Sweep sweep);

    const Sweep& sweep() const { return sweep_; }
    std::size_t cells() const { return cells_; }
    std::size_t replicates() const { return static_cast<std::size_t>(sweep_.settings.replicates); }
    std::size_t runs() const { return cells_ * replicates(); }

    Value valueOf(std::size_t cell, std::size_t axis) const;
    /// A replicate has the same seed in every cell.
    std::int64_t seedOf(std::size_t run) const;
    /// With the law's input found, which takes some short runs. Throws Error if the values do not go together.
    Scenario scenarioOfCell(std::size_t cell, Progress& progress) const;
    /// From the scenario of its cell.
    Scenario scenarioOfRun(Scenario ofCell, std::size_t run) const;

private:
    Sweep sweep_;
    std::size_t cells_ = 1;
    std::vector<std::vector<Value>> sampled_; ///< by axis, for a Latin hypercube
};

} // namespace drover
