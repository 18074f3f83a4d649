#include "analysis/calibrate/calibration.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

void Calibration::reject() {
    isRejected = true;
    for (FittedValue& value : fit.values) value.pinned = false;
}

std::string Calibration::pinnedSentence() const {
    if (fit.draws.empty()) return "There are no intervals, so it is open how well each number is known.";
    std::vector<std::string> known;
    for (const FittedValue& value : fit.values)
        if (value.pinned) known.push_back(lowered(value.label));
    std::string text =
        fmt::format("The recording narrows {} of {} to less than half of the range searched{}{}.", known.size(),
                    counted(fit.values.size(), "fitted number"), known.empty() ? "" : ": ", joined(known));
    if (isRejected)
        text =
            "No number is pinned, as the fitted herd is unlike the real one. Its values are those at which this model "
            "comes nearest, and measure nothing of the animals.";
    if (!fit.tradeOffs.empty() && std::abs(fit.tradeOffs[0].correlation) > 0.3)
        text +=
            fmt::format(" The two that make up for each other most are {} and {} (r = {}).",
                        lowered(fit.values[fit.tradeOffs[0].first].label),
                        lowered(fit.values[fit.tradeOffs[0].second].label), rounded(fit.tradeOffs[0].correlation, 2));
    std::array<std::vector<std::string>, 2> atBound;
    for (const FittedValue& value : fit.values) {
        const bool nearsZero =
            value.searched.low == 0 && value.interval.low < value.searched.high - value.interval.high;
        if (value.atBound) atBound[nearsZero ? 0 : 1].push_back(lowered(value.label));
    }
    if (!atBound[0].empty()) text += fmt::format(" These may be zero: {}.", joined(atBound[0]));
    if (!atBound[1].empty())
        text += fmt::format(" These reach the edge of the range searched, so the best value may be beyond it: {}.",
                            joined(atBound[1]));
    std::vector<std::string> idle(fit.idle.size());
    std::ranges::transform(fit.idle, idle.begin(), [&](const std::string& key) {
        return lowered(labelOf(fit.scenario.model().parameters, key));
    });
    return text + (idle.empty() ? "" : fmt::format(" These have no effect here: {}.", joined(idle)));
}

std::string Calibration::bodySentence() const {
    if (bodies == BodySource::none) return {};
    const auto herd = fit.scenario.read<HerdSettings>();
    const Units units = fit.scenario.read<RunSettings>().units();
    constexpr std::array whence{"", "as the scenario says", "as the tracks say",
                                "which is the size of a sheep, or less if they come nearer than that allows. Set "
                                "herd.body_length and herd.body_width if you know better"};
    return fmt::format("The animals are {} long and {} wide, {}.", units.lengthInWords(herd.bodyLength),
                       units.lengthInWords(herd.bodyWidth), whence[static_cast<std::size_t>(bodies)]);
}

} // namespace drover
