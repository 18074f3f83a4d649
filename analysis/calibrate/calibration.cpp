#include "analysis/calibrate/calibration.h"

#include "analysis/calibrate/free_parameters.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

std::string Calibration::pinnedSentence() const {
    if (fit.draws.empty()) return "There are no intervals, so it is open how well each number is known.";
    std::vector<std::string> known;
    for (const FittedValue& value : fit.values)
        if (value.pinned) known.push_back(lowered(value.label));
    std::string text =
        fmt::format("The recording narrows {} of {} to less than half of the range searched{}{}.", known.size(),
                    counted(fit.values.size(), "fitted number"), known.empty() ? "" : ": ", joined(known));
    if (!fit.tradeOffs.empty() && std::abs(fit.tradeOffs[0].correlation) > 0.3)
        text +=
            fmt::format(" The two that make up for each other most are {} and {} (r = {}).",
                        lowered(fit.values[fit.tradeOffs[0].first].label),
                        lowered(fit.values[fit.tradeOffs[0].second].label), rounded(fit.tradeOffs[0].correlation, 2));
    std::vector<std::string> atEdge;
    for (const FittedValue& value : fit.values)
        if (const double place = FreeParameter{.range = value.searched}.placeOf(value.value);
            place < 0.02 || place > 0.98)
            atEdge.push_back(lowered(value.label));
    if (!atEdge.empty())
        text += fmt::format(" These lie at the edge of the range searched, so the best value may be beyond it: {}.",
                            joined(atEdge));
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
