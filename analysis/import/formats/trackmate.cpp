#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/text.h"

namespace drover {

namespace {

/// Under the keys there may be three more rows: names, short names and units.
Recording readTrackMate(const Source& source, const ImportSettings& settings, Progress& progress) {
    TextRows rows(source.text());
    std::optional<std::vector<Heading>> headings = seekHeadings(rows, {"trackid", "positionx", "frame"});
    if (!headings) throw Error("there is no header with TRACK_ID, POSITION_X and FRAME.");
    TextRows ahead = rows;
    for (int extra = 0; extra < 3 && ahead.next() && !isData(ahead.cells()); ++extra) {
        rows = ahead;
        for (std::size_t column = 0; column < headings->size(); ++column)
            if (rows.cell(column).starts_with('(')) (*headings)[column].unit = trimmedBrackets(rows.cell(column));
    }
    if (const std::size_t quality = indexOf(*headings, "quality"); quality != absentColumn)
        (*headings)[quality].name = "confidence";
    if (const std::size_t label = indexOf(*headings, "label"); label != absentColumn)
        (*headings)[label].name.clear(); // of the spot, not a class
    const std::size_t time = indexOf(*headings, "positiont");
    const bool timed = time != absentColumn && secondsIn((*headings)[time].unit);
    return readLongTable(rows, *headings,
                         {.columns = timed ? "id=TRACK_ID,t=POSITION_T" : "id=TRACK_ID", .yDown = true}, settings,
                         progress);
}

} // namespace

FormatEntry trackMateFormat() {
    return {.name = "TrackMate",
            .summary = "The table of spots, with one or four header rows.",
            .recognises =
                [](const Source& source) {
                    return hasHeadings(source.text(), {"id", "trackid", "positionx", "positiony", "frame"});
                },
            .read = readTrackMate,
            .extensions = {".csv"}};
}

} // namespace drover
