#include "analysis/groups/samples_csv.h"

#include "analysis/measure/places.h"
#include "core/base/table.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// The further columns that are written. One whose name is taken gets "file_" before it.
std::vector<std::size_t> addExtraNames(std::vector<std::string>& header, const Breakdown& breakdown) {
    const Recording& recording = *breakdown.data.recording;
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < recording.extras.names.size(); ++c) {
        std::string name = recording.extras.names[c];
        if (lowered(name) == "condition" && !recording.tracks.conditions.labels.empty()) continue;
        if (name == "state" && breakdown.states.areGiven && recording.extras.ofStates.contains(c)) continue;
        while (std::ranges::count(header, name) > 0) name.insert(0, "file_");
        header.push_back(csvText(name));
        columns.push_back(c);
    }
    return columns;
}

} // namespace

void writeSamples(const Breakdown& breakdown, SafeFile& out, Progress& progress) {
    const Recording& recording = *breakdown.data.recording;
    const Tracks& tracks = recording.tracks;
    const Measurements& rows = breakdown.data.analysis->rows;
    std::vector<std::string> header{"trial",
                                    "condition",
                                    "stretch",
                                    "clip",
                                    "frame",
                                    "t",
                                    "id",
                                    "x",
                                    "y",
                                    "angle",
                                    "density",
                                    "speed",
                                    "nearest_neighbour",
                                    "edge_distance",
                                    "dog_distance",
                                    "length_unit",
                                    "time_unit",
                                    "state"};
    const std::vector<std::size_t> extras = addExtraNames(header, breakdown);
    const std::vector<double> edges = edgeDistancesOf(tracks, rows.samples, progress);
    const std::string units = fmt::format(",{},{}", csvText(tracks.units.length), tracks.units.time);
    std::string text = joined(header, ",") + '\n';
    std::string start;
    for (std::size_t i = 0; i < rows.samples.size(); ++i) {
        const Sample& sample = rows.samples[i];
        if (i == 0 || rows.samples[i - 1].frame != sample.frame) {
            const Frame& frame = tracks.frames[sample.frame];
            const std::string& trial = tracks.trials[tracks.clips[frame.clip].trial];
            const std::uint32_t stretch = breakdown.stretches.groupOfFrame[sample.frame];
            start = fmt::format("{},{},{},{},{},", csvText(trial), csvText(breakdown.conditionOfTrial.of(trial)),
                                csvText(stretch == Grouping::none ? "" : breakdown.stretches.groups[stretch].name),
                                csvText(tracks.clips[frame.clip].name), frame.number);
            appendCsvNumber(start, tracks.units.timeInFrames() ? missing : frame.time);
        }
        text.append(start).append(",").append(csvText(tracks.animals[tracks.animal[sample.row]].id));
        const Vec2 at = tracks.position[sample.row];
        for (const double value : {at.x, at.y, toDegrees(sample.angle), sample.density, sample.speed,
                                   rows.crowding.nearestNeighbour[sample.row], edges[i], dogDistanceOf(tracks, sample)})
            appendCsvNumber(text += ',', value);
        const std::uint8_t state = breakdown.states.at(sample.row);
        text.append(units).append(",").append(state == States::none ? "" : csvText(breakdown.states.all[state].name));
        const std::uint32_t extra = tracks.extra.empty() ? 0 : tracks.extra[sample.row];
        for (const std::size_t column : extras) {
            const std::string_view cell = extra > 0 && column < recording.extras.rows[extra - 1].size()
                                              ? std::string_view(recording.extras.rows[extra - 1][column])
                                              : "";
            text.append(",").append(parseNumber(cell) ? std::string(cell) : csvText(cell));
        }
        text += '\n';
        if (text.size() < 1U << 20U) continue;
        out.write(text);
        text.clear();
        progress.advance(i, rows.samples.size());
    }
    out.write(text);
}

} // namespace drover
