#include "analysis/compare/bout_gap.h"

#include "analysis/compare/recording_faults.h"
#include "analysis/law/jackknife.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

bool BoutGap::Bouts::differ() const {
    const double chance = std::hypot(means[0].margin / means[0].value, means[1].margin / means[1].value);
    const double gap = std::abs(std::log(means[1].value / means[0].value));
    return gap > chance && gap > std::log(1.5);
}

BoutGap BoutGap::of(const Tracks& first, std::span<const Tracks> others, Progress& progress) {
    const std::optional<StateModel> model =
        StateModel::of(first, {}, RecordingFaults::ofPositions(first).jitter, {}, progress);
    if (!model || model->chain.states().size() < 2) return {};
    std::vector<std::vector<BehaviouralState>> theirs;
    for (const Tracks& other : others)
        if (States states = States::under(*model, other, {}); !states.all.empty())
            theirs.push_back(std::move(states.all));
    BoutGap gap;
    for (const BehaviouralState& state :
         theirs.empty() ? std::vector<BehaviouralState>() : States::under(*model, first, {}).all) {
        const auto meanOf = [&](double Estimate::* part) {
            return momentsOf(valuesOf(theirs, [&](const auto& one) { return one[gap.ofStates.size()].meanBout.*part; }))
                .mean;
        };
        const Estimate second{meanOf(&Estimate::value), meanOf(&Estimate::margin)};
        gap.ofStates.push_back({state.name, {state.meanBout, second}});
    }
    return gap;
}

std::string BoutGap::sentence(const std::array<std::string, 2>& sides, const Units& units) const {
    if (ofStates.empty()) return {};
    std::vector<std::string> parts;
    parts.reserve(ofStates.size());
    for (const auto& [state, means] : ofStates)
        parts.push_back(std::isnan(means[1].value) ? fmt::format("none of {} ends, or there are none", inQuotes(state))
                                                   : fmt::format("those of {} last {} against {}", inQuotes(state),
                                                                 durationInWords(means[1].value, units.time),
                                                                 durationInWords(means[0].value, units.time)));
    return fmt::format("The bouts {}. In the {} herd against the {} one, {}.",
                       differs() ? "differ" : "do not clearly differ", sides[1], sides[0], joined(parts, "; "));
}

} // namespace drover
