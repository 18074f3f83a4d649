#include "core/tracks/tracks_csv.h"

#include "core/base/safe_file.h"
#include "core/base/table.h"
#include "core/geo/earth.h"

#include <fmt/format.h>

namespace drover {

void writeTracks(const Tracks& tracks, const std::filesystem::path& file, Progress& progress,
                 const FurtherColumns& further) {
    progress.begin("Writing " + file.filename().string());
    SafeFile out(file);
    appendTracks(tracks, true, out, progress, further);
    out.commit();
}

namespace {

std::string headerOf(const Tracks& tracks) {
    std::string text = "trial,clip,frame,t,id,role,x,y,vx,vy,length_unit";
    if (!tracks.density.empty()) text += ",density";
    if (!tracks.filled.empty()) text += ",filled";
    if (!tracks.body.empty()) text += tracks.bodiesFace() ? ",facing,length,width" : ",axis,length,width";
    if (tracks.units.inFile.place()) text += ",lon,lat";
    if (tracks.period != Vec2{}) text += ",period_x,period_y";
    if (tracks.simulated) text += ",source";
    return text + (tracks.conditions.labels.empty() ? "" : ",condition");
}

void appendMeasurements(std::string& text, const Tracks& tracks, std::size_t row, const std::string& unitCell) {
    const auto addNumber = [&text](double value) { appendCsvNumber(text += ',', value); };
    const Vec2 velocity = tracks.velocity.empty() ? Vec2{missing, missing} : tracks.velocity[row];
    for (const double value : {tracks.position[row].x, tracks.position[row].y, velocity.x, velocity.y})
        addNumber(value);
    text += unitCell;
    if (!tracks.density.empty()) addNumber(tracks.density[row]);
    if (!tracks.filled.empty()) text += tracks.isFilled(row) ? ",true" : ",false";
    if (!tracks.body.empty())
        for (const double value : {tracks.body[row].bearing, tracks.body[row].length, tracks.body[row].width})
            addNumber(value);
    if (const auto place = tracks.units.inFile.place()) {
        const Vec2 degrees = unprojected(tracks.position[row], *place);
        fmt::format_to(std::back_inserter(text), ",{:.10f},{:.10f}", degrees.x, degrees.y);
    }
}

} // namespace

void appendTracks(const Tracks& tracks, bool withHeader, SafeFile& out, Progress& progress,
                  const FurtherColumns& further) {
    std::string text = withHeader ? headerOf(tracks) + further.header + '\n' : "";
    std::string ending = tracks.period != Vec2{} ? fmt::format(",{},{}", tracks.period.x, tracks.period.y) : "";
    if (tracks.simulated) ending += ",simulated";
    const bool hasConditions = !tracks.conditions.labels.empty();

    std::vector<std::string> animals;
    animals.reserve(tracks.animals.size());
    for (const Animal& animal : tracks.animals)
        animals.push_back(fmt::format(",{},{}", csvText(animal.id), roleNames[static_cast<std::size_t>(animal.role)]));
    const std::string unit = ',' + csvText(tracks.units.length);

    for (const Frame& frame : tracks.frames) {
        const Clip& clip = tracks.clips[frame.clip];
        std::string start =
            fmt::format("{},{},{},", csvText(tracks.trials[clip.trial]), csvText(clip.name), frame.number);
        if (!tracks.units.timeInFrames()) appendCsvNumber(start, frame.time);
        const std::string end =
            ending + (hasConditions ? ',' + csvText(tracks.conditions.of(tracks.trials[clip.trial])) : "");
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            text.append(start).append(animals[tracks.animal[row]]);
            appendMeasurements(text, tracks, row, unit);
            text += end;
            if (further.cellsOf) text += further.cellsOf(row);
            text += '\n';
        }
        if (text.size() < 1U << 20U) continue;
        out.write(text);
        text.clear();
        progress.advance(frame.end, tracks.position.size());
    }
    out.write(text);
}

} // namespace drover
