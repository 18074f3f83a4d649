#include "analysis/import/containers/xml.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/timestamp.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace drover {

namespace {

/// One <trk>.
struct Log {
    std::string name;
    Range times = Range::none();
    std::vector<SeenRow> fixes;

    bool overlaps(const Log& other) const { return times.low < other.times.high && other.times.low < times.high; }
};

Log logOf(pugi::xml_node track, const XmlFile& file, const Calendar& calendar) {
    Log log{std::string(trimmed(childOf(track, "name").text().get()))};
    for (const pugi::xml_node segment : childrenOf(track, "trkseg")) {
        for (const pugi::xml_node point : childrenOf(segment, "trkpt")) {
            const auto degrees = [&](const char* name) {
                return parseNumber(trimmed(point.attribute(name).value())).value_or(missing);
            };
            const std::optional<Stamp> stamp = parseStamp(trimmed(childOf(point, "time").text().get()));
            log.fixes.push_back({.at = {.time = stamp && stamp->yearFirst ? calendar.seconds(*stamp) : missing,
                                        .position = {degrees("lon"), degrees("lat")}},
                                 .line = file.lineOf(point)});
            log.times.include(log.fixes.back().at.time);
        }
    }
    return log;
}

/// A logger starts a new log whenever it is switched on, so logs that never run at once are of one animal. Otherwise
/// each name is an animal, and so is a log that runs beside another of its name.
std::vector<std::string> animalsOf(std::span<const Log> logs) {
    std::vector<std::string> ids;
    bool atOnce = false;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        ids.push_back(logs[i].name.empty() ? std::to_string(i + 1) : logs[i].name);
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (!logs[i].overlaps(logs[earlier])) continue;
            atOnce = true;
            if (ids[earlier] == ids[i]) ids[i] += fmt::format(" {}", i + 1);
        }
    }
    return atOnce ? ids : std::vector(ids.size(), ids[0]);
}

Recording readGpx(const Source& source, const ImportSettings& settings, Progress& progress) {
    const XmlFile file{std::string(source.text())};
    const Calendar calendar(settings);
    const std::vector<pugi::xml_node> tracks = childrenOf(file.root(), "trk");
    if (tracks.empty()) throw Error("it has no track (<trk>); waypoints and routes are not read.");
    Collector collector(settings, false, true);
    Recording& recording = collector.recording();
    recording.conventions.geographic = recording.conventions.calendarTime = true;
    recording.timeSource = "the times of the fixes";
    constexpr std::size_t mostLogs = 10'000;
    if (tracks.size() > mostLogs)
        throw Error(fmt::format("it has more than the limit of {} tracks.", withCommas(mostLogs)));
    std::vector<Log> logs;
    for (const pugi::xml_node track : tracks) {
        progress.check();
        logs.push_back(logOf(track, file, calendar));
    }
    const std::vector<std::string> ids = animalsOf(logs);
    for (std::size_t i = 0; i < logs.size(); ++i) {
        for (SeenRow& fix : logs[i].fixes) {
            fix.id = ids[i];
            collector.add(fix);
        }
    }
    recording.understood.push_back(fmt::format("{}, of {}", counted(tracks.size(), "track"),
                                               counted(std::set(ids.begin(), ids.end()).size(), "animal")));
    return std::move(collector).finish("m");
}

} // namespace

FormatEntry gpxFormat() {
    return {.name = "GPX",
            .summary = "One track, or one file, an animal. Tracks that follow each other are of the same one.",
            .recognises = [](const Source& source) { return isXmlOf(source.text(), "gpx"); },
            .read = readGpx,
            .extensions = {".gpx"}};
}

} // namespace drover
