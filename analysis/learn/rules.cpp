#include "analysis/learn/rules.h"

#include "analysis/learn/scales.h"
#include "analysis/learn/scatter.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace drover {

namespace {

constexpr std::size_t mostUnits = 20;
constexpr double mostJitterShare = 0.9; // beyond it, what is left is less than the error of the jitter's estimate
constexpr std::size_t mostResiduals = 40'000;

/// The frames that are regressed, by unit: the trials if there are at least five, else ten blocks of time.
std::vector<std::vector<std::size_t>> framesOfUnits(const Decisions& decisions, bool& areTrials) {
    const Tracks& tracks = decisions.tracks();
    std::vector<std::uint32_t> trials;
    for (const Clip& clip : tracks.clips)
        if (trials.empty() || trials.back() != clip.trial) trials.push_back(clip.trial);
    areTrials = trials.size() >= 5;
    std::vector<std::vector<std::size_t>> units(areTrials ? std::min(trials.size(), mostUnits) : 10);
    for (const std::size_t f : decisions.decidingFrames()) {
        const auto trial = static_cast<std::size_t>(
            std::ranges::lower_bound(trials, tracks.clips[tracks.frames[f].clip].trial) - trials.begin());
        units[areTrials ? trial % units.size() : f * units.size() / tracks.frames.size()].push_back(f);
    }
    return units;
}

struct RuleSums {
    Regression herd;
    Regression dog;
    ResponseSums responses;
};

RuleSums sumsOf(const Decisions& decisions, std::span<const std::vector<std::size_t>> units, const RuleScales& rules,
                Progress& progress) {
    RuleSums sums{
        {herdRuleTable(), units.size()}, {dogRuleTable(), units.size()}, {rules.herd, rules.dog, units.size()}};
    const double speed = rules.herd[herd_rule::usualSpeed];
    forEachTask(units.size(), [&](std::size_t unit) {
        const Decisions::Visitor visitor{
            .animal =
                [&](const Decision<Situation>& decision) {
                    sums.herd.add(unit, herdTermsOf(decision.seen, rules.herd), decision.change / speed);
                    sums.responses.add(unit, decision);
                },
            .dog =
                [&](const Decision<DogSituation>& decision) {
                    sums.dog.add(unit, dogTermsOf(decision.seen, rules.dog), decision.change / speed);
                    sums.responses.add(unit, decision);
                }};
        for (const std::size_t frame : units[unit]) {
            progress.check();
            decisions.visit(frame, visitor);
        }
    });
    return sums;
}

/// Of a sample of the herd's decisions, under its regressed `weights`.
std::vector<Scatter> scatterOf(const Decisions& decisions, std::span<const std::vector<std::size_t>> units,
                               LearnedRule rule, const RegressedRule& regressed) {
    std::ranges::copy(regressed.weights, rule.values().begin());
    std::vector<Scatter> all;
    std::size_t unit = 0;
    const Decisions::Visitor visitor{.animal = [&](const Decision<Situation>& one) {
        const Vec2 left = one.change / rule[herd_rule::usualSpeed] - rule.responseTo(herdTermsOf(one.seen, rule));
        all.push_back({length(left), ownNoiseCovariates(one.seen, rule), unit});
    }};
    for (; unit < units.size(); ++unit)
        for (std::size_t f = 0; f < units[unit].size();
             f += static_cast<std::size_t>(regressed.decisions) / mostResiduals + 1)
            decisions.visit(units[unit][f], visitor);
    return all;
}

} // namespace

RuleFindings regressRules(const Tracks& tracks, double jitter, std::optional<double> interval, Progress& progress) {
    if (!tracks.hasIdentities)
        throw Error("No rules can be learned without ids: a rule is how an animal's velocity changes, so each must be "
                    "followed from frame to frame. If a column holds them, name it with --columns id=NAME.");
    progress.begin("Learning the rules");
    RuleFindings found{.interval = chooseInterval(tracks, jitter, interval)};
    if (jitter > 0 && found.interval.chosen.jitterShare > mostJitterShare)
        throw Error(
            fmt::format("No rules can be learned: the animals move no more than their positions shake, by about "
                        "{}. Nearly all of a change of velocity is that jitter, over any interval that was tried.",
                        tracks.units.lengthInWords(jitter, 2)));
    const Decisions decisions(tracks, found.interval.chosen.frames);
    found.beat = decisions.beat();
    const RuleScales rules = scalesOf(decisions, found.interval.chosen);
    const std::vector<std::vector<std::size_t>> units = framesOfUnits(decisions, found.unitsAreTrials);

    RuleSums sums = sumsOf(decisions, units, rules, progress);
    if (found.interval.jitter > 0) {
        const RuleSums twice =
            sumsOf(Decisions(tracks, found.interval.chosen.frames, found.interval.jitter), units, rules, progress);
        sums.herd.removeJitter(twice.herd);
        sums.dog.removeJitter(twice.dog);
        sums.responses.removeJitter(twice.responses);
    }
    found.herd = sums.herd.solve();
    found.dog = sums.dog.solve();
    if (found.herd.decisions < 50)
        throw Error(fmt::format("No rules can be learned from only {}.",
                                counted(static_cast<std::size_t>(found.herd.decisions), "step")));
    if (found.dog.decisions < 20) found.dog = {};
    found.units = found.herd.withoutEachUnit.size();
    found.responses = sums.responses.responses(found.herd, found.dog, tracks.units);
    std::tie(found.densitySlope, found.densityGain) =
        effectOfDensity(scatterOf(decisions, units, rules.herd, found.herd), units.size());
    return found;
}

} // namespace drover
