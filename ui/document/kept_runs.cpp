#include "ui/document/kept_runs.h"

#include "analysis/optimise/candidates.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

namespace drover {

RunTrace RunTrace::of(const LiveRun& run, const Scenario& scenario, double end) {
    constexpr std::size_t mostMoments = 400;
    RunTrace trace{.scenario = scenario, .outcome = run.status().outcomeInWords(scenario.read<RunSettings>().timeUnit)};
    const std::vector<LiveRun::Shot> shots = run.snapshots(-infinity, end);
    for (std::size_t i = 0; i < shots.size(); ++i) {
        if (i % (shots.size() / mostMoments + 1) != 0 && i + 1 < shots.size()) continue;
        Moment& moment = trace.moments.emplace_back(Moment{shots[i]->time, shots[i]->goalDistance, shots[i]->measures});
        std::ranges::transform(shots[i]->dogs, std::back_inserter(moment.dogs), &Dog::position);
    }
    return trace;
}

std::string KeptRuns::nameOf(const Scenario& scenario, const Scenario& present) const {
    constexpr std::size_t mostSettings = 3;
    std::vector<Settings> others{present.complete()};
    for (const RunTrace& run : runs_) others.push_back(run.scenario.complete());
    const Settings own = scenario.complete();
    std::vector<std::string> parts{scenario.read<DogSettings>().count > 0 ? teamOf(scenario) : "no dog"};
    for (const Parameter& parameter : scenario.parameters()) {
        const auto value = own.find(parameter.key);
        if (value == own.end() || parameter.shown == Shown::never || parameter.kind >= Kind::pair ||
            isAmong(parameter.key, "dogs.strategy dogs.count herd.start_radius") || parts.size() > mostSettings)
            continue;
        if (std::ranges::any_of(others, [&](const Settings& other) {
                return other.contains(parameter.key) ? other.at(parameter.key) != value->second : !parameter.fallback;
            }))
            parts.push_back(inWords(parameter.key.substr(parameter.key.find('.') + 1)) + ' ' +
                            plainText(value->second));
    }
    return lowered(joined(parts));
}

void KeptRuns::keep(const LiveRun& run, const Scenario& scenario) {
    RunTrace trace = RunTrace::of(run, scenario, run.status().arrival.value_or(infinity));
    if (isFull() || trace.moments.empty()) return;
    const auto isOnTheWay = [&](const LiveRun::Edit& edit) {
        return edit.scenario && edit.step > 0 &&
               static_cast<double>(edit.step) * run.status().timeStep < trace.moments.back().time;
    };
    if (std::ranges::any_of(run.edits(), isOnTheWay)) trace.outcome += ", with other settings at first";
    trace.number = ++lastNumber_;
    trace.colour = *std::find_if(ink::all.begin() + 1, ink::all.end(), [this](Colour colour) {
        return std::ranges::count(runs_, colour, &RunTrace::colour) == 0;
    });
    runs_.push_back(std::move(trace));
    Q_EMIT changed();
}

void KeptRuns::forget(int number) {
    std::erase_if(runs_, [number](const RunTrace& run) { return run.number == number; });
    if (runs_.empty()) lastNumber_ = 0;
    Q_EMIT changed();
}

void KeptRuns::clear() {
    runs_.clear();
    lastNumber_ = 0;
    Q_EMIT changed();
}

} // namespace drover
