#include "analysis/import/formats/format_registry.h"

#include "analysis/import/formats/arrays.h"
#include "analysis/import/formats/json_labels.h"
#include "analysis/import/formats/ultralytics.h"
#include "analysis/import/tables/columns.h"
#include "core/base/registry.h"

#include <algorithm>

namespace drover {

const std::vector<FormatEntry>& formats() {
    static const std::vector<FormatEntry> all{
        labelStudioFormat(),   labelMeFormat(),     gpxFormat(),        cvatFormat(),        nmeaFormat(),
        viaFormat(),           movementFormat(),    ethoVisionFormat(), animalTaFormat(),    deepLabCutFormat(),
        sleapFormat(),         idtrackeraiFormat(), trexFormat(),       trackMateFormat(),   trackrFormat(),
        fastTrackFormat(),     movebankFormat(),    peTrackFormat(),    ultralyticsFormat(), motFormat(),
        jadhavArchiveFormat(), arraysFormat(),      listsFormat(),      wideTableFormat(),   longTableFormat(),
    };
    return all;
}

const FormatEntry& formatOf(const Source& source, const ImportSettings& settings) {
    for (const FormatEntry& format : formats())
        if (lowered(format.name) == lowered(trimmed(settings.format))) return format;
    if (!settings.format.empty()) return entryNamed(formats(), settings.format, "format");

    refuseOtherJson(source);
    const FormatEntry& found =
        *std::ranges::find_if(formats(), [&](const FormatEntry& format) { return format.recognises(source); });
    return found.yieldsToNamedColumns && choosesAPosition(settings.columns) ? formats().back() : found;
}

const std::set<std::string>& dataExtensions() {
    static const std::set<std::string> all = [] {
        std::set<std::string> extensions;
        for (const FormatEntry& format : formats())
            extensions.insert(format.extensions.begin(), format.extensions.end());
        return extensions;
    }();
    return all;
}

} // namespace drover
