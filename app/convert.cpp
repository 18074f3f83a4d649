#include "analysis/stages/read_stage.h"
#include "app/command_run.h"
#include "core/base/text.h"
#include "core/tracks/tracks_csv.h"

namespace drover {

namespace {

void convert(const Call& call) {
    const Study study = call.studyOfData();
    checkTarget(call.out, study);
    const auto recording = evaluated(study, readStage());
    withProgress([&](Progress& progress) { writeTracks(recording->tracks, call.out, progress); });
    report(call, withWarnings(summaryOf(*recording), recording->warnings),
           {{"Rows", withCommas(recording->tracks.position.size())}});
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
