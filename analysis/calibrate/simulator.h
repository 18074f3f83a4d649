#pragma once

#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/calibrate/free_parameters.h"
#include "analysis/calibrate/search.h"
#include "analysis/calibrate/target.h"

namespace drover {

/// The simulator's side of a calibration: from values of the parameters, and a seed, to how far that herd is from the
/// target. It knows nothing of how the values are chosen. Its const functions may be called on many threads.
class Simulator {
public:
    /// `target` must outlive this. Throws UsageError for a parameter or a measure that does not exist.
    Simulator(const Scenario& scenario, const Target& target, const CalibrateSettings& settings);

    /// A Point has a place from 0 to 1 for each. If the law's input is fitted, the last two are σ at the target's
    /// anchors.
    const std::vector<FreeParameter>& parameters() const { return free_; }
    /// Those that are matched.
    const std::vector<std::string>& measures() const { return measures_; }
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

    Distances distancesAt(const Point& point, std::uint64_t seed) const;
    /// Target::misfitsOf, for the matched measures.
    std::vector<double> misfitsAt(const Point& point, std::uint64_t seed) const;
    /// The mean of ln(1 + distance), so that one hopeless measure does not decide the fit.
    double costAt(const Point& point, std::uint64_t seed) const;
    /// For `centre`, then for each of its places moved down and up by `probeStride`: the cost with each of some seeds.
    std::vector<std::vector<double>> costsAround(const Point& centre, std::size_t seeds, Progress& progress) const;
    static constexpr double probeStride = 0.25;

private:
    void addLawInputs();

    Scenario base_;
    const Target& target_;
    std::vector<std::string> measures_;
    std::vector<FreeParameter> free_;
    std::size_t lawInputs_ = 0;
};

} // namespace drover
