#include "analysis/learn/learning.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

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

std::string Learning::arenaSentence() const {
    const std::string shape = arena.description(scenario.read<RunSettings>().units());
    if (scenario.read<FieldSettings>().boundary == Boundary::periodic)
        return "The field wraps round at its edges, and has no walls.";
    if (!arena.exists()) return "The ground is taken to be open. If it had walls, give them as field.arena.";
    return arena.isGiven
               ? fmt::format("The arena was given, as {}.", shape)
               : fmt::format("The tracks show an arena: {}. If that is wrong, give it as field.arena.", shape);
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
    if (rule.decisions == 0) return "The recording has no dog, or too little of one to learn from.";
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
        return fmt::format("The noise shows no clear effect of density. Knowing the density would lower the error in "
                           "predicting its size, in held-out data, by at most {} %.",
                           rounded(std::max(0.0, 100 * found.densityGain.interval().high), 2));
    return fmt::format(
        "The noise depends on density: at twice the density it is {} times as large. Knowing the density lowers the "
        "error in predicting its size, in held-out data, by {} %.",
        rounded(std::exp2(found.densitySlope)),
        Estimate{100 * found.densityGain.value, 100 * found.densityGain.margin}.text(2));
}

} // namespace drover
