#include "analysis/calibrate/calibration.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// Whether a difference of distances is clearly one way, in words.
const char* verdictOn(const Estimate& difference) {
    if (difference.interval().high < 0) return "helps";
    return difference.interval().low > 0 ? "does harm" : "makes no clear difference";
}

} // namespace

std::string Calibration::fitSentence() const {
    std::string text = fmt::format("On {}, the five-measure distance of the calibrated {} is {} from the fitted trials",
                                   counted(result.fitted.replicates.size(), "fresh seed"), result.name,
                                   result.fitted.of("five_measure").text(2));
    if (result.heldOut)
        text += fmt::format(" and {} from the held-out ones ({})", result.heldOut->of("five_measure").text(2),
                            joined(heldOutTrials));
    return text + fmt::format(". Between {} it is {}.", yardstickIs, rounded(yardstick, 2));
}

std::string Calibration::pinnedSentence() const {
    const bool probed = std::ranges::any_of(fit.values, &FittedValue::pinned);
    if (fit.draws.empty() && !probed) return "What the data pins down is not known, as there are no intervals.";
    std::vector<std::string> pinned;
    for (const FittedValue& value : fit.values)
        if (value.pinned) pinned.push_back(value.key);
    std::string text =
        fmt::format("The data pins down {} of {}{}{}{}.", pinned.size(), counted(fit.values.size(), "fitted number"),
                    fit.draws.empty() ? ", each taken alone" : " to less than half of the range searched",
                    pinned.empty() ? "" : ": ", joined(pinned));
    if (!fit.tradeOffs.empty() && std::abs(fit.tradeOffs[0].correlation) > 0.3)
        text +=
            fmt::format(" The pair that trades off most is {} and {} (r = {}).", fit.values[fit.tradeOffs[0].first].key,
                        fit.values[fit.tradeOffs[0].second].key, rounded(fit.tradeOffs[0].correlation, 2));
    return text + (fit.idle.empty() ? "" : fmt::format(" These have no effect here: {}.", joined(fit.idle)));
}

std::string Calibration::bodySentence() const {
    if (bodies == BodySource::none) return {};
    const auto herd = result.scenario.read<HerdSettings>();
    const Units units = result.scenario.read<RunSettings>().units();
    constexpr std::array whence{
        "", "as the scenario says", "as the tracks say",
        "judged from how near they come. Set herd.body_length and herd.body_width if you know better"};
    return fmt::format("The animals are {} long and {} wide, {}.", units.lengthInWords(herd.bodyLength),
                       units.lengthInWords(herd.bodyWidth), whence[static_cast<std::size_t>(bodies)]);
}

std::string Calibration::lawSentence() const {
    if (noises.empty()) return "The herd was fitted without a density law.";
    const Estimate gain = noises[2].judged().over(noises[0].judged(), "five_measure");
    return fmt::format(
        "On the {} trials the matched law {}: against constant noise it changes the five-measure distance by {}, and "
        "the direct law changes it by {}. The intervals cover the seeds, not other trials.",
        result.heldOut ? "held-out" : "fitted", verdictOn(gain), gain.text(2),
        noises[1].judged().over(noises[0].judged(), "five_measure").text(2));
}

std::string Calibration::rankingSentence() const {
    std::vector<std::string> parts;
    parts.reserve(ranking.size());
    for (const Contender& one : ranking) parts.push_back(one.name + " " + one.judged().of("five_measure").text(2));
    return fmt::format("By five-measure distance on the {} trials: {}.", result.heldOut ? "held-out" : "fitted",
                       joined(parts, "; "));
}

} // namespace drover
