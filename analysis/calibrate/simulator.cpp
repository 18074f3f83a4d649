#include "analysis/calibrate/simulator.h"

#include "analysis/run/law_input.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double distanceOfNoValue = 20;

double toThreeDigits(double value) {
    return *parseNumber(fmt::format("{:.3g}", value));
}

/// Simulated animals of about the model's size keep its scales. Fitted ones would stretch the numbers that are not
/// fitted, and planted values could not come back.
Scenario scaledFor(const Target& target, Scenario scenario, CalibrationMethod method) {
    Scenario scaled = target.like().adapt(scenario);
    const Tracks& tracks = target.measured().tracks();
    const double stretch = scaled.traits().spacing / scenario.traits().spacing;
    if (method == CalibrationMethod::best || !tracks.simulated ||
        tracks.units != scenario.read<RunSettings>().units() || std::max(stretch, 1 / stretch) > 4)
        return scaled;
    scenario.set("herd.calibrated", true);
    return target.like().adapt(std::move(scenario));
}

} // namespace

Simulator::Simulator(const Scenario& scenario, const Target& target, const CalibrateSettings& settings)
    : base_(scaledFor(target, scenario, settings.method)), target_(target), measures_(namesIn(settings.measures)),
      free_(freeParametersOf(base_, settings.parameters, settings.method == CalibrationMethod::best)) {
    for (const std::string& name : measures_)
        if (name != "law") entryNamed(measureEntries(), name, "measure");
    const Analysis& analysis = *target.measured().analysis;
    const bool withLaw = analysis.law && (base_.read<LawUse>().enabled || settings.method == CalibrationMethod::best);
    std::erase_if(measures_, [&](const std::string& name) {
        return name == "law" ? !withLaw : !(analysis.group.summaryOf(name).sd > 0);
    });
    if (measures_.empty()) throw UsageError("calibrate.measures names no measure that varies in this recording.");
    for (const char* section : {"plausible.", "law."}) base_.unset(section);
    base_.set("herd.calibrated", true);
    if (withLaw) addLawInputs();
}

void Simulator::addLawInputs() {
    const Analysis& analysis = *target_.measured().analysis;
    base_.setLaw(lawSettings(lawFrom(*analysis.law, analysis, *target_.measured().recording)));
    base_.set("law.mode", "matched");
    base_.write(sensingOf(base_, analysis.rows.estimator));
    for (const char* name : {"σ at low density", "σ at high density"}) {
        const double spread = std::clamp(analysis.law->line.at(target_.anchors()[lawInputs_++]), 5.0, 100.0);
        FreeParameter& varied =
            free_.emplace_back(FreeParameter{.key = name, .range = {0, 1.2 * spread}, .unit = units::degree});
        varied.start = varied.placeOf(0.4 * spread);
    }
}

std::vector<std::string> Simulator::dropIdleParameters(Progress& progress) {
    const auto costs = costsAround(start(), 1, progress);
    std::vector<std::string> idle;
    for (std::size_t d = 0; d + lawInputs_ < free_.size() && !progress.cancelled(); ++d)
        if (costs[2 * d + 1] == costs[0] && costs[2 * d + 2] == costs[0]) idle.push_back(free_[d].key);
    std::erase_if(free_, [&](const FreeParameter& varied) { return std::ranges::count(idle, varied.key) > 0; });
    return idle;
}

double Simulator::valueAt(std::size_t parameter, const Point& point) const {
    return toThreeDigits(free_[parameter].valueAt(point[parameter]));
}

double Simulator::realValueAt(std::size_t parameter, const Point& point) const {
    Settings scales;
    for (const char* key : {"herd.length_scale", "herd.speed_scale"})
        if (const auto given = base_.given().find(key); given != base_.given().end()) scales.insert(*given);
    for (std::size_t d = 0; d + lawInputs_ < free_.size(); ++d) scales[free_[d].key] = valueAt(d, point);
    const Scale scale = readSettings<HerdSettings>(scales).scale();
    return toThreeDigits(valueAt(parameter, point) * scale.factorFor(free_[parameter].unit.dimension));
}

Scenario Simulator::scenarioAt(const Point& point) const {
    std::vector<Assignment> assignments;
    assignments.reserve(free_.size() + 1);
    const std::size_t own = free_.size() - lawInputs_;
    for (std::size_t d = 0; d < own; ++d)
        assignments.push_back({free_[d].key, free_[d].range.clamp(valueAt(d, point))});
    if (fitsLaw()) {
        const auto [sparse, dense] = target_.anchors();
        const double slope = dense > sparse ? (valueAt(own + 1, point) - valueAt(own, point)) / (dense - sparse) : 0;
        const Range measured = target_.measured().analysis->law->densityRange();
        assignments.insert(assignments.end(), {{"law.input_intercept", valueAt(own, point) - slope * sparse},
                                               {"law.input_slope", slope},
                                               {"law.input_range", Pair{measured.low, measured.high}}});
    }
    Scenario scenario = base_;
    scenario.assign(assignments);
    return scenario;
}

Distances Simulator::distancesAt(const Point& point, std::uint64_t seed) const {
    return target_.distancesOf(scenarioAt(point), seed, true);
}

std::vector<double> Simulator::misfitsAt(const Point& point, std::uint64_t seed) const {
    return target_.misfitsOf(scenarioAt(point), seed, measures_);
}

double Simulator::costAt(const Point& point, std::uint64_t seed) const {
    const Distances distances = distancesAt(point, seed);
    const auto costOf = [&](const std::string& name) {
        return std::log1p(std::isnan(distances.at(name)) ? distanceOfNoValue : distances.at(name));
    };
    return momentsOf(valuesOf(measures_, costOf)).mean;
}

std::vector<std::vector<double>> Simulator::costsAround(const Point& centre, std::size_t seeds,
                                                        Progress& progress) const {
    std::vector<Point> points{centre};
    for (std::size_t d = 0; d < centre.size(); ++d)
        for (const double stride : {-probeStride, probeStride})
            points.emplace_back(centre)[d] = std::clamp(centre[d] + stride, 0.0, 1.0);
    std::vector costs(points.size(), std::vector<double>(seeds));
    parallelFor(points.size() * seeds, 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end && !progress.cancelled(); ++i)
            costs[i / seeds][i % seeds] = costAt(points[i / seeds], i % seeds);
    });
    return costs;
}

} // namespace drover
