#include "analysis/import/oddities.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

void warnOfIdleSettings(Recording& recording, const ImportSettings& settings) {
    for (const auto& [list, role, key] : {std::tuple{&settings.dogs, Role::dog, "import.dogs"},
                                          {&settings.shepherds, Role::shepherd, "import.shepherds"},
                                          {&settings.others, Role::other, "import.others"}})
        if (!trimmed(*list).empty() && lowered(trimmed(*list)) != "none" &&
            std::ranges::count(recording.tracks.animals, role, &Animal::role) == 0)
            recording.warnings.push_back({"role_unused",
                                          fmt::format("No id or class is {}, so none was given the role “{}”.",
                                                      inQuotes(*list), roleNames[static_cast<std::size_t>(role)]),
                                          key});
    if (!trimmed(settings.columns).empty() && recording.conventions.report.columns.empty() && !settings.rolesOnlyFillIn)
        recording.warnings.push_back(
            {"columns_unused", fmt::format("This is read as {}, which has no columns to choose.", recording.format),
             "import.columns"});
    if (settings.minConfidence && !recording.conventions.hasConfidences && recording.parts.empty())
        recording.warnings.push_back(
            {"no_confidences", "The data has no confidences to leave points out by.", "clean.min_confidence"});
}

/// A spreadsheet's days, taken as seconds, come faster than all but special cameras film. Those have a round rate,
/// and count from near zero.
void askIfTimesAreDays(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    const double interval = cadenceOf(tracks).interval;
    const auto isWhole = [](double value) { return std::abs(value - std::round(value)) < 0.02 && value > 0.5; };
    const bool isACamera = isWhole(0.1 / interval) && interval >= 2e-4 && !isWhole(interval * secondsInADay) &&
                           tracks.frames[0].time < 1e4;
    if (recording.conventions.assumesSeconds && 1 / interval > 250 && !isACamera && !tracks.simulated &&
        tracks.animals.size() < tracks.position.size() &&
        2 * tracks.position.size() >= tracks.frames.size() * std::min<std::size_t>(3, tracks.animals.size()))
        throw NeedsSettings(fmt::format("{}: the times have no unit, and as seconds they give {} frames a second. If "
                                        "they are a spreadsheet's days, give --set import.time_unit=d. If they are "
                                        "seconds, give --set import.time_unit=s.",
                                        recording.name, rounded(1 / interval)));
}

void warnOfMissingIds(Recording& recording) {
    const Tracks& tracks = recording.tracks;
    Warnings& warnings = recording.warnings;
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

/// The file's own velocities are not used if they disagree with the steps that its animals take.
void checkVelocities(Recording& recording) {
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
    if (fault.empty()) return;
    recording.tracks.velocity.clear();
    recording.warnings.push_back(
        {"velocities_contradict_paths",
         fmt::format("The file's velocities {}, so velocities were worked out from the positions.", fault)});
}

} // namespace

void checkForOddities(Recording& recording, const ImportSettings& settings) {
    askIfTimesAreDays(recording);
    warnOfGuessedNames(recording, settings);
    warnOfIdleSettings(recording, settings);
    warnOfMissingIds(recording);
    checkVelocities(recording);
}

} // namespace drover
