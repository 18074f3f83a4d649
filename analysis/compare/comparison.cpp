#include "analysis/compare/comparison.h"

#include "analysis/compare/recording_faults.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

void requireComparable(const Recording& first, const Recording& second) {
    const Units& a = first.tracks.units;
    const Units& b = second.tracks.units;
    if (a != b)
        throw Error(fmt::format("{} counts in {} and {}, but {} in {} and {}. Give the scale (--scale) or the frame "
                                "rate (--fps), or simulate with --like, so that they share their units.",
                                first.name, a.lengthLabel(), a.time, second.name, b.lengthLabel(), b.time));
    for (const Recording* side : {&first, &second})
        if (side->tracks.frames.size() < 10 || side->tracks.herdAnimals() < 3)
            throw Error(fmt::format(
                "{}: {} of {} are too little to compare. At least 10 frames of 3 animals are needed.", side->name,
                counted(side->tracks.frames.size(), "frame"), counted(side->tracks.herdAnimals(), "animal")));
}

/// Neither of two real sets is the reference for the other, so no verdict may depend on their order.
bool arePeers(const Comparison& comparison) {
    return !comparison.sides[0].tracks().simulated && !comparison.sides[1].tracks().simulated;
}

/// The judge's windows and folds follow the set that it is given first, so peers are given in an order of their own.
Realism judgeBoth(const Comparison& comparison, Progress& progress) {
    const auto& [first, second] = comparison.sides;
    const std::array chosen{selectedPart(first.tracks(), first.analysis->rows.selection),
                            selectedPart(second.tracks(), second.analysis->rows.selection)};
    const auto judge = [&](const Tracks& reference, const Tracks& other) {
        const Folds folds = Folds::of(reference);
        return realismOf({reference, folds, folds.count, {&other, 1}}, progress); // they share their faults already
    };
    const auto rankOf = [](const Tracks& tracks) {
        return std::tuple(tracks.identifiedAnimals(), tracks.position.size(), tracks.position[0].x,
                          tracks.position.back().y);
    };
    Realism made = judge(chosen[0], chosen[1]);
    if (arePeers(comparison) && rankOf(chosen[1]) > rankOf(chosen[0])) {
        const Realism turnedRound = judge(chosen[1], chosen[0]);
        made.tests = turnedRound.tests;
        made.auc = turnedRound.auc;
    }
    if (first.analysis->law && second.analysis->law)
        made.law = LawGap::of(*first.analysis->law, first.analysis->rows.samples, {&*second.analysis->law, 1});
    made.law.ofOneRun = !first.tracks().simulated && second.tracks().simulated;
    made.forecast = Forecast::of(chosen[1], chosen[0], first.analysis->rows.estimator, progress);
    return made;
}

/// `recording` itself if it lacks none of the faults of `model`.
std::shared_ptr<const Recording> withFaultsOf(const Recording& model, std::shared_ptr<const Recording> recording,
                                              const char* which, Warnings& warnings) {
    if (!model.tracks.hasIdentities) return recording;
    const auto faults = RecordingFaults::of(model.tracks);
    std::optional<Tracks> faulty = withFaults(recording->tracks, faults);
    if (!faulty) return recording;
    const std::string described = faults.description(model.tracks.units);
    warnings.push_back(
        {"faults_added",
         fmt::format("So that tracking does not pass for behaviour, the {} set was given the faults of the other: a "
                     "frame every {} {}{}.",
                     which, rounded(faults.interval), model.tracks.units.time,
                     described.empty() ? "" : ", " + described),
         "compare.faults"});
    return std::make_shared<const Recording>(
        Recording{.tracks = std::move(*faulty), .name = recording->name, .format = recording->format});
}

MeasureComparison compareMeasure(MeasureComparison about, const std::array<Framed, 2>& measured,
                                 const std::array<Parts, 2>& parts, bool peers) {
    const std::array pools{Pool::of(measured[0].values), Pool::of(measured[1].values)};
    const double top = std::fmax(quantile(pools[0].values, 0.999), quantile(pools[1].values, 0.99));
    for (std::size_t side = 0; side < 2; ++side) {
        about.summaries[side] = summarise(pools[side].values);
        about.histograms[side] = histogramOf(pools[side].values, top);
    }
    about.distance = pools[0].distanceTo(pools[1]);
    about.yardstick = yardstickOf(measured[0], parts[0]);
    if (peers && pools[0].sd > 0) about.yardstick.high = permutationCriticalValue(measured, parts) / pools[0].sd;
    return about;
}

