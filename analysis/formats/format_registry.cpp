#include "analysis/formats/format_registry.h"

#include "analysis/formats/arrays.h"
#include "analysis/formats/cvat.h"
#include "analysis/formats/deeplabcut.h"
#include "analysis/formats/fasttrack.h"
#include "analysis/formats/gpx.h"
#include "analysis/formats/idtrackerai.h"
#include "analysis/formats/jadhav_archive.h"
#include "analysis/formats/mot.h"
#include "analysis/formats/movebank.h"
#include "analysis/formats/petrack.h"
#include "analysis/formats/sleap.h"
#include "analysis/formats/tables.h"
#include "analysis/formats/trackmate.h"
#include "analysis/formats/trackr.h"
#include "analysis/formats/trex.h"
#include "analysis/formats/ultralytics.h"
#include "analysis/read/columns.h"
#include "core/base/registry.h"

#include <algorithm>

namespace drover {

const std::vector<FormatEntry>& formats() {
    static const std::vector<FormatEntry> all{
        gpxFormat(),       cvatFormat(),        deepLabCutFormat(), sleapFormat(),         idtrackeraiFormat(),
        trexFormat(),      trackMateFormat(),   trackrFormat(),     fastTrackFormat(),     movebankFormat(),
        peTrackFormat(),   ultralyticsFormat(), motFormat(),        jadhavArchiveFormat(), arraysFormat(),
        wideTableFormat(), longTableFormat(),
    };
    return all;
}

const FormatEntry& formatOf(const Source& source, const ImportSettings& settings) {
    for (const FormatEntry& format : formats())
        if (lowered(format.name) == lowered(trimmed(settings.format))) return format;
    if (!settings.format.empty()) return entryNamed(formats(), settings.format, "format");
    // Whoever names the column for x has a long table in mind.
    const bool namesX = choosesX(settings.columns);
    const FormatEntry& found =
        *std::ranges::find_if(formats(), [&](const FormatEntry& format) { return format.recognises(source); });
    return namesX && (found.name == "wide table" || found.name == "MOTChallenge" || found.name == "Ultralytics")
               ? formats().back()
               : found;
}

} // namespace drover
