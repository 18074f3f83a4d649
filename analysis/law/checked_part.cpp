#include "analysis/law/checked_part.h"

#include "core/base/random.h"

namespace drover {

CheckedPart::CheckedPart(const Tracks& tracks, const Analysis& analysis, Progress& progress)
    : tracks_(tracks), analysis_(analysis) {
    constexpr std::size_t sampled = 300'000;     // observations; it trades time against the width of the intervals
    constexpr std::size_t windowsInAStretch = 4; // at least, as each stretch loses one window of velocities at its ends
    constexpr std::size_t stretchesWanted = 20;  // two for each block of the jackknife
    const Measurements& rows = analysis.rows;
    if (analysis.options.checks == Checks::always || tracks.herdObservations() <= mostCheckedWhole) return;
    // One stretch in every few is drawn, and each is long enough for several velocities.
    const std::size_t every = (tracks.herdObservations() - rows.notSampled.notSelected) / sampled + 1;
    const auto window = static_cast<std::size_t>(2 * halfWindow(tracks, rows.estimator) / cadenceOf(tracks).stride);
    std::vector<std::size_t> ranks(tracks.frames.size());
    std::size_t selected = 0;
    for (std::size_t f = 0; f < ranks.size(); ++f) ranks[f] = rows.selection.hasFrame(f) ? selected++ : 0;
    const std::size_t stretch = std::max(windowsInAStretch * window, selected / every / stretchesWanted);
    const auto isDrawn = [&](std::size_t f) {
        const std::size_t round = ranks[f] / stretch / every;
        const std::size_t choices = std::clamp<std::size_t>(selected / stretch - round * every, 1, every);
        return rows.selection.hasFrame(f) &&
               ranks[f] / stretch % every == Random(1, round, 0, Purpose::analysis).below(choices);
    };
    auto& [part, own] = sample_.emplace(framesWhere(tracks, isDrawn), Analysis{.options = analysis.options});
    own.rows = measureRows(part, rows.estimator, progress);
    own.rows.selection = rows.selection.inAllFrames();
    if (!own.rows.selection.isEverything()) takeSamples(part, own.rows, progress);
    own.units = jackknifeUnits(part, own.rows.samples);
    own.law = fitLocalLaw({.rows = own.rows,
                           .units = own.units,
                           .bins = static_cast<std::size_t>(own.options.bins),
                           .fewestSamples = static_cast<std::size_t>(own.options.fewestSamples)});
}

} // namespace drover
