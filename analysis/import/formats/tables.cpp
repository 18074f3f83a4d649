#include "analysis/import/formats/tables.h"

#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/wide_table.h"

namespace drover {

FormatEntry wideTableFormat() {
    return {"wide table", "One row a frame: x1, y1, x2, y2, … or name_x, name_y.",
            [](const Source& source) { return hasWideHeader(source.text()); },
            [](const Source& source, const ImportSettings& settings, Progress& progress) {
                return readWideTable(source.text(), false, settings, progress);
            }};
}

FormatEntry longTableFormat() {
    return {"long table",
            "One row an observation, with x and y or lon and lat, and a time or a frame. Text, gzip or xlsx.",
            [](const Source& /*source*/) { return true; },
            [](const Source& source, const ImportSettings& settings, Progress& progress) {
                return readLongTable(source.text(), {}, settings, progress);
            }};
}

} // namespace drover
