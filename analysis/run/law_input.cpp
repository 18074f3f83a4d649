#include "analysis/run/law_input.h"

#include "analysis/run/feedback.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "core/sim/wander.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

constexpr double closeEnough = 0.4; // degrees; runs differ by about this much through chance alone
constexpr int mostMatchingRuns = 14;
constexpr double largestDensityRatio = 3;

/// Covers all that σ depends on. Replicates share one σ, so the seed is left out.
std::string fingerprintOf(const Scenario& scenario, const Probe& probe) {
    Settings settings = scenario.complete();
    const auto use = scenario.read<LawUse>();
    writeSettings(LawUse{.enabled = use.enabled, .mode = use.mode}, settings); // without what the search finds
    const Catalog catalog = scenario.parameters();
    std::erase_if(settings, [&, solid = scenario.read<HerdSettings>().bodies](const auto& setting) {
        const std::string& key = setting.first;
        return key == "run.seed" || key == "run.record_every" || key.starts_with("plausible.") ||
               key.starts_with("judged.") || (!solid && meaningOf(catalog, key) == Meaning::solidBody);
    });
    writeSettings(probe.estimator(), settings);
    Hash hash;
    for (const auto& [key, value] : settings) hash.add<char>(key + toToml(value));
    hash.add<char>(probe.fingerprint());
    return hash.hex();
}

std::string calibratedMark(const Scenario& scenario) {
    const Line line = readLaw(scenario.given()).line();
    Hash hash;
    hash.add<double>(
        std::array{line.intercept, line.slope, scenario.read<LawUse>().mode == LawMode::matched ? 0.0 : 1.0});
    hash.add<char>(scenario.model().name);
    return "calibration " + hash.hex();
}

bool alwaysRelative(const DensityLaw& law, const Units& units) {
    return law.fit == LawFit::cells || law.lengthUnit.value_or(units.length) != units.length;
}

/// Finds σ for one scenario, which it keeps up to date with the latest guess.
class InputSearch {
public:
    InputSearch(Scenario scenario, const Probe& probe, Progress& progress)
        : scenario_(std::move(scenario)), law_(readLaw(scenario_.given())), probe_(probe), progress_(progress) {
        const Units units = scenario_.read<RunSettings>().units();
        relative_ = alwaysRelative(law_, units);
        if (relative_ && !law_.medianDensity)
            throw Error(
                fmt::format("This law must be applied by relative density, as it is {}, but it has no median_density.",
                            law_.fit == LawFit::cells ? "a fit by occupancy" : "not in the scenario's unit of length"));
        use_ = sensingOf(scenario_, probe.estimator());
    }

    Scenario find() {
        const bool direct = use_.mode == LawMode::direct;
        const std::optional<Reading> calm = direct && !law_.medianDensity ? std::nullopt : tryInput({});
        if (calm && law_.medianDensity) {
            const double ratio = *law_.medianDensity / calm->fit.medianDensity;
            relative_ = relative_ || std::max(ratio, 1 / ratio) > largestDensityRatio;
            follow(*calm);
        }
        if (!direct && calm) return matchOrOrder(*calm);
        // Noise loosens the herd, which moves the median that a relative law refers to.
        if (const auto noisy = relative_ && calm ? tryInput(target().line) : std::nullopt) follow(*noisy);
        setInput(target().line);
        return scenario_;
    }

private:
    SpreadCurve target() {
        scenario_.write(use_);
        return targetOf(scenario_);
    }

    void setInput(const Line& sigma) {
        use_.inputIntercept = sigma.intercept;
        use_.inputSlope = sigma.slope;
        if (law_.densityRange) use_.inputRange = target().densities;
        if (const Bend bend = target().bend; bend.form == LawForm::power || bend.form == LawForm::saturating) {
            use_.inputForm = bend.form;
            use_.inputShape = bend.shape;
        }
        scenario_.write(use_);
    }

    std::optional<Reading> tryInput(const Line& sigma) {
        progress_.begin(fmt::format("Matching the law, run {}", ++runs_));
        setInput(sigma);
        return probe_.runAndRead(scenario_, progress_);
    }

    void follow(const Reading& reading) {
        if (relative_) use_.densityRatio = law_.medianDensity.value_or(1) / reading.fit.medianDensity;
    }

    /// Independent spreads add in squares, so σ² at each anchor moves by what the measured square lacks. It may go
    /// below zero. That lets σ reach 0 short of the anchor or, if the law orders, takes away a share of the spread.
    Line corrected(const SpreadCurve& sigma, const Reading& reading, double gain) {
        const SpreadCurve wanted = target();
        const bool orders = use_.inputOrders.value_or(false);
        std::array<double, 2> ends{};
        std::array<double, 2> densities{};
        for (std::size_t end = 0; end < 2; ++end) {
            const double anchor = reading.anchors[end];
            const double now = sigma.asked(anchor);
            const double measured = std::max(orders ? 1.0 : 0.0, reading.curveLike(wanted).asked(anchor));
            const double perDegree = measured * (measured + wanted.at(anchor)) / orderingDegrees;
            const double added = now * (orders && now < 0 ? perDegree : std::abs(now)) +
                                 gain * (square(wanted.at(anchor)) - square(measured));
            ends[end] = orders && added < 0 ? added / perDegree : std::copysign(std::sqrt(std::abs(added)), added);
            densities[end] = wanted.bend.termOf(wanted.densities.clamp(anchor));
        }
        const double lowest = orders ? -180 : -0.5 * std::max({ends[0], ends[1], 0.0});
        for (double& end : ends) end = std::clamp(end, lowest, 180.0);
        const double width = densities[1] - densities[0];
        const double slope = width != 0 ? (ends[1] - ends[0]) / width : 0;
        return {std::midpoint(ends[0], ends[1]) - slope * std::midpoint(densities[0], densities[1]) + 0.0, slope};
    }

