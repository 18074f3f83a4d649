#include "app/command.h"
#include "app/console.h"
#include "app/steps.h"
#include "core/base/text.h"
#include "ui/field/clip_export.h"
#include "ui/figures/figure_export.h"

#include <nlohmann/json.hpp>

namespace drover {

namespace {

Analysed analysedOf(const Study& study) {
    const std::shared_ptr<const Recording> recording = readStep(study);
    ConsoleProgress progress;
    return {recording, std::make_shared<const Analysis>(analyse(recording->tracks, study.settings, progress))};
}

void render(const Call& call) {
    if (lowered(std::filesystem::path(call.out).extension().string()) != ".mp4")
        throw UsageError("--out must end in .mp4.");
    if (!call.over.empty() && !call.beside.empty()) throw UsageError("Give --over or --beside, not both.");
    Study study = call.studyOfData();
    // Footage that is drawn over its own tracking needs no second pass.
    if (!call.over.empty() && study.footage() != call.over) study.assign({{"video.file", call.over, {}}});
    Study other = study;
    other.data = {call.beside.begin(), call.beside.end()};
    for (const Study* read : {&study, &other}) protectData(*read, call.out);
    FieldClip clip{.sides = {analysedOf(study)}, .options = {.trails = true}};
    if (!other.data.empty()) clip.sides.push_back(analysedOf(other));
    withoutDisplay([&] {
        ConsoleProgress progress;
        call.over.empty() ? exportFieldClip(clip, call.out, progress)
                          : exportOverlayClip(clip.sides[0], false, call.out, progress);
    });
    report(call, summaryOf(*clip.sides[0].recording), {{"Wrote", call.out}});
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
            .renders = true,
            .run = render};
}

} // namespace drover
