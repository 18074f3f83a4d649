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
    const bool near = result.judged().of("five_measure").value <= yardstick;
    std::string text =
        fmt::format("In shape and speed, the calibrated herd is {} the {} trials {} the recording's parts are {} each "
                    "other. On {}, the "
                    "five-measure distance of this {} is {} from the fitted trials",
                    near ? "as near to" : "further from", result.heldOut ? "held-out" : "fitted", near ? "as" : "than",
                    near ? "to" : "from", counted(result.fitted.replicates.size(), "fresh seed"),
                    result.name + " model", result.fitted.of("five_measure").text(2));
    if (result.heldOut)
        text += fmt::format(" and {} from the held-out ones ({})", result.heldOut->of("five_measure").text(2),
                            joined(heldOutTrials));
    return text + fmt::format(". Between {} it is {}.", yardstickIs, rounded(yardstick, 2));
}

std::string Calibration::pinnedSentence() const {
    const bool probed = std::ranges::any_of(fit.values, &FittedValue::pinned);
    if (fit.draws.empty() && !probed) return "There are no intervals, so it is open how well each number is known.";
    std::vector<std::string> known;
    for (const FittedValue& value : fit.values)
        if (value.pinned) known.push_back(lowered(value.label));
    std::string text =
        fmt::format("The recording {} {} of {}{}{}{}.", fit.draws.empty() ? "settles" : "narrows", known.size(),
                    counted(fit.values.size(), "fitted number"),
                    fit.draws.empty() ? ", each taken alone" : " to less than half of the range searched",
                    known.empty() ? "" : ": ", joined(known));
    if (!fit.tradeOffs.empty() && std::abs(fit.tradeOffs[0].correlation) > 0.3)
        text +=
            fmt::format(" The two that make up for each other most are {} and {} (r = {}).",
                        lowered(fit.values[fit.tradeOffs[0].first].label),
                        lowered(fit.values[fit.tradeOffs[0].second].label), rounded(fit.tradeOffs[0].correlation, 2));
    std::vector<std::string> idle(fit.idle.size());
    std::ranges::transform(fit.idle, idle.begin(), [&](const std::string& key) {
        return lowered(labelOf(result.scenario.model().parameters, key));
    });
    return text + (idle.empty() ? "" : fmt::format(" These have no effect here: {}.", joined(idle)));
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
        "On the {} trials the density law {}. Set against constant noise, it changes the five-measure distance by {}. "
        "If the measured law is used directly as the noise, the distance changes by {}. The intervals cover the seeds, "
        "not other trials.",
        result.heldOut ? "held-out" : "fitted", verdictOn(gain), gain.text(2),
        noises[1].judged().over(noises[0].judged(), "five_measure").text(2));
}

std::string Calibration::rankingSentence() const {
    std::vector<std::string> parts;
    parts.reserve(ranking.size());
    for (const Contender& one : ranking) parts.push_back(one.name + " " + one.judged().of("five_measure").text(2));
    return fmt::format("{}The five-measure distances on the {} trials are: {}.",
                       ranking.size() > 1 ? "The nearest model is " + ranking[0].name + ". " : "",
                       result.heldOut ? "held-out" : "fitted", joined(parts, "; "));
}

} // namespace drover
