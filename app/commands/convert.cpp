#include "analysis/maps/gis_files.h"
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
    const std::filesystem::path target = call.out;
    const bool forAGis = lowered(target.extension().string()) == ".geojson";
    OutputFile table{"tracks.csv", [recording](SafeFile& file, Progress& progress) {
                         appendTracks(recording->tracks, true, file, progress, furtherColumnsOf(*recording));
                     }};
    const auto write = [&](Progress& progress) {
        forAGis ? writeTracksAsGeoJson(recording->tracks, target, progress)
                : writeTracks(recording->tracks, target, progress, furtherColumnsOf(*recording));
    };
    if (!target.empty()) call.host->watch(write, false);
    if (std::error_code absent; !forAGis && is_regular_file(target, absent)) table = writtenFile(table.name, target);
    return {withWarnings(summaryOf(*recording), recording->warnings),
            {{"Rows", withCommas(recording->tracks.position.size())}},
            study,
            {table}};
}

} // namespace

Command convertCommand() {
    return {.name = "convert",
            .summary = "Write a recording as Drover's own tracks table, or as GeoJSON if --out ends in .geojson.",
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
