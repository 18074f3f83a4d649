#include "analysis/stages/read_stage.h"
#include "app/commands/command_run.h"
#include "core/base/text.h"
#include "core/tracks/tracks_csv.h"

namespace drover {

namespace {

Answer convert(const Call& call) {
    const Study study = call.studyOfData();
    if (!call.out.empty()) checkTarget(call.out, study);
    const auto recording = evaluated(call, study, readStage());
    if (!call.out.empty())
        call.host->watch([&](Progress& progress) { writeTracks(recording->tracks, call.out, progress); }, false);
    return {withWarnings(summaryOf(*recording), recording->warnings),
            {{"Rows", withCommas(recording->tracks.position.size())}},
            study,
            {tracksFile(recording)}};
}

} // namespace

Command convertCommand() {
    return {.name = "convert",
            .summary = "Write a recording as Drover's own tracks table.",
            .example = "drover convert raw.txt --columns frame=1,id=2,x=3,y=4 --fps 25 --out tracks.csv",
            .argument = "DATA",
            .argumentHelp = dataHelp,
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .output = Output::file,
            .readsData = true,
            .run = convert};
}

} // namespace drover
