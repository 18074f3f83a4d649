#include "analysis/import/formats/movebank.h"

#include "analysis/import/tables/long_table.h"

namespace drover {

namespace {

Recording readMovebank(const Source& source, const ImportSettings& settings, Progress& progress) {
    Dialect dialect{.columns = "lon=location-long,lat=location-lat,t=timestamp",
                    .filter = Dialect::Filter{"visible", false, "a mark as not visible"}};
    if (hasHeadings(source.text(), {"individuallocalidentifier"}))
        dialect.columns += ",id=individual-local-identifier";
    else if (hasHeadings(source.text(), {"taglocalidentifier"}))
        dialect.columns += ",id=tag-local-identifier";
    return readLongTable(source.text(), dialect, settings, progress);
}

} // namespace

FormatEntry movebankFormat() {
    return {.name = "Movebank",
            .summary = "A Movebank export; fixes that are not visible are left out.",
            .recognises =
                [](const Source& source) {
                    return hasHeadings(source.text(), {"locationlong", "locationlat", "timestamp"});
                },
            .read = readMovebank,
            .extensions = {".csv"}};
}

} // namespace drover
