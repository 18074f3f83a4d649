#include "app/console.h"
#include "app/steps.h"
#include "core/base/text.h"
#include "core/tracks/tracks_csv.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void convert(const Call& call) {
    const Study study = call.studyOfData();
    protectData(study, call.out);
    const std::shared_ptr<const Recording> recording = readStep(study);
    {
        ConsoleProgress progress;
        writeTracks(recording->tracks, call.out, progress);
    }
    report(call, summaryOf(*recording), {{"Rows", withCommas(recording->tracks.position.size())}});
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
