#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"

namespace drover {

namespace {

Recording readMovebank(const Source& source, const ImportSettings& settings, Progress& progress) {
    Dialect dialect{
        .columns = "lon=location-long,lat=location-lat,t=timestamp",
        .filters = {{"visible", Dialect::Filter::no, "a mark as not visible"},
                    {"individuallocalidentifier", Dialect::Filter::blank, "a tag that was not on an animal"}}};
    // Where there is a column "visible", it sums up these and their exceptions.
    if (!hasHeadings(source.text(), {"visible"}))
        for (const char* name : {"manuallymarkedoutlier", "algorithmmarkedoutlier", "importmarkedoutlier"})
            dialect.filters.push_back({name, Dialect::Filter::yes, "a mark as an outlier"});
    if (hasHeadings(source.text(), {"individuallocalidentifier"}))
        dialect.columns += ",id=individual-local-identifier";
    else if (hasHeadings(source.text(), {"taglocalidentifier"}))
        dialect.columns += ",id=tag-local-identifier";
    return readLongTable(source.text(), dialect, settings, progress);
}

} // namespace

FormatEntry movebankFormat() {
    return {.name = "Movebank",
            .summary = "A Movebank export; outliers and the fixes of tags on no animal are left out.",
            .recognises =
                [](const Source& source) {
                    return hasHeadings(source.text(), {"locationlong", "locationlat", "timestamp"});
                },
            .read = readMovebank,
            .extensions = {".csv"}};
}

} // namespace drover
