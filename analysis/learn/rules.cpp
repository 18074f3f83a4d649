#include "analysis/learn/rules.h"

#include "analysis/learn/noise_fit.h"
#include "analysis/learn/scales.h"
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

RuleSums sumsOf(const Decisions& decisions, std::span<const std::vector<std::size_t>> units, const RulePair& rules,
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

struct Residuals {
    std::vector<Residual> own;
    std::vector<Residual> shared;
    std::vector<Residual> dog;
    std::vector<std::pair<Vec2, Vec2>> bends; ///< each with its change
};

Vec2 alongAndAcross(Vec2 change, Vec2 course) {
    return {dot(unit(course, {1, 0}), change), cross(unit(course, {1, 0}), change)};
}

Residuals residualsOf(const Decisions& decisions, std::span<const std::vector<std::size_t>> units,
                      const RulePair& rules, double count) {
    const double speed = rules.herd[herd_rule::usualSpeed];
    Residuals all;
    std::size_t unit = 0;
    std::size_t firstOfFrame = 0;
    const Decisions::Visitor visitor{
        .animal =
            [&](const Decision<Situation>& one) {
                const Vec2 left = one.change / speed - rules.herd.responseTo(herdTermsOf(one.seen, rules.herd));
                all.own.push_back(
                    {alongAndAcross(left, one.seen.herd.velocity), ownNoiseCovariates(one.seen, rules.herd), unit});
                if (isFinite(one.bend)) all.bends.emplace_back(one.bend / speed, one.change / speed);
            },
        .dog =
            [&](const Decision<DogSituation>& one) {
                const Vec2 left = one.change / speed - rules.dog.responseTo(dogTermsOf(one.seen, rules.dog));
                all.dog.push_back(
                    {alongAndAcross(left, one.seen.own.velocity), dogNoiseCovariates(one.seen, rules.dog), unit});
            },
        .herd =
            [&](const Motion& herd, std::span<const Dog> dogs) {
                const std::span<Residual> own = std::span(all.own).subspan(std::exchange(firstOfFrame, all.own.size()));
                const auto animals = static_cast<double>(own.size());
                if (own.size() < 2) return;
                Residual& shared = all.shared.emplace_back(Residual{.unit = unit});
                for (const Residual& one : own) shared.change += one.change / animals;
                for (Residual& one : own)
                    one.change = std::sqrt(animals / (animals - 1)) * (one.change - shared.change);
                std::ranges::copy(sharedNoiseCovariates(herd, dogs, rules.herd), shared.covariates.begin());
            }};
    for (; unit < units.size(); ++unit)
        for (std::size_t f = 0; f < units[unit].size(); f += static_cast<std::size_t>(count) / mostResiduals + 1)
            decisions.visit(units[unit][f], visitor);
    return all;
}

double meanSquareOf(std::span<const Residual> residuals) {
    return momentsOf(valuesOf(residuals, [](const Residual& one) { return lengthSquared(one.change) / 2; })).mean;
}

void setNoise(LearnedRule& rule, std::size_t part, const NoiseFit& fit, double trueShare) {
    rule[part] = fit.size * std::sqrt(std::fmin(1, std::fmax(trueShare, 0.01)));
    std::copy_n(fit.slopes.begin(), rule.list(part + 1).size(), rule.list(part + 1).begin());
}

void addNoise(RulePair& rules, RuleFindings& found, const Residuals& left, double bendOfJitter) {
    using namespace herd_rule;
    LearnedRule& herd = rules.herd;
    found.densityGain = gainOfLastCovariate(left.own);
    const NoiseFit byDensity = fitNoise(left.own, 5);
    found.densitySlope = byDensity.slopes[4];
    const NoiseFit own = found.noiseFollowsDensity() ? byDensity : fitNoise(left.own, 4);
    const NoiseFit shared = fitNoise(left.shared, 4);

    // The mean of the herd's residuals holds some of their own noise, and each residual holds the jitter that the
    // regression's error does not.
    const double ownSquare = meanSquareOf(left.own);
    const double sharedSquare = std::fmax(0, meanSquareOf(left.shared) - ownSquare / herd[size]);
    const double trueShare = found.interval.jitter > 0 ? (found.herd.error - sharedSquare) / ownSquare : 1;
    setNoise(herd, ownNoise, own, trueShare);
    setNoise(herd, sharedNoise, shared, sharedSquare / meanSquareOf(left.shared));
    herd[noiseByDensity] = own.slopes[4];
    std::ranges::copy(std::array{own.alongShare, shared.alongShare}, herd.list(herd_rule::noiseAlong).begin());
    // One decision cannot show how long a spell of high noise lasts, so the spread is shared out; the adjustment then
    // moves each share.
    std::ranges::copy(
        std::array{0.45 * own.spread, 0.8 * own.spread, 0.3 * own.spread, 0.25 * own.spread, shared.spread},
        herd.list(noiseSpread).begin());

    std::array<std::vector<Residual>, 2> bySpeed;
    const double middle = quantile(left.own, [](const Residual& one) { return one.covariates[0]; }, 0.5);
    for (const Residual& one : left.own) bySpeed[one.covariates[0] > middle ? 1 : 0].push_back(one);
    const auto paceOf = [](std::span<const Residual> half) {
        return momentsOf(valuesOf(half, [](const Residual& one) { return one.covariates[0]; })).mean;
    };
    const double slope = std::log((fitNoise(bySpeed[1], 4).spread + 0.05) / (fitNoise(bySpeed[0], 4).spread + 0.05)) /
                         (paceOf(bySpeed[1]) - paceOf(bySpeed[0]));
    herd[spreadBySpeed] = std::isfinite(slope) ? std::clamp(slope, -1.5, 1.5) : 0;

    const auto meanOver = [&](const auto& of) {
        return momentsOf(valuesOf(left.bends, [&](const auto& pair) { return of(pair.first, pair.second) / 2; })).mean;
    };
    const double share =
        std::fmin(1, std::fmax(0, meanOver([](Vec2 one, Vec2 change) { return dot(one, change); }) /
                                      meanOver([](Vec2, Vec2 change) { return lengthSquared(change); })));
    const double random =
        meanOver([share](Vec2 one, Vec2 change) { return lengthSquared(one - share * change); }) - bendOfJitter;
    std::ranges::copy(std::array{share, std::sqrt(std::fmin(9, std::fmax(0, random / ownSquare)))},
                      herd.list(bend).begin());

    const NoiseFit dog = fitNoise(left.dog, 5);
    setNoise(rules.dog, dog_rule::noise, dog, found.interval.jitter > 0 ? found.dog.error / meanSquareOf(left.dog) : 1);
    rules.dog[dog_rule::noiseAlong] = dog.alongShare;
    rules.dog[dog_rule::noiseSpread] = dog.spread;
}

} // namespace

