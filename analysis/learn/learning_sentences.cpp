#include "analysis/learn/learning.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

/// The meanings of the topics that have a `finding`, and that the recording shows.
std::string topicsWith(const RegressedRule& rule, TopicTest::Finding finding, const char* between = "; ") {
    std::vector<std::string> names;
    for (const TopicTest& test : rule.topics)
        if (test.finding == finding && test.sign.empty() && test.key != "own_motion" && test.wasTried())
            names.emplace_back(TopicWords::of(test).meaning);
    return joined(names, between);
}

std::string interactionInWords(const TopicTest& test) {
    if (test.key == "alignment")
        return test.sign == "positive" ? "align with their neighbours" : "turn against their neighbours' course";
    if (test.sign == "negative") return "keep away from their neighbours";
    return test.sign == "positive" ? "are drawn to their neighbours"
                                   : "keep away from near neighbours and are drawn to further ones";
}

/// What is said alike of the herd's terms and of the dog's.
std::string otherTermsSentence(const RegressedRule& rule, bool unitsAreTrials, const char* whose) {
    if (rule.topics.empty()) return "The recording is too short to test the terms on a part that was left out.";
    std::string text =
        fmt::format("In {} that were left out, the rules predict {} % of the variance of {} change of velocity.",
                    unitsAreTrials ? "trials" : "blocks of time", rounded(100 * rule.explained, 2), whose);
    using enum TopicTest::Finding;
    for (const auto& [finding, start] :
         {std::pair{supported, " The prediction is better for knowing "},
          {noEvidence, " There is no clear evidence for an effect of "},
          {echo, " These add so little that they may be by-products of a stronger rule: "}})
        if (const std::string names = topicsWith(rule, finding); !names.empty()) text += start + names + '.';
    return text;
}

std::string neighbourhoodInWords(Neighbourhood::Kind kind, const Heeded& heeded, const Units& units) {
    if (kind == Neighbourhood::Kind::any) return "any of the others, however far";
    if (kind == Neighbourhood::Kind::distance)
        return std::isnan(heeded.reach) ? "each neighbour by its distance"
                                        : "those within about " + units.lengthInWords(heeded.reach, 2);
    const std::string best =
        heeded.count == 1 ? "its nearest neighbour" : fmt::format("its {} nearest neighbours", heeded.count);
    return heeded.counts.size() > 0 ? fmt::format("{} (any number from {} to {} serves as well)", best,
                                                  heeded.counts.low, heeded.counts.high)
                                    : best;
}

} // namespace

const TopicWords& TopicWords::of(const TopicTest& test) {
    static constexpr std::array<TopicWords, 11> all{
        {{"own_motion", "own motion", "the animal's own motion"},
         {"attraction", "attraction", "attraction and repulsion between neighbours"},
         {"alignment", "alignment", "alignment with neighbours"},
         {"ahead", "ahead or behind", "whether a neighbour is ahead or behind"},
         {"centre", "herd's centre", "the pull to the herd's centre"},
         {"walls", "walls and ground", "the walls and the ground"},
         {"dog", "dog", "where the dog is and how it moves"},
         {"noise_by_density", "noise by density", "noise that follows density"},
         {"herd_motion", "herd's velocity", "the herd's velocity"},
         {"herd_distance", "herd's distance", "the distance to the herd"},
         {"goal", "goal", "the direction of the goal"}}};
    return *std::ranges::find(all, test.key, &TopicWords::key);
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
    return fmt::format("Changes of velocity are taken over {} {}, as {}. {}", rounded(interval.chosen.time), units.time,
                       interval.reason,
                       interval.jitter > 0 ? fmt::format("The positions have a jitter of about {}, which is {} % of "
                                                         "the variance of such a change, and is corrected for.",
                                                         units.lengthInWords(interval.jitter, 2),
                                                         rounded(100 * interval.chosen.jitterShare, 2))
                                           : "No jitter shows from one frame to the next.");
}

std::string Learning::herdSentence() const {
    std::vector<std::string> does;
    for (const TopicTest& test : found.herd.topics)
        if (!test.sign.empty()) does.push_back(interactionInWords(test));
    std::string text = does.empty() ? "No interaction between the animals is supported. "
                                    : fmt::format("The animals {}: real neighbours predict that better than strangers, "
                                                  "who were at the same place at another time. ",
                                                  joined(does, ", and "));
    if (found.herd.topics.empty()) text.clear();
    if (const std::string open = topicsWith(found.herd, TopicTest::Finding::confounded, ", or "); found.hasCommonCause)
        text += "Something that is not in the recording seems to move the whole herd, so only what near neighbours add "
                "to the herd's mean counts as evidence. " +
                (open.empty() ? "" : "The data cannot tell that from " + open + ". ");
    return text + otherTermsSentence(found.herd, found.unitsAreTrials, "an animal's");
}

std::string Learning::neighboursSentence() const {
    const Heeded& heeded = found.heeded;
    if (heeded.kinds.empty()) return {};
    if (scenario.read<HerdSettings>().count < 4)
        return "In so small a group, the data cannot tell whether distance, rank or random copying describes the "
               "neighbours best.";
    std::vector<std::string> ways;
    ways.reserve(heeded.kinds.size());
    for (const Neighbourhood::Kind kind : heeded.kinds)
        ways.push_back(neighbourhoodInWords(kind, heeded, scenario.read<RunSettings>().units()));
    if (ways.size() > 1) return "The data cannot tell whether an animal heeds " + joined(ways, ", or ") + '.';
    if (heeded.kinds[0] == Neighbourhood::Kind::any)
        return "Random copying describes the neighbours best: an animal heeds " + ways[0] +
               ". The data cannot tell how many, as copying one at a time and taking the mean of all look alike. Nor "
               "can it rule out that they all follow something slow that was not tracked.";
    if (heeded.kinds[0] == Neighbourhood::Kind::rank)
        return "Rank describes the neighbours best: an animal heeds " + ways[0] + '.';
    return fmt::format(
        "Distance describes the neighbours best: an animal heeds {}. If they are counted by rank instead, "
        "the nearest {} predict best.",
        ways[0], heeded.count);
}

std::string Learning::dogSentence() const {
    return found.dog.decisions == 0 ? "The recording has no dog, or too little of one to learn from."
                                    : otherTermsSentence(found.dog, found.unitsAreTrials, "the dog's");
}

std::string Learning::densitySentence() const {
    if (std::isnan(found.density.gain.value)) return "Whether the noise follows density could not be tested.";
    if (!found.density.helps())
        return fmt::format("The noise, which is what the rules leave unexplained, shows no clear effect of density. "
                           "Knowing the density would lower the error in "
                           "predicting its size, in held-out data, by at most {} %.",
                           rounded(std::max(0.0, 100 * found.density.gain.interval().high), 2));
    return fmt::format(
        "The noise depends on density: at twice the density it is {} times as large. Knowing the density lowers the "
        "error in predicting its size, in held-out data, by {} %.",
        rounded(std::exp2(found.densitySlope)),
        Estimate{100 * found.density.gain.value, 100 * found.density.gain.margin}.text(2));
}

} // namespace drover
