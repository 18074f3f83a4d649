#include "analysis/learn/learning.h"

#include "analysis/clean/unbroken.h"
#include "analysis/learn/adjustment.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/sim/plausible_herds.h"

#include <fmt/format.h>

namespace drover {

namespace {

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

Learning learnRules(const Tracks& recorded, double jitter, const LearnSettings& settings, std::uint64_t seed,
                    Progress& progress) {
    const std::optional<Tracks> mended = unbroken(recorded);
    const Tracks& tracks = mended ? *mended : recorded;
    auto [rules, found] = regressRules(tracks, jitter, settings.interval, progress);
    Learning made{.found = std::move(found)};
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
