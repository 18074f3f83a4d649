#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"

namespace drover {

FormatEntry fastTrackFormat() {
    return {.name = "FastTrack",
            .summary = "tracking.txt; the position is the body's centre.",
            .recognises =
                [](const Source& source) { return hasHeadings(source.text(), {"xbody", "ybody", "imagenumber"}); },
            .read =
                [](const Source& source, const ImportSettings& settings, Progress& progress) {
                    return readLongTable(source.text(), {.unit = "px", .yDown = true}, settings, progress);
                },
            .extensions = {".txt"}};
}

} // namespace drover
