#include "analysis/import/convert_units.h"

#include "analysis/import/tables/unit_names.h"
#include "analysis/recording/scale_check.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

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
    recording.conventions.lacksScale = !metresIn(tracks.units.length);
    const bool takesScale = recording.conventions.lacksScale || !settings.scaleOnlyFillsIn;
    if (takesScale && !trimmed(settings.unit).empty()) tracks.units.length = unconvertedUnit(trimmed(settings.unit));
    const std::optional<double> own = metresIn(tracks.units.length);
    const std::optional<double> given = takesScale ? settings.scale : std::nullopt;
    if (own && given && *own != *given)
        recording.warnings.push_back(
            {"scale_replaces_unit",
             fmt::format("The file's unit is {}, but the scale that was given, {} m a unit, replaces it.",
                         tracks.units.length, *given),
             "import.scale"});
    if (const auto metres = given ? given : own) scaleToMetres(recording, *metres);
    if (given) recording.understood.push_back(fmt::format("the scale was given as {} m a unit", *given));
    if (takesScale && settings.animalLength) scaleToAnimalLength(recording, *settings.animalLength);
    if (settings.y == YAxis::detect ? !recording.conventions.yDown : settings.y == YAxis::up) return;
    for (Vec2& position : tracks.position) position = wrapped({position.x, -position.y}, tracks.period);
    for (Vec2& velocity : tracks.velocity) velocity.y = -velocity.y;
    tracks.units.inFile.factor.y *= -1;
    for (BodyShape& body : tracks.body) body = body.carried({1, 0}, {0, -1});
    recording.understood.emplace_back("y points down in the file, so its sign was changed");
}

} // namespace

void scaleToMetres(Recording& recording, double metres) {
    Tracks& tracks = recording.tracks;
    tracks.units.length = "m";
    tracks.units.inFile.factor = metres * tracks.units.inFile.factor;
    for (Vec2& position : tracks.position) position = metres * position;
    for (Vec2& velocity : tracks.velocity) velocity = metres * velocity;
    for (double& density : tracks.density) density /= square(metres);
    tracks.period = metres * tracks.period;
    for (BodyShape& body : tracks.body) body = {body.bearing, metres * body.length, metres * body.width, body.faces};
    if (!recording.footage) return;
    FootageLink link = *recording.footage;
    for (FootageLink::Homography& h : link.toGround)
        for (double& entry : std::span(h).first(6)) entry *= metres;
    recording.footage = std::make_shared<const FootageLink>(std::move(link));
}

void scaleToAnimalLength(Recording& recording, double metres) {
    const double seen = ScaleCheck::of(recording.tracks).bodyLength;
    if (!(seen > 0))
        throw NeedsSettings("import.animal_length needs the length of each body, and this data has none. Give the "
                            "scale (--scale) in its place.");
    recording.understood.push_back(
        fmt::format("the scale came from the animals' length, which was given as {} m and measured as {}", metres,
                    recording.tracks.units.lengthInWords(seen)));
    if (constexpr double longestLandAnimal = 8; metres > longestLandAnimal)
        recording.warnings.push_back(
            {"animals_very_long",
             fmt::format("The animals are taken to be {} m long. Their length must be given in metres.", metres),
             "import.animal_length"});
    scaleToMetres(recording, metres / seen);
}

void convertUnits(Recording& recording, const ImportSettings& settings) {
    SourceConventions& conventions = recording.conventions;
    const bool statesRate = conventions.fps && Range{1e-6, 1e6}.contains(*conventions.fps);
    conventions.lacksFrameRate = recording.tracks.units.timeInFrames() && !statesRate;
    const bool givesRate = settings.fps && (conventions.lacksFrameRate || !settings.fpsOnlyFillsIn);
    for (const auto& [key, isGiven] : {std::pair{"import.scale", settings.scale.has_value()},
                                       {"import.animal_length", settings.animalLength.has_value()},
                                       {"import.unit", !settings.unit.empty()},
                                       {"import.y", settings.y == YAxis::down}})
        if (isGiven && conventions.geographic && !settings.scaleOnlyFillsIn)
            recording.warnings.push_back(
                {"scale_unused", "A scale, a unit and a y direction do not apply to latitude and longitude.", key});
    if (!conventions.geographic) convertLengths(recording, settings);

    if (!recording.tracks.units.timeInFrames()) {
        if (givesRate)
            recording.warnings.push_back(
                {"frame_rate_unused", "The frame rate was not used, because the file has times and no frame numbers.",
                 "import.fps"});
    } else if (givesRate) {
        recording.timeSource = "the frame rate that was given";
        applyFrameRate(recording, settings.fps.value_or(0));
    } else if (statesRate) {
        applyFrameRate(recording, *conventions.fps);
    }
}

} // namespace drover
