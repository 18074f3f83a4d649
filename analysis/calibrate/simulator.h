#pragma once

#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/calibrate/free_parameters.h"
#include "analysis/calibrate/objective.h"
#include "analysis/calibrate/search.h"

namespace drover {

/// The simulator's side of a calibration: from values of the parameters, and a seed, to how far that herd is from the
/// target. It knows nothing of how the values are chosen. Its const functions may be called on many threads.
class Simulator {
public:
    /// `target` must outlive this. Throws UsageError for a parameter that does not exist.
    Simulator(const Scenario& scenario, const Target& target, Objective objective, const CalibrateSettings& settings);

    /// A Point has a place from 0 to 1 for each. If the law's input is fitted, the last two are σ at the target's
    /// anchors.
    const std::vector<FreeParameter>& parameters() const { return free_; }
    const Objective& objective() const { return objective_; }
    bool fitsLaw() const { return lawInputs_ > 0; }
    Point start() const { return valuesOf(free_, &FreeParameter::start); }
    /// Leaves out the parameters that change nothing in this recording, and returns their keys.
    std::vector<std::string> dropIdleParameters(Progress& progress);

    /// To three digits, which is more than any fit knows.
    double valueAt(std::size_t parameter, const Point& point) const;
    /// The same in the recording's units, that is, times the model's scales.
    double realValueAt(std::size_t parameter, const Point& point) const;
    /// Adapted to the target.
    Scenario scenarioAt(const Point& point) const;

    Misfits misfitsAt(const Point& point, std::uint64_t seed) const {
        return objective_.misfits(scenarioAt(point), seed);
    }
    double costAt(const Point& point, std::uint64_t seed) const;
    /// For `centre`, then for each of its places moved down and up by `probeStride`: the cost with each of some seeds.
    std::vector<std::vector<double>> costsAround(const Point& centre, std::size_t seeds, Progress& progress) const;
    static constexpr double probeStride = 0.25;

private:
    void addLawInputs();

    Scenario base_;
    const Target& target_;
    Objective objective_;
    std::vector<FreeParameter> free_;
    std::size_t lawInputs_ = 0;
};

} // namespace drover
