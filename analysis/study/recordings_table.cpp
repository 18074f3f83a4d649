#include "analysis/study/recordings_table.h"

#include "analysis/recording/scale_check.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

Table recordingsTable(std::span<const Pooling::Member> members) {
    Table table{{"recording", "format", "trials", "frames", "observations", "body_length", "speed", "length_unit",
                 "time_unit", "latitude", "longitude", "start", "height"}};
    for (const Pooling::Member& member : members) {
        const Recording& one = *member.recording;
        const Tracks& tracks = one.tracks;
        const ScaleCheck check = ScaleCheck::of(tracks);
        const Telemetry flown = one.footage ? one.footage->telemetry.value_or(Telemetry()) : Telemetry();
        table.rows.push_back({member.name, one.format, static_cast<double>(tracks.trials.size()),
                              static_cast<double>(tracks.frames.size()), static_cast<double>(tracks.herdObservations()),
                              check.bodyLength, check.speed, tracks.units.length, tracks.units.time, flown.latitude,
                              flown.longitude, flown.start, flown.height});
    }
    return table;
}

std::string flightSentence(const Recording& recording) {
    if (!recording.footage || !recording.footage->telemetry) return {};
    const Telemetry& flown = *recording.footage->telemetry;
    std::vector<std::string> parts;
    if (!std::isnan(flown.latitude))
        parts.push_back(fmt::format("at latitude {:.5f}, longitude {:.5f}", flown.latitude, flown.longitude));
    if (!flown.start.empty()) parts.push_back("from " + flown.start + " by the drone's clock");
    if (!std::isnan(flown.height))
        parts.push_back(rounded(std::abs(flown.height)) + (flown.height < 0 ? " m below" : " m above") +
                        " its take-off");
    return parts.empty() ? "" : "It was flown " + joined(parts) + '.';
}

} // namespace drover
