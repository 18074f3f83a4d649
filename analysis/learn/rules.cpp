#include "analysis/learn/rules.h"

#include "analysis/learn/scales.h"
#include "analysis/learn/scatter.h"
#include "analysis/learn/strangers.h"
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
constexpr std::size_t mostDecisions = 100'000;
constexpr double mostPairs = 2e8;          // of animals that are looked at, which limits a large herd's decisions
constexpr double intervalsToStrangers = 4; // a herd that passes only once leaves few that are further off

/// The frames that are regressed, by unit: the trials if there are at least five, else ten blocks of time.
std::vector<std::vector<std::size_t>> framesOfUnits(const Decisions& decisions, bool& areTrials) {
    const Tracks& tracks = decisions.tracks();
    std::vector<std::uint32_t> trials;
    for (const Clip& clip : tracks.clips)
        if (trials.empty() || trials.back() != clip.trial) trials.push_back(clip.trial);
    areTrials = trials.size() >= 5;
    std::vector<std::vector<std::size_t>> units(areTrials ? std::min(trials.size(), mostUnits) : 10);
    const std::vector<std::size_t> frames = decisions.decidingFrames();
    const double size = momentsOf(valuesOf(frames, [&](std::size_t f) {
                            return static_cast<double>(tracks.frames[f].herdSize());
                        })).mean;
    const double affordable =
        std::clamp(mostPairs / size, 20 * size, std::max<double>(mostDecisions, 20 * size)) / size;
    const auto every =
        static_cast<std::size_t>(std::fmax(1, std::ceil(static_cast<double>(frames.size()) / affordable)));
    for (std::size_t i = 0; i < frames.size(); i += every) {
        const std::size_t f = frames[i];
        const auto trial = static_cast<std::size_t>(
            std::ranges::lower_bound(trials, tracks.clips[tracks.frames[f].clip].trial) - trials.begin());
        units[areTrials ? trial % units.size() : f * units.size() / tracks.frames.size()].push_back(f);
    }
    return units;
}

/// The decisions that are regressed, unit by unit.
struct DecisionsByUnit {
    const Decisions& decisions;
    std::span<const std::vector<std::size_t>> units;
    const PassagesByFrame& passages;
    Progress& progress;

    /// Calls `take(unit, decision, terms)` for each of a herd animal's, and for each unit on one thread.
    template <class Take>
    void forEach(const HerdRegressors& regressors, const Take& take) const {
        forEachTask(units.size(), [&](std::size_t unit) {
            std::vector<Vec2> terms;
            const Decisions::Visitor visitor{&passages, [&](const Decision<Circumstances>& decision) {
                                                 regressors.find(decision.seen, terms);
                                                 take(unit, decision, terms);
                                             }};
            for (const std::size_t frame : units[unit]) {
                progress.check();
                decisions.visit(frame, visitor);
            }
        });
    }
};

Interactions interactionsIn(const DecisionsByUnit& all, const HerdRegressors& regressors, RuleFindings& found) {
    Regression sums(regressors.size(), all.units.size());
    all.forEach(regressors,
                [&](std::size_t unit, const Decision<Circumstances>& decision, std::span<const Vec2> terms) {
                    sums.add(unit, terms, decision.change / regressors.scales().speed);
                });
    sums.finish();
    if (sums.decisions() < 50)
        throw Error(fmt::format("No rules can be learned from only {}.",
                                counted(static_cast<std::size_t>(sums.decisions()), "step")));
    Interactions interactions = Interactions::of(regressors, sums);
    found.units = sums.units();
    found.herd = {interactions.topics, interactions.explained, sums.decisions()};
    found.hasCommonCause = interactions.hasCommonCause;
    found.heeded = interactions.heeded;

    const Weights weights = sums.weightsOf(interactions.best);
    std::vector<std::vector<ResidualSize>> scatter(all.units.size());
    all.forEach(regressors,
                [&](std::size_t unit, const Decision<Circumstances>& decision, std::span<const Vec2> terms) {
                    const Vec2 left = decision.change / regressors.scales().speed - weights.responseTo(terms);
                    scatter[unit].push_back(ResidualSize::of(length(left), decision.seen, regressors.scales()));
                });
    std::tie(found.densitySlope, found.density) = effectOfDensity(scatter);
    return interactions;
}

struct RuleSums {
    Regression herd;
    Regression dog;
    ResponseSums responses;
};