Scenario RulePair::scenario() const {
    Scenario made;
    made.name = "learned";
    made.assign({{"herd.model", "learned"},
                 {"herd.count", herd[herd_rule::size]},
                 {"herd.calibrated", true},
                 {"herd.start_radius", std::min(1e5, roundNumberAbove(herd[herd_rule::radius]))},
                 {"run.length_unit", units.length},
                 {"run.time_unit", units.time},
                 {"dogs.count", static_cast<double>(std::min<std::size_t>(dogs, 50))},
                 {"dogs.recorded", "start"},
                 {"goal.kind", dogs > 0 ? "point" : "none"}});
    made.assign(herd.assignments("herd"));
    if (dogs == 0) return made;
    made.assign({{"dogs.strategy", "learned"},
                 {"goal.radius", std::clamp(std::round(6 * dog[dog_rule::distance]) / 10, 0.1, 1000.0)}});
    made.assign(dog.assignments("dogs"));
    made.write(limits);
    return made;
}

std::pair<RulePair, RuleFindings> regressRules(const Tracks& tracks, double jitter, std::optional<double> interval,
                                               Progress& progress) {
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
    RulePair rules = scalesOf(decisions, found.interval.chosen);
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
    if (found.dog.decisions == 0) rules.dogs = 0;
    found.units = found.herd.withoutEachUnit.size();
    found.responses = sums.responses.responses(found.herd, found.dog, tracks.units);
    std::ranges::copy(found.herd.weights, rules.herd.values().begin());
    std::ranges::copy(found.dog.weights, rules.dog.values().begin());

    const double relativeJitter = jitter / rules.herd[herd_rule::usualSpeed];
    addNoise(rules, found, residualsOf(decisions, units, rules, found.herd.decisions),
             square(relativeJitter) * decisions.bendVarianceOfJitter());
    return {rules, found};
}

} // namespace drover
