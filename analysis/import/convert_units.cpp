#include "analysis/import/convert_units.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

void scaleLengths(Tracks& tracks, double metres) {
    tracks.units.length = "m";
    tracks.units.inFile.factor = {metres, metres};
    for (Vec2& position : tracks.position) position = metres * position;
    for (Vec2& velocity : tracks.velocity) velocity = metres * velocity;
    for (double& density : tracks.density) density /= square(metres);
    tracks.period = metres * tracks.period;
    for (BodyShape& body : tracks.body) body = {body.bearing, metres * body.length, metres * body.width, body.faces};
}

/// The file's speeds over the distances moved in one frame: about 1 if they are per frame. NaN without identities.
double speedsOverSteps(const Tracks& tracks) {
    std::vector<double> ratios;
    for (std::size_t f = 1; f < tracks.frames.size() && ratios.size() < 100'000; ++f) {
        const Frame& before = tracks.frames[f - 1];
        const Frame& frame = tracks.frames[f];
        for (std::size_t row = frame.begin; row < frame.end && before.clip == frame.clip; ++row) {
            const auto earlier = tracks.findRow(before, tracks.animal[row]);
            const double step = earlier ? length(tracks.position[row] - tracks.position[*earlier]) : 0;
            if (step > 0)
                ratios.push_back(length(tracks.velocity[row]) * static_cast<double>(frame.number - before.number) /
                                 step);
        }
    }
    return median(ratios);
}

void applyFrameRate(Recording& recording, double fps) {
    Tracks& tracks = recording.tracks;
    tracks.units.time = "s";
    for (Frame& frame : tracks.frames) frame.time = static_cast<double>(frame.number) / fps;
    if (tracks.velocity.empty()) return;
    if (const std::optional<bool> perFrame = recording.conventions.velocitiesPerFrame) {
        for (Vec2& velocity : tracks.velocity) velocity = (*perFrame ? fps : 1) * velocity;
        return;
    }
    const double ratio = speedsOverSteps(tracks);
    if (std::isnan(ratio))
        recording.warnings.push_back({"velocities_per_second", "The file's velocities are taken to be per second."});
    if (!(std::abs(std::log(ratio)) < std::abs(std::log(ratio / fps)))) return;
    recording.warnings.push_back(
        {"velocities_per_frame",
         "The file's velocities match its steps per frame, so they were multiplied by the frame rate."});
    for (Vec2& velocity : tracks.velocity) velocity = fps * velocity;
}

void convertLengths(Recording& recording, const ImportSettings& settings) {
    Tracks& tracks = recording.tracks;
    if (!trimmed(settings.unit).empty()) tracks.units.length = unconvertedUnit(trimmed(settings.unit));
    const std::optional<double> own = metresIn(tracks.units.length);
    if (own && settings.scale && *own != *settings.scale)
        recording.warnings.push_back(
            {"scale_replaces_unit",
             fmt::format("The file's unit is {}, but the scale that was given, {} m a unit, replaces it.",
                         tracks.units.length, *settings.scale),
             "import.scale"});
    if (const auto metres = settings.scale ? settings.scale : own) scaleLengths(tracks, *metres);
    if (settings.y == YAxis::detect ? !recording.conventions.yDown : settings.y == YAxis::up) return;
    for (Vec2& position : tracks.position) position = wrapped({position.x, -position.y}, tracks.period);
    for (Vec2& velocity : tracks.velocity) velocity.y = -velocity.y;
    tracks.units.inFile.factor.y *= -1;
    for (BodyShape& body : tracks.body) body = body.carried({1, 0}, {0, -1});
    recording.understood.emplace_back("y points down in the file, so its sign was changed");
}

} // namespace

void convertUnits(Recording& recording, const ImportSettings& settings) {
    SourceConventions& conventions = recording.conventions;
    if (conventions.geographic && (settings.scale || !settings.unit.empty() || settings.y == YAxis::down))
        recording.warnings.push_back({"scale_unused",
                                      "The scale, the unit and the y direction do not apply to latitude and longitude.",
                                      "import.scale"});
    if (!conventions.geographic) convertLengths(recording, settings);

    if (!recording.tracks.units.timeInFrames()) {
        if (settings.fps && std::ranges::count(recording.warnings, warning::frameRateUnused, &Warning::code) == 0)
            recording.warnings.push_back(
                {warning::frameRateUnused,
                 "The frame rate was not used, because the file has times and no frame numbers.", "import.fps"});
    } else if (settings.fps) {
        recording.timeSource = "the frame rate that was given";
        applyFrameRate(recording, *settings.fps);
    } else if (conventions.fps && Range{1e-6, 1e6}.contains(*conventions.fps)) {
        applyFrameRate(recording, *conventions.fps);
    }
}

} // namespace drover
