#include "analysis/import/oddities.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

void warnOfUnusedRoles(Recording& recording, const ImportSettings& settings) {
    for (const auto& [list, role] :
         {std::pair{&settings.dogs, Role::dog}, {&settings.shepherds, Role::shepherd}, {&settings.others, Role::other}})
        if (!trimmed(*list).empty() && lowered(trimmed(*list)) != "none" &&
            std::ranges::count(recording.tracks.animals, role, &Animal::role) == 0)
            recording.warnings.push_back(
                {"role_unused", fmt::format("No id or class is {}, so none was made a {}.", inQuotes(*list),
                                            roleNames[static_cast<std::size_t>(role)])});
}

/// What a file that was read in the wrong way tends to look like.
void warnOfOddTimesAndIds(Recording& recording, const ImportSettings& settings) {
    const Tracks& tracks = recording.tracks;
    Warnings& warnings = recording.warnings;
    if (const double rate = 1 / cadenceOf(tracks).interval;
        recording.conventions.assumesSeconds && rate > 250 && tracks.animals.size() < tracks.position.size() &&
        static_cast<double>(tracks.position.size()) >=
            0.5 * static_cast<double>(tracks.frames.size() * std::min<std::size_t>(3, tracks.animals.size())))
        warnings.push_back({"time_unit_doubted",
                            fmt::format("Times are taken as seconds, which gives {} frames a second. If they are a "
                                        "spreadsheet's days, set import.time_unit to d.",
                                        rounded(rate)),
                            "import.time_unit"});
    if (!tracks.hasIdentities && tracks.velocity.empty() && !tracks.hasBearings())
        warnings.push_back(
            {"no_ids",
             recording.conventions.leavesIdsOut && tracks.position.size() == tracks.frames.size()
                 ? "There are no ids, and so no velocities. If every row is of the same animal, give --set "
                   "import.files=animals."
                 : "There are no ids, and so no velocities. If a column holds them, name it with --columns id=NAME.",
             "import.columns"});
    if (tracks.frames.size() > 2 && tracks.identifiedAnimals() * tracks.trials.size() >= tracks.position.size())
        warnings.push_back({"ids_never_repeat",
                            "No id is seen twice, so they may only number the rows. Name the right column with "
                            "--columns id=NAME, or set import.files to animals.",
                            "import.columns"});

    if (settings.minConfidence && !recording.conventions.hasConfidences && recording.parts.empty())
        warnings.push_back({"no_confidences", "clean.min_confidence does nothing, as the data has no confidences.",
                            "clean.min_confidence"});
}

/// A few names are little to recognise an encoding by, so the user is shown one.
void warnOfGuessedNames(Recording& recording, const ImportSettings& settings) {
    if (recording.encoding.empty() || recording.encoding.starts_with("UTF") || !trimmed(settings.encoding).empty())
        return;
    std::vector<std::string> names = recording.tracks.trials;
    for (const Animal& animal : recording.tracks.animals) names.push_back(animal.id);
    const auto doubtful = std::ranges::find_if(names, [](const std::string& name) {
        return std::ranges::any_of(name, [](unsigned char byte) { return byte >= 0x80; });
    });
    if (doubtful != names.end())
        recording.warnings.push_back(
            {"encoding_guessed",
             fmt::format("The text was taken to be {}, which gives the name {}. If that is wrong, name the encoding in "
                         "import.encoding, such as windows-1251 or windows-1252.",
                         recording.encoding, inQuotes(*doubtful)),
             "import.encoding"});
}

/// Holds the file's own velocities against the steps that its animals take.
void warnOfVelocities(Recording& recording) {
    const Tracks& tracks = recording.tracks;
    if (tracks.velocity.empty() || tracks.simulated) return;
    Vec2 agreements; // how often the signs are the same less how often they differ, for x and for y
    std::vector<double> ratios;
    const auto sign = [](double value) { return value == 0 ? 0 : std::copysign(1.0, value); };
    for (std::size_t f = 1; f < tracks.frames.size() && ratios.size() < 200'000;
         f += tracks.position.size() / 100'000 + 1) {
        const Frame& before = tracks.frames[f - 1];
        const Frame& frame = tracks.frames[f];
        for (std::size_t row = before.begin; row < before.end && before.clip == frame.clip; ++row) {
            const auto next = tracks.followRow(before, row, frame);
            if (!next || !isFinite(tracks.velocity[row] + tracks.velocity[*next])) continue;
            const Vec2 given = (tracks.velocity[row] + tracks.velocity[*next]) / 2;
            const Vec2 taken =
                shortest(tracks.position[*next] - tracks.position[row], tracks.period) / (frame.time - before.time);
            if (taken == Vec2{} || given == Vec2{}) continue;
            agreements += Vec2{sign(given.x * taken.x), sign(given.y * taken.y)};
            ratios.push_back(length(given) / length(taken));
        }
    }
    const auto count = static_cast<double>(ratios.size());
    if (count < 30) return;
    if (const double ratio = median(ratios);
        tracks.units.timeInFrames() && ratio > 2 && std::min(agreements.x, agreements.y) > 0) {
        recording.tracks.velocity.clear();
        recording.warnings.push_back(
            {"velocities_not_per_frame",
             fmt::format("The file's velocities are {} times its steps, so they are not per frame, and were not used. "
                         "If they are per second, that is the frame rate (--fps).",
                         rounded(ratio, 2)),
             "import.fps"});
        return;
    }
    std::string fault;
    if (const double ratio = median(ratios);
        !tracks.units.timeInFrames() &&
        (ratio > 2 || (ratio < 0.5 && std::min(agreements.x, agreements.y) > 0.5 * count)))
        fault = fmt::format("are {} times as fast as the paths, as if they had another unit", rounded(ratio, 2));
    if (std::min(agreements.x, agreements.y) < -0.2 * count - 2 * std::sqrt(count))
        fault = fmt::format("run against the paths along {}", agreements.x < agreements.y ? "x" : "y");
    if (!fault.empty())
        recording.warnings.push_back({warning::velocitiesContradictPaths,
                                      fmt::format("The file's velocities {}. To take velocities from the positions, "
                                                  "give --set analysis.velocity=positions.",
                                                  fault),
                                      "analysis.velocity"});
}

} // namespace

void warnOfOddities(Recording& recording, const ImportSettings& settings) {
    warnOfGuessedNames(recording, settings);
    warnOfUnusedRoles(recording, settings);
    warnOfOddTimesAndIds(recording, settings);
    warnOfVelocities(recording);
}

} // namespace drover