void compareMeasures(Comparison& result, Progress& progress) {
    const Tracks& first = result.sides[0].tracks();
    const std::array parts{Parts::of(first), Parts::of(result.sides[1].tracks())};
    const bool peers = arePeers(result);
    result.yardstickIs = parts[0].description();
    result.limitIs = peers ? fmt::format("they would if their {} were dealt out at random",
                                         parts[0].areTrials && parts[1].areTrials ? "trials" : "parts")
                           : std::string(parts[0].areTrials ? "real trials" : "parts of the recording") + " may";
    const auto ofBoth = [&](const auto& of) { return std::array{of(result.sides[0]), of(result.sides[1])}; };
    for (const MeasureEntry& measure : measureEntries()) {
        progress.advance(result.measures.size(), measureEntries().size());
        result.measures.push_back(compareMeasure(
            {measure.name, measure.label, measure.unit(first.units)}, ofBoth([&](const AnalysedRecording& side) {
                return pooledValues(measure, side.tracks(), side.analysis->rows, side.analysis->group.frames);
            }),
            parts, peers));
    }
    const double lag = std::max({first.units.timeInFrames() ? 4 : result.sides[0].analysis->rows.estimator.window,
                                 cadenceOf(first).interval, cadenceOf(result.sides[1].tracks()).interval});
    result.measures.push_back(compareMeasure(
        {"turning_rate", "Turning rate", "°/" + first.units.time},
        ofBoth([&](const AnalysedRecording& side) { return turningRates(side.tracks(), side.analysis->rows, lag); }),
        parts, peers));

    result.fiveMeasure = result.fiveMeasureYardstick = 0;
    for (const MeasureComparison& measure : result.measures) {
        if (std::isnan(measure.distance))
            result.warnings.push_back(
                {"no_distance",
                 fmt::format("The two cannot be compared in {}, as a set lacks it or it does not vary in the first.",
                             lowered(measure.label))});
        if (std::ranges::count(fiveMeasures, measure.name) == 0) continue;
        result.fiveMeasure += measure.distance / 5;
        result.fiveMeasureYardstick += measure.yardstick.median / 5;
    }

    const auto planesOf = [&](const auto& offsetsOf) {
        const auto offsets =
            ofBoth([&](const AnalysedRecording& side) { return offsetsOf(side.tracks(), *side.analysis); });
        const double cell = Plane::cellFor(offsets[offsets[0].empty() ? 1 : 0]);
        return std::array{Plane::of(offsets[0], cell), Plane::of(offsets[1], cell)};
    };
    result.neighbours = planesOf(neighbourOffsets);
    result.dogs = planesOf(dogOffsets);
    progress.begin("Finding the leaders");
    result.leadership = ofBoth(
        [&](const AnalysedRecording& side) { return leadershipOf(side.tracks(), side.analysis->rows, progress); });
}

} // namespace

Comparison measuredAlike(const std::shared_ptr<const Recording>& first, const std::shared_ptr<const Recording>& second,
                         const Settings& settings, Progress& progress) {
    requireComparable(*first, *second);
    Comparison result{.warnings = first->warnings};
    for (const Warning& warning : second->warnings)
        if (second != first && std::ranges::count(first->warnings, warning) == 0)
            result.warnings.emplace_back(warning).text.insert(0, second->name + ": ");
    Settings alike = settings;
    if (second->tracks.velocity.empty() && !first->tracks.velocity.empty() && first->tracks.hasIdentities) {
        alike["analysis.velocity"] = "positions";
        result.warnings.push_back(
            {"velocities_from_positions",
             fmt::format("Both sets' velocities come from positions, as {} has none of its own.", second->name)});
    }
    result.asRead[0] = analyseRecording(first, alike, progress);
    const Analysis& reference = *result.asRead[0].analysis;
    writeSettings(reference.rows.estimator, alike);
    alike["analysis.cell"] = reference.ground.cellSize;
    alike["analysis.herd_cell"] = reference.herd.cellSize;
    Settings ofSecond = second->tracks.trials == first->tracks.trials ? alike : withoutSelection(alike);
    if (!second->tracks.hasIdentities) ofSecond.erase("analysis.velocity");
    result.asRead[1] = analyseRecording(second, ofSecond, progress);

    result.sides = result.asRead;
    if (readSettings<CompareSettings>(settings).faults) {
        if (auto faulty = withFaultsOf(*first, second, "second", result.warnings); faulty != second)
            result.sides[1] = analyseRecording(std::move(faulty), ofSecond, progress);
        // What shakes in a simulation is its behaviour, and must not be given to the animals.
        if (auto faulty = second->tracks.simulated ? first : withFaultsOf(*second, first, "first", result.warnings);
            faulty != first)
            result.sides[0] = analyseRecording(std::move(faulty), alike, progress);
    }
    for (const AnalysedRecording& side : result.sides)
        if (side.analysis->rows.samples.empty())
            throw Error(fmt::format("{}: too little to compare. {}", side.recording->name, side.analysis->whyNoLaw));
    return result;
}

Comparison compare(const std::shared_ptr<const Recording>& first, const std::shared_ptr<const Recording>& second,
                   const Settings& settings, Progress& progress) {
    Comparison result = measuredAlike(first, second, settings, progress);
    progress.begin("Comparing");
    compareMeasures(result, progress);
    result.realism = judgeBoth(result, progress);
    return result;
}

std::vector<CellDifference> Comparison::differenceOf(MapFrame frame) const {
    const std::vector<MapCell>& others = sides[1].analysis->map(frame).cells;
    const auto placeOf = [](const MapCell& cell) { return std::pair(cell.centre.y, cell.centre.x); };
    std::vector<CellDifference> differences;
    for (const MapCell& cell : sides[0].analysis->map(frame).cells) {
        const auto other = std::ranges::lower_bound(others, placeOf(cell), {}, placeOf);
        if (cell.shown && other != others.end() && other->centre == cell.centre && other->shown)
            differences.push_back({cell.centre, other->spread - cell.spread});
    }
    return differences;
}

std::string Comparison::sentence(const Realism& judged) const {
    std::vector<std::string> near;
    std::vector<std::string> far;
    for (const MeasureComparison& m : measures) {
        if (std::isnan(m.distance + m.yardstick.high)) continue;
        (m.matches() ? near : far).push_back(lowered(m.label));
    }
    std::string text = judged.verdict();
    if (judged.movesAlike() && !judged.rejects() && far.empty()) return "The two sets match. " + text;
    if (!near.empty())
        text += fmt::format(" This much data shows no difference in {}, where the two differ no more than {}.",
                            joined(near), limitIs);
    return far.empty() ? text : text + fmt::format(" They differ in {}.", joined(far));
}

} // namespace drover
