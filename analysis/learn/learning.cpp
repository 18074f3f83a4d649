#include "analysis/learn/learning.h"

#include "analysis/clean/unbroken.h"
#include "analysis/learn/adjustment.h"
#include "analysis/measure/selection.h"
#include "analysis/run/pieces.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/sim/plausible_herds.h"

#include <fmt/format.h>

namespace drover {

namespace {

constexpr std::size_t mostJudgedFolds = 8;
constexpr double mostJudgedRows = 300'000;

/// The herd's weights, moved by as much as other trials might have moved them: normal draws with the jackknife's
/// covariance.
std::vector<Scenario> plausibleRules(const RulePair& rules, const RegressedRule& regressed, std::uint64_t seed) {
    constexpr std::uint32_t count = 20;
    const auto& without = regressed.shrunkWithoutEachUnit;
    std::vector<Scenario> herds;
    for (std::uint32_t draw = 0; draw < count && !without.empty(); ++draw) {
        RulePair drawn = rules;
        Random random(seed, 0, draw, Purpose::analysis);
        for (const std::vector<double>& weights : without) {
            const double share = std::sqrt(1 - 1 / static_cast<double>(without.size())) * random.normal();
            for (std::size_t w = 0; w < weights.size(); ++w)
                drawn.herd.values()[w] += share * (weights[w] - regressed.weights[w]);
        }
        herds.push_back(drawn.scenario());
    }
    return herds;
}

/// Some trials of a recording, with a simulation like them and its forecasts.
struct Judged {
    Tracks simulated;
    Forecast forecast;
};

Judged judgedOn(const Tracks& real, const Scenario& scenario, const Estimator& estimator, bool withForecast,
                Progress& progress) {
    const LikeData like(real, estimator, progress);
    progress.begin("Simulating like the recording");
    return {like.run(like.adapt(scenario), progress).tracks,
            withForecast ? Forecast::of(scenario, real, estimator, progress) : Forecast()};
}

Tracks trialsWhere(const Tracks& tracks, const std::function<bool(std::uint32_t)>& keeps) {
    return framesWhere(tracks, [&](std::size_t f) { return keeps(tracks.clips[tracks.frames[f].clip].trial); });
}

/// With every clip cut short alike, if the rows are very many.
Tracks withinReach(const Tracks& tracks) {
    const double share = mostJudgedRows / static_cast<double>(tracks.position.size());
    return framesWhere(tracks, [&](std::size_t f) {
        const Clip& clip = tracks.clips[tracks.frames[f].clip];
        return static_cast<double>(f - clip.firstFrame) <
               std::max(60.0, share * static_cast<double>(clip.endFrame - clip.firstFrame));
    });
}

void judgeEachInTurn(Learning& made, const Tracks& all, LearnSettings settings, const Estimator& estimator,
                     std::uint64_t seed, Progress& progress) {
    const std::size_t folds = std::min(all.trials.size(), mostJudgedFolds);
    const Tracks real = withinReach(all);
    settings.interval = made.found.interval.chosen.time;
    std::vector<Tracks> runs;
    Forecast forecast;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        const Tracks unseen = trialsWhere(real, [&](std::uint32_t trial) { return trial % folds == fold; });
        if (unseen.frames.size() < 10) continue;
        const Progress::Part part(progress, fmt::format("test {} of {}", fold + 1, folds));
        const Learning own = learnRules(trialsWhere(all, [&](std::uint32_t trial) { return trial % folds != fold; }),
                                        settings, derivedSeed(seed, fold), progress);
        Judged judged = judgedOn(unseen, own.scenario, estimator, true, progress);
        runs.push_back(std::move(judged.simulated));
        forecast.add(judged.forecast);
    }
    if (runs.empty()) return;
    made.realism = realismOf({real, joinedTracks(runs), made.found.interval.jitter}, progress);
    made.realism->forecast = forecast;
    made.judgedOn = "each trial in turn, under rules that were learned without it";
}

void judge(Learning& made, const Tracks& learned, const Tracks& unseen, const Estimator& estimator,
           Progress& progress) {
    const Tracks known = withinReach(learned);
    const Judged own = judgedOn(known, made.scenario, estimator, unseen.frames.empty(), progress);
    if (unseen.frames.empty()) {
        made.realism = realismOf({known, own.simulated, made.found.interval.jitter}, progress);
        made.realism->forecast = own.forecast;
        made.judgedOn = "the recording that the rules were learned from";
        made.warnings.push_back({"nothing_held_out",
                                 "There are too few trials to hold out each in turn, so the rules are judged on the "
                                 "data that they were learned from, which flatters them.",
                                 "learn.hold_out"});
        return;
    }
    const Tracks real = withinReach(unseen);
    const Judged judged = judgedOn(real, made.scenario, estimator, true, progress);
    made.realism = realismOf({real, judged.simulated, made.found.interval.jitter, &known, &own.simulated}, progress);
    made.realism->forecast = judged.forecast;
    made.judgedOn = "the held-out trials " + joined(made.heldOutTrials);
}

} // namespace

std::string nameOf(Topic topic, bool ofDog) {
    switch (topic) {
    case Topic::attraction: return "attraction and repulsion between neighbours";
    case Topic::alignment: return "alignment with neighbours";
    case Topic::ahead: return "whether a neighbour is ahead or behind";
    case Topic::centre: return "the pull to the herd's centre";
    case Topic::dog: return "the response to the dog";
    case Topic::herdMotion: return "the herd's velocity";
    case Topic::herdDistance: return "the distance to the herd";
    case Topic::goal: return "the direction of the goal";
    default: return ofDog ? "the dog's own motion" : "the animal's and the herd's own motion";
    }
}

