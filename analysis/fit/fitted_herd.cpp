#include "analysis/fit/fitted_herd.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// Whether a difference of distances is clearly one way, in words.
const char* verdictOn(const Estimate& difference) {
    if (difference.interval().high < 0) return "helps";
    return difference.interval().low > 0 ? "does harm" : "makes no clear difference";
}

const char* partJudged(const Contender& one) {
    return one.heldOut.replicates.empty() ? "fitted" : "held-out";
}

std::string scoreInWords(const Contender& one) {
    std::vector<std::string> parts;
    if (!std::isnan(one.auc.value))
        parts.push_back(fmt::format("an AUC of {:.2f} ({:.2f} to {:.2f})", one.auc.value, one.auc.interval.low,
                                    one.auc.interval.high));
    if (std::isfinite(one.distance())) parts.push_back("a distance of " + rounded(one.distance(), 2));
    return one.name + " has " + (parts.empty() ? "no score" : joined(parts, " and "));
}

} // namespace

std::string FittedHerd::choiceSentence() const {
    std::vector<std::string> sentences;
    std::vector<std::string> scores;
    bool hadRivals = false;
    bool byDistance = false;
    for (const Contender& one : ranking) {
        scores.push_back(scoreInWords(one));
        if (one.method == method) continue;
        hadRivals = true;
        byDistance = byDistance || !(one.auc.value > ranking[0].auc.interval.high);
    }
    if (hadRivals)
        sentences.push_back(fmt::format("The method {} is kept, as {}.", method,
                                        byDistance ? "no other is clearly harder to tell from the real herd, and it "
                                                     "is the nearest of those in shape and speed"
                                                   : "its herd is the hardest to tell from the real one"));
    else if (!passedOver.empty())
        sentences.push_back(fmt::format("The method {} is kept, as no other suits this recording.", method));
    if (scores.size() > 1) sentences.push_back(fmt::format("Judged alike, {}.", joined(scores, "; ")));
    for (const PassedOver& one : passedOver)
        sentences.push_back(fmt::format("The method {} was passed over. {}", one.method, one.why));
    return joined(sentences, " ");
}

std::string FittedHerd::distanceSentence() const {
    if (ranking.empty() || !std::isfinite(ranking[0].distance())) return {};
    const Contender& kept = ranking[0];
    const bool near = kept.distance() <= split.yardstick;
    std::string text = fmt::format(
        "In shape and speed, the fitted herd is {} the {} data {} the recording's parts are {} each other. On {}, the "
        "five-measure distance of this {} model is {} from the fitted data",
        near ? "as near to" : "further from", partJudged(kept), near ? "as" : "than", near ? "to" : "from",
        counted(kept.fitted.replicates.size(), "fresh seed"), fitted.scenario.model().name,
        kept.fitted.of("five_measure").text(2));
    if (!kept.heldOut.replicates.empty())
        text += fmt::format(" and {} from {}", kept.heldOut.of("five_measure").text(2),
                            split.namedTrials.empty() ? "the parts that were held out"
                                                      : "the held-out ones (" + joined(split.namedTrials) + ")");
    return text + fmt::format(". Between {} it is {}.", split.yardstickIs, rounded(split.yardstick, 2));
}

std::string FittedHerd::lawSentence() const {
    if (noises.empty()) return "The herd was fitted without a density law.";
    const Estimate gain = noises[2].judged().over(noises[0].judged(), "five_measure");
    if (std::isnan(gain.value)) return "Whether the density law helps cannot be told without velocities.";
    return fmt::format(
        "On the {} data the density law {}. Set against constant noise, it changes the five-measure distance by {}. "
        "If the measured law is used directly as the noise, the distance changes by {}. The intervals cover the seeds, "
        "not other trials.",
        partJudged(noises[2]), verdictOn(gain), gain.text(2),
        noises[1].judged().over(noises[0].judged(), "five_measure").text(2));
}

} // namespace drover
