#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/wide_table.h"

namespace drover {

FormatEntry wideTableFormat() {
    return {.name = "wide table",
            .summary = "One row a frame: x1, y1, x2, y2, … or name_x, name_y.",
            .recognises = [](const Source& source) { return hasWideHeader(source.text()); },
            .read = [](const Source& source, const ImportSettings& settings,
                       Progress& progress) { return readWideTable(source.text(), false, settings, progress); },
            .extensions = {".csv", ".tsv", ".txt", ".dat", ".gz", ".xlsx"},
            .yieldsToNamedColumns = true};
}

/// It takes any text that no other format knows.
FormatEntry longTableFormat() {
    return {.name = "long table",
            .summary =
                "One row an observation, with x and y or lon and lat, and a time or a frame. Text, gzip or xlsx.",
            .recognises = [](const Source& /*source*/) { return true; },
            .read = [](const Source& source, const ImportSettings& settings,
                       Progress& progress) { return readLongTable(source.text(), {}, settings, progress); },
            .extensions = {".csv", ".tsv", ".txt", ".dat", ".gz", ".xlsx"},
            .folderSigns = {{"summary.json", "tracks.csv"}}};
}

} // namespace drover
