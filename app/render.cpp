#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/read_stage.h"
#include "app/command_line.h"
#include "app/commands/command_run.h"
#include "core/base/text.h"
#include "ui/field/clip_export.h"
#include "ui/figures/figure_export.h"

#include <nlohmann/json.hpp>

namespace drover {

namespace {

Answer render(const Call& call) {
    const std::string over = call.option("--over").value_or("");
    const std::vector<std::string> beside = call.every("--beside");
    if (lowered(std::filesystem::path(call.out).extension().string()) != ".mp4")
        throw UsageError("--out must end in .mp4.");
    if (!over.empty() && !beside.empty()) throw UsageError("Give --over or --beside, not both.");
    const auto speed =
        std::get<double>(checked({.key = "--speed", .range = {0.01, 1e4}}, call.option("--speed").value_or("1")));
    if (!over.empty() && call.option("--speed")) throw UsageError("--speed does not go with --over.");
    Study study;
    call.open(study, call.arguments, beside);
    if (!over.empty() && study.recordings.size() > 1) throw UsageError("--over takes one recording.");
    // Footage that is drawn over its own tracking needs no second pass.
    if (!over.empty() && study.recordings[0].footage() != Files{over}) study.assign({{"video.file", over, {}}});
    checkTarget(call.out, study);
    FieldClip clip{.sides = {*evaluated(call, study, analysisStage())},
                   .options = {.trails = true},
                   .speed = speed,
                   .marks = readSettings<FigureSettings>(study.settings).marks};
    if (!beside.empty()) clip.sides.push_back(*evaluated(call, study, analysisStageOf(readOtherStage())));
    const auto draw = [&](Progress& progress) {
        over.empty() ? exportFieldClip(clip, call.out, progress)
                     : exportOverlayClip(clip.sides[0], clip.sides[0].tracks().clips[0], false, call.out, progress);
    };
    withoutDisplay([&] { call.host->watch(draw, false); });
    return {withWarnings(summaryOf(*clip.sides[0].recording), clip.sides[0].recording->warnings)};
}

} // namespace

Command renderCommand() {
    return {.name = "render",
            .summary = "Write a clip of a recording: alone, beside another, or over its footage.",
            .example = "drover render drives.csv --beside sim/tracks.csv --out both.mp4",
            .argument = "DATA",
            .argumentHelp = dataHelp,
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .output = Output::file,
            .readsData = true,
            .options = {{"--beside", "DATA", "Another recording, shown on the same clock and scale.", true},
                        {"--speed", "N",
                         "How many times faster than life; 1 if not given, or what keeps within ten minutes."},
                        {"--over", "VIDEO", "The footage that the tracks were made from, in whose pixels they are."}},
            .run = render};
}

} // namespace drover