RuleSums sumsOf(const DecisionsByUnit& all, const HerdRegressors& regressors, const LearnedRule& dog) {
    const std::size_t units = all.units.size();
    const double speed = regressors.scales().speed;
    RuleSums sums{{regressors.size(), units}, {dog_rule::termCount, units}, {regressors, dog, units}};
    all.forEach(regressors,
                [&](std::size_t unit, const Decision<Circumstances>& decision, std::span<const Vec2> terms) {
                    sums.herd.add(unit, terms, decision.change / speed);
                    sums.responses.add(unit, decision);
                });
    for (std::size_t unit = 0; unit < units; ++unit)
        for (const std::size_t frame : all.units[unit])
            all.decisions.visit(frame, {.dog = [&](const Decision<DogSituation>& decision) {
                                    sums.dog.add(unit, dogTermsOf(decision.seen, dog), decision.change / speed);
                                    sums.responses.add(unit, decision);
                                }});
    sums.herd.finish();
    sums.dog.finish();
    return sums;
}

/// The dog's terms, but for those of one topic.
TermSet dogTermsBut(std::optional<Topic> topic) {
    TermSet terms;
    std::ptrdiff_t term = 0;
    for (const RulePart& part : dogRuleTable())
        for (std::size_t i = 0; i < part.size && part.isRegressed(); ++i, ++term)
            if (part.topic != topic) terms.push_back(term);
    return terms;
}

RegressedRule dogRuleOf(const Regression& sums) {
    RegressedRule rule{.explained = sums.explainedBy(dogTermsBut({})), .decisions = sums.decisions()};
    const HeldOutErrors errors = sums.errorsOf(dogTermsBut({}));
    if (errors.empty()) return rule;
    for (const auto& [key, topic] : {std::pair{"own_motion", Topic::ownMotion},
                                     {"herd_motion", Topic::herdMotion},
                                     {"herd_distance", Topic::herdDistance},
                                     {"goal", Topic::goal}})
        rule.topics.push_back(TopicTest::of(key, skillScore(errors, sums.errorsOf(dogTermsBut(topic)))));
    return rule;
}

} // namespace

IntervalChoice intervalOfRules(const Tracks& tracks, double jitter, std::optional<double> wanted) {
    if (!tracks.hasIdentities)
        throw Error("No rules can be learned without ids: a rule is how an animal's velocity changes, so each must be "
                    "followed from frame to frame. If a column holds them, name it with --columns id=NAME.");
    IntervalChoice interval = chooseInterval(tracks, jitter, wanted);
    if (jitter > 0 && interval.chosen.jitterShare > mostJitterShare)
        throw Error(
            fmt::format("No rules can be learned: the animals move no more than their positions shake, by about "
                        "{}. Nearly all of a change of velocity is that jitter, over any interval that was tried.",
                        tracks.units.lengthInWords(jitter, 2)));
    return interval;
}

RuleFindings regressRules(const Tracks& tracks, const IntervalChoice& interval, const Arena& arena,
                          Progress& progress) {
    progress.begin("Testing the rules");
    RuleFindings found;
    const Decisions decisions(tracks, interval.chosen.frames);
    const TermScales scales = scalesOf(decisions, interval.chosen);
    const std::vector<std::vector<std::size_t>> units = framesOfUnits(decisions, found.unitsAreTrials);
    std::vector<std::size_t> frames;
    for (const std::vector<std::size_t>& unit : units) frames.insert(frames.end(), unit.begin(), unit.end());
    const PassagesByFrame passages = passagesOf(tracks, frames, intervalsToStrangers * scales.interval);
    const DecisionsByUnit all{decisions, units, passages, progress};
    const Interactions interactions = interactionsIn(all, Interactions::regressors(scales, arena), found);

    const double heeded = found.heeded.isOnly(Neighbourhood::Kind::rank) ? found.heeded.counts.high : HerdMates::most;
    const Neighbourhood curve{Neighbourhood::Kind::curve, heeded};
    const HerdRegressors regressors(scales, arena, {curve, {Neighbourhood::Kind::any}}, {curve});
    const LearnedRule dog = dogRuleWith(scales);
    RuleSums sums = sumsOf(all, regressors, dog);
    if (interval.jitter > 0) {
        const Decisions shaken(tracks, interval.chosen.frames, interval.jitter);
        const RuleSums twice = sumsOf({shaken, units, passages, progress}, regressors, dog);
        sums.herd.removeJitter(twice.herd);
        sums.dog.removeJitter(twice.dog);
        sums.responses.removeJitter(twice.responses);
    }
    const auto weightsOf = [&](bool ofStrangers) {
        return sums.herd.weightsOf(regressors.where([&](const TermMeaning& term) {
            return interactions.isBaseline(term) ||
                   (term.among == curve && term.ofStrangers == ofStrangers && !term.isAlong && !term.byBearing);
        }));
    };
    std::optional<Weights> ofDog;
    if (sums.dog.decisions() >= 20) {
        found.dog = dogRuleOf(sums.dog);
        ofDog = sums.dog.weightsOf(dogTermsBut({}));
    }
    found.responses = sums.responses.responses({weightsOf(false), weightsOf(true)}, ofDog, tracks.units);
    return found;
}

} // namespace drover
