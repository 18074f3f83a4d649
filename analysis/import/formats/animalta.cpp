#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/table_reader.h"
#include "analysis/import/tables/wide_table.h"

namespace drover {

namespace {

/// As it is written when the number of animals varies.
bool hasArenaColumn(const Source& source) {
    return hasHeadings(source.text(), {"frame", "time", "arena", "ind", "x", "y"});
}

bool isAnimalTa(const Source& source) {
    TextRows rows(source.text());
    return hasArenaColumn(source) || (rows.next() && parseHeading(rows.cell(2)).name.starts_with("xarena"));
}

Recording readAnimalTa(const Source& source, const ImportSettings& settings, Progress& progress) {
    Recording recording = hasArenaColumn(source)
                              ? readLongTable(source.text(), {.columns = "trial=arena"}, settings, progress)
                              : readWideTable(source.text(), false, settings, progress);
    if (recording.tracks.units.length == unknownLengthUnit) recording.tracks.units.length = "px";
    recording.conventions.yDown = true;
    return recording;
}

} // namespace

FormatEntry animalTaFormat() {
    return {.name = "AnimalTA",
            .summary = "A file of coordinates. Each arena is a trial.",
            .recognises = isAnimalTa,
            .read = readAnimalTa,
            .extensions = {".csv"},
            .yieldsToNamedColumns = true};
}

} // namespace drover