Learning learnRules(const Tracks& tracks, const LearnSettings& settings, std::uint64_t seed, Progress& progress) {
    auto [rules, found] = regressRules(tracks, settings.interval, progress);
    Learning made{.found = std::move(found), .learnedTrials = tracks.trials};
    if (settings.adjust) made.adjustingRuns = adjustRules(rules, tracks, made.found.interval, seed, progress);
    made.scenario = withPlausibleHerds(rules.scenario(), plausibleRules(rules, made.found.herd, seed));
    made.scenario.set("run.seed", static_cast<std::int64_t>(seed));
    if (!made.found.interval.chosen.isResolved())
        made.warnings.push_back({"interval_unresolved",
                                 "Over this interval much of a change of velocity is jitter, interpolation or "
                                 "smoothing, so the rules may describe the tracking more than the animals.",
                                 "learn.interval"});
    if (settings.adjust && made.adjustingRuns == 0)
        made.warnings.push_back({"not_adjusted", "The tracks are too short to adjust the rules by simulating, so a "
                                                 "simulated herd may be much faster, slower or looser than the real "
                                                 "one. Trust the curves, but not the scenario."});
    return made;
}

Learning learn(const Recording& recording, const Settings& settings, std::uint64_t seed, Progress& progress) {
    const auto options = readSettings<LearnSettings>(settings);
    const auto estimator = readSettings<Estimator>(settings);
    const std::optional<Tracks> mended = unbroken(recording.tracks);
    const Tracks& whole = mended ? *mended : recording.tracks;
    const std::vector<bool> heldOut = trialsNamed(whole, options.holdOut, "learn.hold_out");
    if (std::ranges::count(heldOut, false) == 0)
        throw UsageError("learn.hold_out names every trial, which leaves none to learn from.");
    const Selection selection(whole, readSettings<SelectionSettings>(settings));
    const auto part = [&](bool wanted) {
        return framesWhere(whole, [&](std::size_t f) {
            return heldOut[whole.clips[whole.frames[f].clip].trial] == wanted && selection.hasFrame(f);
        });
    };
    const Tracks known = part(false);
    const Tracks unseen = part(true);

    return naming(recording.name, [&] {
        Learning made = learnRules(known, options, seed, progress);
        made.warnings.insert(made.warnings.begin(), recording.warnings.begin(), recording.warnings.end());
        made.heldOutTrials = unseen.trials;
        if (options.judge && unseen.frames.empty() && known.trials.size() >= 3)
            judgeEachInTurn(made, known, options, estimator, seed, progress);
        else if (options.judge)
            judge(made, known, unseen, estimator, progress);
        return made;
    });
}

std::string Learning::intervalSentence() const {
    const Units units = scenario.read<RunSettings>().units();
    const IntervalChoice& interval = found.interval;
    return fmt::format("Changes of velocity are taken over {} {}, as {}. {}", rounded(interval.chosen.time), units.time,
                       interval.reason,
                       interval.jitter > 0 ? fmt::format("The positions have a jitter of about {}, which is {} % of "
                                                         "the variance of such a change, and is corrected for.",
                                                         units.lengthInWords(interval.jitter, 2),
                                                         rounded(100 * interval.chosen.jitterShare, 2))
                                           : "No jitter shows from one frame to the next.");
}

std::string Learning::termsSentence(bool ofDog) const {
    const RegressedRule& rule = ofDog ? found.dog : found.herd;
    if (rule.decisions == 0) return "No dog is seen for long enough to learn its own rules.";
    if (rule.topics.empty()) return "The recording is too short to test the terms on a part that was left out.";
    std::array<std::vector<std::string>, 2> names;
    for (const TopicTest& test : rule.topics)
        if (!std::isnan(test.gain.value)) names[test.helps() ? 0 : 1].push_back(nameOf(test.topic, ofDog));
    std::string text =
        fmt::format("In {} that were left out, the rules predict {} % of the variance of {} change of velocity.",
                    found.unitsAreTrials ? "trials" : "blocks of time", rounded(100 * rule.explained, 2),
                    ofDog ? "the dog's" : "an animal's");
    if (!names[0].empty()) text += fmt::format(" The prediction is better for knowing {}.", joined(names[0], "; "));
    return names[1].empty() ? text : text + fmt::format(" There is no clear evidence for {}.", joined(names[1], "; "));
}

std::string Learning::densitySentence() const {
    if (std::isnan(found.densityGain.value)) return "Whether the noise follows density could not be tested.";
    if (!found.noiseFollowsDensity())
        return fmt::format("The noise shows no clear effect of density, so the scenario's noise ignores it. Letting it "
                           "follow density would lower the unexplained variance in held-out data by at most {} %.",
                           rounded(std::max(0.0, 100 * found.densityGain.interval().high), 2));
    return fmt::format(
        "The noise depends on density: at twice the density it is {} times as large. Letting it follow density lowers "
        "the unexplained variance in held-out data by {} %, so the scenario's noise does.",
        rounded(std::exp2(found.densitySlope)),
        Estimate{100 * found.densityGain.value, 100 * found.densityGain.margin}.text(2));
}

} // namespace drover
