#include "analysis/stages/read_stage.h"
#include "analysis/study/further_columns.h"
#include "app/commands/command_run.h"
#include "core/base/text.h"
#include "core/tracks/tracks_csv.h"

namespace drover {

namespace {

Answer convert(const Call& call) {
    Study study = call.studyOfData();
    study.assign({{"analysis.write_samples", true}}); // which keeps the further columns
    if (!call.out.empty()) checkTarget(call.out, study);
    const auto recording = evaluated(call, study, readStage());
    if (!call.out.empty())
        call.host->watch(
            [&](Progress& progress) {
                writeTracks(recording->tracks, call.out, progress, furtherColumnsOf(*recording));
            },
            false);
    return {withWarnings(summaryOf(*recording), recording->warnings),
            {{"Rows", withCommas(recording->tracks.position.size())}},
            study,
            {{"tracks.csv", [recording](SafeFile& file, Progress& progress) {
                  appendTracks(recording->tracks, true, file, progress, furtherColumnsOf(*recording));
              }}}};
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