    /// Each guess starts from the last run. After one that was clearly worse than the best, it starts from the best
    /// with a shorter stride; a run that is only a little worse may be so by chance.
    /// The runs of an ordered herd differ by several degrees, as it may run into a corner. That is no reason to
    /// shorten the stride, so such a search keeps one, and has twice the runs while it misses.
    std::pair<Scenario, Reading> match(Reading reading) {
        const bool orders = use_.inputOrders.value_or(false);
        const int lastRun = runs_ + mostMatchingRuns - 1;
        Scenario best;
        Reading ofBest;
        double smallestGap = infinity;
        for (double gain = 0.7;;) {
            follow(reading);
            const double gap = reading.largestGapTo(target());
            const bool astray = gap > 1.5 * smallestGap + 1;
            gain = std::clamp(astray ? gain / 2 : 1.3 * gain, orders ? 0.5 : 0.0, 0.8);
            if (gap < smallestGap) {
                smallestGap = gap;
                best = scenario_;
                ofBest = reading;
            }
            const bool goesBack = astray && !orders;
            if (goesBack) use_ = best.read<LawUse>();
            const SpreadCurve sigma = use_.input().value_or(SpreadCurve());
            const Line next = corrected(sigma, goesBack ? ofBest : reading, gain);
            const int furtherRuns = orders && smallestGap > toleratedLawGap / 2 ? mostMatchingRuns : 0;
            const bool done = smallestGap < closeEnough || runs_ >= lastRun + furtherRuns || gain < 0.05;
            std::optional<Reading> latest = done || next == sigma.line ? std::nullopt : tryInput(next);
            if (!latest) return {best, ofBest};
            reading = std::move(*latest);
        }
    }

    /// Noise alone leaves the model's own rules as they are, so the law orders only a herd that spreads too much
    /// without.
    Scenario matchOrOrder(const Reading& calm) {
        const auto [noisy, ofNoisy] = match(calm);
        const SpreadCurve wanted = targetOf(noisy);
        if (std::ranges::max(ofNoisy.excessOver(wanted)) <= toleratedLawGap) return noisy;
        use_ = noisy.read<LawUse>();
        use_.inputOrders = true;
        const std::optional<Reading> again = tryInput({});
        if (!again) return noisy;
        const auto [ordered, ofOrdered] = match(*again);
        return ofOrdered.largestGapTo(targetOf(ordered)) < ofNoisy.largestGapTo(wanted) ? ordered : noisy;
    }

    Scenario scenario_;
    DensityLaw law_;
    LawUse use_;
    const Probe& probe_;
    Progress& progress_;
    bool relative_ = false;
    int runs_ = 0;
};

} // namespace

SpreadCurve targetOf(const Scenario& scenario) {
    SpreadCurve curve = readLaw(scenario.given()).curve();
    const double ratio = scenario.read<LawUse>().densityRatio.value_or(1);
    curve.densities = {curve.densities.low / ratio, curve.densities.high / ratio};
    if (curve.bend.form == LawForm::saturating)
        curve.bend.shape /= ratio;
    else
        curve.line.slope *= curve.bend.termOf(ratio);
    return curve;
}

LawUse sensingOf(const Scenario& scenario, const Estimator& estimator) {
    const DensityLaw law = readLaw(scenario.given());
    const Units units = scenario.read<RunSettings>().units();
    const bool sameClock = law.timeUnit.value_or(units.time) == units.time;
    const bool byRadius = estimator.density != DensityKind::nearest && estimator.radius;
    return {.mode = scenario.read<LawUse>().mode,
            .inputCorrelationTime =
                sameClock && law.correlationTime ? *law.correlationTime : usualCorrelationTime(units),
            .inputNeighbours = estimator.neighbours,
            .inputDensity = byRadius ? std::optional(estimator.density) : std::nullopt,
            .inputRadius = byRadius ? estimator.radius : std::nullopt};
}

Scenario keepingInput(Scenario scenario) {
    scenario.set("law.input_for", calibratedMark(scenario));
    return scenario;
}

bool keepsInput(const Scenario& scenario) {
    const auto use = scenario.read<LawUse>();
    return use.input() && use.inputFor == calibratedMark(scenario);
}

Scenario withLawInput(Scenario scenario, const Probe& probe, Progress& progress) {
    if (keepsInput(scenario)) return scenario;
    const std::string fingerprint = fingerprintOf(scenario, probe);
    // A script's rule may have been edited under the same name.
    if (const auto use = scenario.read<LawUse>();
        use.input() && use.inputFor == fingerprint && !scenario.runsUserCode())
        return scenario;
    scenario = InputSearch(std::move(scenario), probe, progress).find();
    scenario.set("law.input_for", fingerprint);
    return scenario;
}

Scenario withConstantNoise(Scenario scenario, double degrees) {
    scenario.assign({{"law.input_intercept", degrees}, {"law.input_slope", 0.0}});
    return scenario;
}

} // namespace drover
