#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"

namespace drover {

namespace {

bool isTrackr(const Source& source) {
    return hasHeadings(source.text(), {"id", "x", "y", "frame", "track", "size"}) ||
           hasHeadings(source.text(), {"x", "y", "frame", "track", "ignore"}) ||
           hasHeadings(source.text(), {"x", "y", "frame", "track", "width", "height", "angle", "n"}) ||
           hasHeadings(source.text(), {"x", "y", "frame", "trackfixed"});
}

/// Its own `id` numbers the detections.
Recording readTrackr(const Source& source, const ImportSettings& settings, Progress& progress) {
    const Dialect dialect{.columns = hasHeadings(source.text(), {"trackfixed"}) ? "id=track_fixed" : "id=track",
                          .unit = "px",
                          .filters = {{"ignore", Dialect::Filter::yes, "a mark to ignore them"}}};
    return readLongTable(source.text(), dialect, settings, progress);
}

} // namespace

FormatEntry trackrFormat() {
    return {.name = "trackR",
            .summary = "The animal is track_fixed, else track; rows marked ignore are left out.",
            .recognises = isTrackr,
            .read = readTrackr,
            .extensions = {".csv"}};
}

} // namespace drover
