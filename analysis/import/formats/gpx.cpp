#include "analysis/import/formats/gpx.h"

#include "analysis/import/containers/xml.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/timestamp.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>

namespace drover {

namespace {

Recording readGpx(const Source& source, const ImportSettings& settings, Progress& progress) {
    const XmlFile file{std::string(source.text())};
    const Calendar calendar(settings);
    const std::vector<pugi::xml_node> tracks = childrenOf(file.root(), "trk");
    if (tracks.empty()) throw Error("it has no track (<trk>); waypoints and routes are not read.");
    Collector collector(settings, false, true);
    Recording& recording = collector.recording();
    recording.conventions.geographic = recording.conventions.calendarTime = true;
    recording.timeSource = "the times of the fixes";
    std::map<std::string, int> uses;
    std::size_t empty = 0;
    for (const pugi::xml_node track : tracks) {
        std::string id(trimmed(childOf(track, "name").text().get()));
        if (const int use = ++uses[id]; use > 1 || id.empty()) id += fmt::format("{}{}", id.empty() ? "" : " ", use);
        const std::size_t before = collector.size();
        for (const pugi::xml_node segment : childrenOf(track, "trkseg")) {
            progress.check();
            for (const pugi::xml_node point : childrenOf(segment, "trkpt")) {
                const auto degrees = [&](const char* name) {
                    return parseNumber(trimmed(point.attribute(name).value())).value_or(missing);
                };
                const std::optional<Stamp> stamp = parseStamp(trimmed(childOf(point, "time").text().get()));
                collector.add({.at = {.time = stamp && stamp->yearFirst ? calendar.seconds(*stamp) : missing,
                                      .position = {degrees("lon"), degrees("lat")}},
                               .id = id,
                               .line = file.lineOf(point)});
            }
        }
        empty += collector.size() == before ? 1 : 0;
    }
    recording.understood.push_back(fmt::format("{}, each an animal{}", counted(tracks.size(), "track"),
                                               empty > 0 ? fmt::format("; {} without points", empty) : ""));
    return std::move(collector).finish("m");
}

} // namespace

FormatEntry gpxFormat() {
    return {.name = "GPX",
            .summary = "One track, or one file, an animal.",
            .recognises = [](const Source& source) { return isXmlOf(source.text(), "gpx"); },
            .read = readGpx,
            .extensions = {".gpx"}};
}

} // namespace drover
