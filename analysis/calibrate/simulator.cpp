#include "analysis/calibrate/simulator.h"

#include "analysis/run/law_input.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

double toThreeDigits(double value) {
    return *parseNumber(fmt::format("{:.3g}", value));
}

/// Stretching a model to the recording is a guess, which the numbers that are fitted make up for. If only some are
/// named, the guess is fitted with them, or else their intervals would miss the truth half of the time.
std::string keysToFit(const Scenario& scenario, const CalibrateSettings& settings) {
    std::vector<std::string> keys = namesIn(settings.parameters);
    if (keys.empty() || keys[0] == "none" || scenario.read<HerdSettings>().calibrated) return settings.parameters;
    for (const char* scale : {"length_scale", "speed_scale"})
        if (std::ranges::none_of(keys, [&](const std::string& key) { return key.ends_with(scale); }))
            keys.emplace_back(scale);
    return joined(keys, ",");
}

} // namespace

Simulator::Simulator(const Scenario& scenario, const Target& target, Objective objective,
                     const CalibrateSettings& settings)
    : base_(target.like().adapt(scenario)), target_(target), objective_(std::move(objective)),
      free_(freeParametersOf(base_, keysToFit(scenario, settings))) {
    const bool withLaw = target.measured().analysis->law && base_.read<LawUse>().enabled;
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
        FreeParameter& varied = free_.emplace_back(
            FreeParameter{.key = name, .range = {-0.6 * spread, 1.2 * spread}, .unit = units::degree});
        varied.start = varied.placeOf(square(0.4 * spread) / varied.range.high);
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
    const double value = free_[parameter].valueAt(point[parameter]);
    // Added noise acts by its variance. On a scale that is even in σ, a search would find no slope near zero.
    const bool isNoise = parameter + lawInputs_ >= free_.size() && value > 0;
    return toThreeDigits(isNoise ? std::sqrt(value * free_[parameter].range.high) : value);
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
                                               {"law.input_orders", true},
                                               {"law.input_range", Pair{measured.low, measured.high}}});
    }
    Scenario scenario = base_;
    scenario.assign(assignments);
    return scenario;
}

double Simulator::costAt(const Point& point, std::uint64_t seed) const {
    return objective_.cost ? objective_.cost(scenarioAt(point), seed)
                           : momentsOf(valuesOf(misfitsAt(point, seed), square)).mean;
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
