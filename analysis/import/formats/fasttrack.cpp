#include "analysis/import/formats/fasttrack.h"

#include "analysis/import/tables/long_table.h"

namespace drover {

FormatEntry fastTrackFormat() {
    return {"FastTrack", "tracking.txt; the position is the body's centre.",
            [](const Source& source) { return hasHeadings(source.text(), {"xbody", "ybody", "imagenumber"}); },
            [](const Source& source, const ImportSettings& settings, Progress& progress) {
                return readLongTable(source.text(), {.unit = "px", .yDown = true}, settings, progress);
            }};
}

} // namespace drover
