#include "analysis/law/analysis.h"

#include "analysis/law/correlation_time.h"
#include "analysis/law/guards.h"
#include "analysis/measure/group_settings.h"
#include "analysis/measure/motion.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

#include <utility>

namespace drover {
namespace {

/// A judgement: below it, the herd's mean velocity is under half its animals', and is a poor reference.
constexpr double lowPolarization = 0.5;

void explainGaps(const Tracks& tracks, Analysis& analysis, const MapAndFitSettings& settings) {
    Warnings& warnings = analysis.warnings;
    const std::size_t samples = analysis.rows.samples.size();
    const bool noise = headingsAreNoise(tracks, analysis.rows);
    if (noise)
        warnings.push_back({"headings_are_noise",
                            "The headings are noise: the animals step back as often as forth, so they move less than "
                            "their positions shake. If they do travel, lengthen analysis.window. If they stand, only "
                            "their bodies' axes can give an orientation.",
                            "analysis.window"});
    if (samples == 0) analysis.whyNoLaw = analysis.whyNoCellLaw = analysis.rows.warnings.back().text;
    if (samples > 0 && !analysis.law) {
        warnings.push_back({"no_law",
                            fmt::format("There is no law: the {} do not fill two bins of {} samples at different "
                                        "densities, when they are spread over {} bins.",
                                        counted(samples, "sample"), settings.fewestSamples, settings.bins),
                            "analysis.bins"});
        analysis.whyNoLaw = warnings.back().text;
    }
    if (samples > 0 && !analysis.cellLaw) {
        warnings.push_back(
            {"no_cell_law",
             fmt::format("There is no fit by occupancy: it needs two cells of {} samples that differ in occupancy. "
                         "Try another cell size than {}.",
                         settings.fewestSamples, rounded(analysis.classicGround().cellSize)),
             "analysis.cell"});
        analysis.whyNoCellLaw = warnings.back().text;
    }
    for (const auto* fit : {&analysis.law, &analysis.cellLaw}) {
        const char* name = fit == &analysis.law ? "law" : "fit by occupancy";
        if (*fit && (*fit)->provisional())
            warnings.push_back(
                {"provisional", fmt::format("The {} is provisional: {}.", name, joined((*fit)->doubts, ". Also, "))});
        if (*fit && std::isnan((*fit)->r))
            warnings.push_back({"no_correlation", fmt::format("The {} has no r, as the spread does not vary.", name)});
    }

    std::vector<std::string> absent;
    for (std::size_t m = 0; m < measureEntries().size(); ++m) {
        const std::string& name = measureEntries()[m].name;
        const Summary& summary = analysis.group.summaries[m];
        if (summary.count == 0 && name == "dog_distance")
            warnings.push_back({"no_dog", "There is no dog distance, as no dog is with the herd."});
        else if (summary.count == 0)
            absent.push_back(name);
        if (name == "polarization" && !noise && analysis.hasWeakReference())
            warnings.push_back(
                {"low_polarization",
                 fmt::format("The median polarization is only {}. The herd may be milling or split, and its "
                             "mean velocity is then a weak reference. Try analysis.reference = neighbours.",
                             rounded(summary.median, 2)),
                 "analysis.reference"});
    }
    if (!absent.empty())
        warnings.push_back(
            {"measures_missing",
             fmt::format("These need moving animals or neighbours, and are left out: {}.", joined(absent))});
}

} // namespace

void MapAndFitSettings::describe(Schema<MapAndFitSettings>& s) {
    using M = MapAndFitSettings;
    s.add(&M::cell,
          {.key = "cell",
           .label = "Cell on the ground",
           .unit = units::dataLength,
           .range = {1e-9, 1e9},
           .meaning = Meaning::cellSize,
           .unset = "automatic",
           .help =
               "The side of a ground cell, in the data's unit. If not given, a round number that shows most samples."});
    s.add(&M::herdCell, {.key = "herd_cell",
                         .label = "Cell within the herd",
                         .unit = units::dataLength,
                         .range = {1e-9, 1e9},
                         .meaning = Meaning::cellSize,
                         .unset = "automatic",
                         .help = "The same, in the herd's frame."});
    s.add(&M::bins,
          {.key = "bins", .label = "Density bins", .range = {2, 200}, .help = "The law's bins of equal count."});
    s.add(&M::fewestSamples, {.key = "min_samples",
                              .label = "Fewest samples",
                              .range = {2, 1e6},
                              .help = "A cell or a bin with fewer samples is masked."});
    s.add(&M::form, {.key = "form",
                     .label = "Shape of the law",
                     .choices = lawFormNames,
                     .choiceLabels = lawFormLabels,
                     .help = "The form of the law that is saved and fed back. The verdict is always that of the "
                             "straight line (affine)."});
    s.add(
        &M::checks,
        {.key = "checks",
         .label = "Run the checks",
         .choices = {"by-size", "always", "never"},
         .choiceLabels = {"on a million rows at most", "on every row", "never"},
         .help =
             "Whether to test the law against chance and put it to the other checks. By size: on a sample if there are "
             "over a million observations. The guards, on which the verdict rests, always run."});
    s.add(&M::states, {.key = "states",
                       .label = "Number of states",
                       .range = {1, 6},
                       .unset = "automatic",
                       .help = "Look for so many behavioural states, even if the file has a column of them. If not "
                               "given, as many as held-out data supports."});
    s.add(&M::effect, {.key = "effect",
                       .label = "Effect to plan for",
                       .unit = units::degree,
                       .range = {0.01, 180},
                       .help = "Drover says how much recording would find a change in spread of this size, between the "
                               "loosest and the densest tenth of the samples."});
    s.add(&M::writeSamples,
          {.key = "write_samples",
           .label = "Write every sample",
           .help = "Also write samples.csv, with a row for each sample and the file's own further columns."});
}

bool Analysis::hasWeakReference() const {
    return !rows.samples.empty() && !rows.ofBodies() && rows.estimator.reference != Reference::neighbours &&
           group.summaryOf("polarization").median < lowPolarization;
}

Analysis analyse(const Tracks& tracks, const Settings& settings, Progress& progress, DetectorState detector) {
    const auto options = readSettings<MapAndFitSettings>(settings);
    const auto fewest = static_cast<std::size_t>(options.fewestSamples);

    progress.begin("Measuring");
    Analysis analysis{.rows = measureRows(tracks, readSettings<Estimator>(settings), progress,
                                          readSettings<SelectionSettings>(settings)),
                      .options = options};
    const Measurements& rows = analysis.rows;
    analysis.warnings = rows.warnings;
    for (const Parameter& parameter : parametersOf<SelectionSettings>())
        if (const auto given = settings.find(parameter.key); given != settings.end() && !rows.selection.isEverything())
            analysis.selected += fmt::format("{}{} {}", analysis.selected.empty() ? "" : "; ", lowered(parameter.label),
                                             plainText(given->second));
    progress.begin("Mapping and fitting");
    std::vector<FrameMeasures> frames;
    FitInput input{rows, analysis.units, 0, tracks.units.time, static_cast<std::size_t>(options.bins), fewest};
    const auto prepareFits = [&] {
        input.correlationTime = analysis.correlationTime =
            correlationTimeOf(tracks, rows.samples, progress).value_or(usualCorrelationTime(tracks.units));
        analysis.units = jackknifeUnits(tracks, rows.samples);
        input.doubts = true;
        input.medianSpeed = quantile(rows.samples, &Sample::speed, 0.5);
    };
    parallelDo({prepareFits, [&] { frames = measureFrames(tracks, rows, progress); }});
    progress.advance(0.2);
    // Gives the map that it began with, if it had to widen that one's cells.
    const auto mapIn = [&](MapFrame frame, std::optional<double> cell, CellMap& map) -> std::optional<CellMap> {
        const MapRequest request{frame, cell, fewest, analysis.correlationTime};
        map = makeMap(tracks, rows, frames, request, progress);
        auto wider = cell ? std::nullopt : widenedMap(map, tracks, rows, frames, request, progress);
        return wider ? std::optional(std::exchange(map, std::move(*wider))) : std::nullopt;
    };
    const auto mapAndFitCells = [&] {
        analysis.finerGround = mapIn(MapFrame::ground, options.cell, analysis.ground);
        analysis.cellLaw = fitCellLaw(input, analysis.classicGround());
    };
    // The first half and the second are about as much work.
    parallelDo({[&] { analysis.law = fitLocalLaw(input); },
                [&] { analysis.group = summariseFrames(tracks, rows, frames, progress); }, mapAndFitCells,
                [&] { mapIn(MapFrame::herd, options.herdCell, analysis.herd); }});
    if (analysis.law) analysis.forms = compareForms(*analysis.law);
    guardLaw(tracks, analysis, detector.isBuiltIn, progress);
    for (std::optional<Fit>* fit : {&analysis.law, &analysis.cellLaw})
        if (*fit && detector.isInDoubt)
            (*fit)->doubts.insert((*fit)->doubts.begin(), "what was found in the footage may not be the animals");
    explainGaps(tracks, analysis, options);
    return analysis;
}

DensityLaw lawFrom(const Fit& fit, const Analysis& analysis, const Recording& recording, std::optional<LawForm> form) {
    const Units& units = recording.tracks.units;
    const SpreadCurve curve = fit.kind == LawFit::local
                                  ? analysis.forms[static_cast<std::size_t>(form.value_or(analysis.options.form))].curve
                                  : SpreadCurve{fit.line};
    form = curve.bend.form;
    const auto ifKnown = [](const Estimate& slope, auto value) {
        return std::isnan(slope.value + slope.margin) ? std::nullopt : std::optional(value);
    };
    return {.intercept = curve.line.intercept,
            .slope = curve.line.slope,
            .form = *form,
            .shape =
                form == LawForm::power || form == LawForm::saturating ? std::optional(curve.bend.shape) : std::nullopt,
            .fit = fit.kind,
            .densityRange = fit.densityRange(),
            .medianDensity = fit.medianDensity > 0 ? std::optional(fit.medianDensity) : std::nullopt,
            .correlationTime = analysis.correlationTime,
            .lengthUnit = units.length,
            .timeUnit = units.time,
            .slopeInterval = form == LawForm::affine ? fit.slopeInterval : std::nullopt,
            .verdict = fit.verdict ? std::optional(nameOf(*fit.verdict)) : std::nullopt,
            .provisional = fit.provisional(),
            .beyondBodies = ifKnown(fit.beyondBodies, fit.beyondBodies.value),
            .beyondBodiesInterval = ifKnown(fit.beyondBodies, fit.beyondBodies.interval()),
            .withoutDetectorError = ifKnown(fit.withoutDetectorError, fit.withoutDetectorError.value),
            .source = recording.title(),
            .measuredWith = analysis.rows.estimator};
}

AnalysedRecording analyseRecording(std::shared_ptr<const Recording> recording, const Settings& settings,
                                   Progress& progress) {
    const bool areDetected = std::ranges::any_of(
        recording->members(), [](const Recording* one) { return one->footage && one->footage->showsSheep; });
    auto analysis = std::make_shared<const Analysis>(
        analyse(recording->tracks, settings, progress, {areDetected, recording->doubt() != nullptr}));
    return {std::move(recording), std::move(analysis)};
}

Settings withoutSelection(Settings settings) {
    for (const Parameter& parameter : parametersOf<SelectionSettings, GroupSettings>()) settings.erase(parameter.key);
    return settings;
}

} // namespace drover
