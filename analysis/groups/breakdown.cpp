#include "analysis/groups/breakdown.h"

#include "analysis/compare/recording_faults.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <set>

namespace drover {
namespace {

/// A frame that two stretches cover belongs to the later in the list.
Grouping groupingByStretch(const Breakdown& made, std::span<const std::uint32_t> trialOfFrame, Progress& progress) {
    constexpr std::size_t fewestTrials = 3;
    constexpr std::uint32_t blocks = 5;
    const Tracks& tracks = made.data.tracks();
    std::vector<std::string> names;
    std::vector<std::uint32_t> ofFrame(tracks.frames.size(), Grouping::none);
    for (const Stretch& stretch : made.marked) {
        const auto group = static_cast<std::uint32_t>(std::ranges::find(names, stretch.name) - names.begin());
        if (group == names.size()) names.push_back(stretch.name);
        for (std::size_t f = 0; f < ofFrame.size(); ++f)
            if (stretch.covers(tracks, tracks.frames[f])) ofFrame[f] = group;
    }
    std::vector<std::set<std::uint32_t>> trials(names.size());
    for (std::size_t f = 0; f < ofFrame.size(); ++f)
        if (ofFrame[f] != Grouping::none && made.data.analysis->rows.selection.hasFrame(f))
            trials[ofFrame[f]].insert(trialOfFrame[f]);
    const bool byTrials = std::ranges::all_of(trials, [](const auto& some) { return some.size() >= fewestTrials; });
    const std::vector<std::uint32_t> inBlocks = blocksOfEach(ofFrame, blocks);
    Grouping grouping = Grouping::of(made.data, names, ofFrame, byTrials ? trialOfFrame : inBlocks, progress);
    if (!byTrials) grouping.timeUnits = "fifths of each one's time";
    return grouping;
}

} // namespace

Breakdown breakDown(const AnalysedRecording& data, const GroupSettings& settings, Progress& progress) {
    constexpr std::uint32_t blocksInATrial = 10;
    progress.begin("Measuring each trial");
    const Tracks& tracks = data.tracks();
    Breakdown made{data, conditionsOf(tracks, settings.conditions), stretchesIn(tracks, settings.stretches)};
    std::vector<std::uint32_t> trialOfFrame;
    std::vector<std::uint32_t> conditionOfFrame;
    for (const Frame& frame : tracks.frames) {
        const auto found = made.conditionOfTrial.ofTrial.find(
            tracks.trials[trialOfFrame.emplace_back(tracks.clips[frame.clip].trial)]);
        conditionOfFrame.push_back(found != made.conditionOfTrial.ofTrial.end() ? found->second : Grouping::none);
    }
    made.trials = Grouping::of(data, tracks.trials, trialOfFrame, blocksOfEach(trialOfFrame, blocksInATrial), progress);
    made.trials.timeUnits = "tenths of each one's time";
    made.conditions = Grouping::of(data, made.conditionOfTrial.labels, conditionOfFrame, trialOfFrame, progress);
    made.stretches = groupingByStretch(made, trialOfFrame, progress);
    const Selection& selection = data.analysis->rows.selection;
    const auto findStates = [&] {
        made.states = States::of(*data.recording, selection, RecordingFaults::ofPositions(tracks).jitter,
                                 data.analysis->options.states, progress);
        parallelDo({[&] { made.starts = Starts::of(tracks, selection, made.states); },
                    [&] { made.byState = Grouping::of(data, made.states); }});
    };
    progress.begin("Measuring each animal, and finding the states");
    parallelDo({findStates, [&] { made.animals = profilesOf(data, progress); }});
    return made;
}

std::string Breakdown::trialsSentence() const {
    Range intercepts = Range::none();
    std::size_t fitted = 0;
    std::size_t falling = 0;
    for (const Group& trial : trials.groups) {
        if (!trial.law) continue;
        intercepts.include(trial.law->line.intercept);
        ++fitted;
        falling += trial.law->line.slope < 0 ? 1 : 0;
    }
    if (fitted < 2) return {};
    const bool mostFall = 2 * falling >= fitted;
    return fmt::format(
        "The fitted line {} with density in {} of the {}. At density 0, the lines lie between {:.0f}° and {:.0f}°.",
        mostFall ? "falls" : "climbs", mostFall ? falling : fitted - falling, counted(fitted, "trial"), intercepts.low,
        intercepts.high);
}

std::string Breakdown::sentenceOn(const Grouping& grouping) const {
    constexpr std::size_t mostNamed = 8;
    if (grouping.groups.size() < 2) return {};
    const std::vector<Quantity> quantities = quantitiesIn(data.units());
    std::vector<std::string> clear;
    std::size_t tested = 0;
    for (const Difference& one : grouping.differences()) {
        tested += std::isnan(one.estimate.margin) ? 0 : 1;
        if (!one.isClear()) continue;
        const Quantity& quantity = quantities[one.quantity];
        clear.push_back(
            fmt::format("{} is {} in {} than in {}, by {}", lowered(withUnit(quantity.label, quantity.unit)),
                        one.estimate.value > 0 ? "higher" : "lower", inQuotes(grouping.groups[one.second].name),
                        inQuotes(grouping.groups[one.first].name),
                        Estimate{std::abs(one.estimate.value), one.estimate.margin}.text(2)));
    }
    if (tested == 0)
        return "The differences have no intervals, as that needs at least two trials with samples in each group.";
    std::string method =
        fmt::format(" Each interval is a 95 % one by itself, with {} as the units{}.", grouping.unitsInWords(),
                    grouping.hasTrialsAsUnits() ? "" : ", so it speaks only of these very moments");
    if (const std::size_t loose = trials.groups.size() - conditionOfTrial.ofTrial.size();
        &grouping == &conditions && loose > 0)
        method += fmt::format(" The comparison leaves out {} with no condition.", counted(loose, "trial"));
    if (clear.empty())
        return fmt::format("None of the {} is clear, when their number is allowed for.",
                           counted(tested, "difference")) +
               method;
    return fmt::format("{} of the {} {} clear, even when their number is allowed for: {}{}.", clear.size(),
                       counted(tested, "difference"), clear.size() == 1 ? "is" : "are",
                       joined(std::span(clear).first(std::min(clear.size(), mostNamed)), "; "),
                       clear.size() > mostNamed ? "; and more" : "") +
           method;
}

} // namespace drover
