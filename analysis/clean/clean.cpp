#include "analysis/clean/clean.h"

#include "analysis/clean/animal_columns.h"
#include "analysis/clean/false_stretches.h"
#include "analysis/clean/faults.h"
#include "analysis/clean/path_steps.h"
#include "analysis/clean/track_edits.h"
#include "analysis/import/tables/collector.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/space/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

namespace drover {

namespace {

class Cleaner {
public:
    Cleaner(Recording& recording, const CleanSettings& settings)
        : recording_(recording), tracks_(recording.tracks), settings_(settings) {}

    /// False if there are no rows.
    bool dropRows(const FalseRows& found) {
        append(recording_.warnings, found.warnings);
        if (found.rows.empty()) return false;
        std::set<std::tuple<std::uint32_t, std::uint32_t, double>> fixes;
        for (const std::uint32_t row : found.rows) {
            const Frame& frame = *std::ranges::upper_bound(tracks_.frames, row, {}, &Frame::end);
            fixes.emplace(frame.clip, tracks_.animal[row], frame.time);
        }
        paths_ = pathsOf(tracks_);
        drop(found.cause,
             [&](const Observation& point) { return fixes.contains({point.clip, point.animal, point.time}); });
        rebuild();
        return true;
    }

    /// `usual` is the time between most animals' fixes. What is made up between much rarer ones gives no angles.
    void shareAClock(double usual) {
        const double interval = std::min(usual, settings_.resample.value_or(infinity));
        paths_ = pathsOf(tracks_);
        resample(interval, usual);
        rebuild();
        recording_.warnings.push_back(
            {"common_clock",
             fmt::format("The animals were logged by their own clocks, so they were interpolated to a common one, "
                         "every {} s. Set clean.resample for another interval.",
                         rounded(interval, 4))});
    }

    /// False if it has nothing to do.
    bool followRecipe(std::span<const TrackEdit> edits, Progress& progress) {
        const CleanSettings& s = settings_;
        const bool needsIds = s.maxSpeed || s.maxGap || s.fillGap || s.smooth;
        if (edits.empty() && !needsIds && !s.from && !s.to && s.region.outline.empty() && !s.resample) return false;
        if (needsIds && !tracks_.hasIdentities)
            recording_.warnings.push_back(
                {"no_ids_to_clean", "Without ids there are no tracks to cut, fill or smooth."});
        paths_ = pathsOf(tracks_);
        PieceNames names(tracks_);
        if (!edits.empty()) mend(edits, names);
        if (s.from || s.to) keepTimes();
        if (!s.region.outline.empty()) keepRegion();
        progress.advance(0.3);
        if (s.maxSpeed || s.maxGap) cut(names);
        if (s.fillGap)
            say(fmt::format("filled {} in gaps of up to {} {}", counted(fillGaps(paths_, *s.fillGap, tracks_), "point"),
                            *s.fillGap, tracks_.units.time));
        progress.advance(0.6);
        if (s.smooth && tracks_.hasIdentities) {
            smoothPaths(paths_, *s.smooth, 1.5 * cadenceOf(tracks_).interval, tracks_.period);
            say(fmt::format("smoothed over {} {}", *s.smooth, tracks_.units.time));
        }
        if (s.resample) resample(*s.resample);
        rebuild();
        return true;
    }

private:
    void say(std::string what) { recording_.cleaning.push_back(std::move(what)); }

    void leaveOut(std::string_view cause, const Path& path, const Observation& point) {
        recording_.leftOut.add(cause, [&] {
            return placeOf(tracks_, {.clip = path.clip, .number = static_cast<std::int64_t>(point.frame)},
                           path.animal.id);
        });
    }

    void drop(std::string_view cause, const std::function<bool(const Observation&)>& goes) {
        for (Path& path : paths_) {
            std::erase_if(path.points, [&](const Observation& point) {
                if (goes(point)) leaveOut(cause, path, point);
                return goes(point);
            });
        }
    }

    void mend(std::span<const TrackEdit> edits, PieceNames& names) {
        const AnimalColumns columns(paths_, recording_.extras);
        const std::vector<TriedEdit> tried = applyEdits(paths_, edits, recording_, names, recording_.twoAnimals);
        columns.followIds(paths_, recording_.extras);
        constexpr std::array nouns{"swap",        "cut",           "merge",      "deletion",        "moved point",
                                   "added point", "refused merge", "marked dog", "marked shepherd", "marked outsider"};
        std::array<std::size_t, nouns.size()> counts{};
        for (std::size_t e = 0; e < edits.size(); ++e) {
            recording_.edits.push_back({edits[e].inWords(), tried[e].whyNot});
            if (tried[e].whyNot.empty())
                ++counts[static_cast<std::size_t>(edits[e].verb)];
            else
                recording_.warnings.push_back(
                    {"edit_not_applied",
                     fmt::format("The edit “{}” was not applied, as {}.", edits[e].inWords(), tried[e].whyNot),
                     "clean.edits"});
        }
        std::vector<std::string> kinds;
        for (std::size_t v = 0; v < nouns.size(); ++v)
            if (counts[v] > 0) kinds.push_back(counted(counts[v], nouns[v]));
        if (!kinds.empty())
            say(fmt::format("made {} ({})", counted(std::reduce(counts.begin(), counts.end()), "edit"), joined(kinds)));
    }

    void keepTimes() {
        const Range times{settings_.from.value_or(-infinity), settings_.to.value_or(infinity)};
        if (times.empty()) throw UsageError("clean.from is later than clean.to.");
        drop("a time outside the range to keep", [&](const Observation& point) { return !times.contains(point.time); });
        say("kept only the time " + timesInWords(settings_.from, settings_.to, tracks_.units.time));
    }

    void cut(PieceNames& names) {
        const std::size_t cuts = cutPaths(paths_, settings_.maxSpeed.value_or(infinity),
                                          settings_.maxGap.value_or(infinity), tracks_.period, names);
        std::vector<std::string> causes;
        if (settings_.maxSpeed)
            causes.push_back(fmt::format("moved faster than {} {}", *settings_.maxSpeed, tracks_.units.speedLabel()));
        if (settings_.maxGap)
            causes.push_back(fmt::format("had a gap of over {} {}", *settings_.maxGap, tracks_.units.time));
        say(fmt::format("made {} where a track {}", counted(cuts, "cut"), joined(causes, " or ")));
    }

    void keepRegion() {
        say("kept only the positions within a region");
        const Outline area = outlineInView(settings_.region, settings_.regionIn, tracks_.units);
        const std::vector<Segment> sides = sidesOf(area, true);
        drop("a position outside the region to keep", [&](const Observation& point) {
            return !encloses(area, point.position) && std::ranges::none_of(sides, [&](const Segment& side) {
                return side.distanceTo(point.position) == 0;
            });
        });
    }

    void resample(double interval, double longestSeen = infinity) {
        resamplePaths(paths_, interval, longestSeen, tracks_.period, [&](const Path& path, const Observation& point) {
            leaveOut("no fix near enough to interpolate to", path, point);
        });
        // Where time is the frame number, the frames keep their numbers.
        for (Path& path : paths_)
            for (Observation& point : path.points)
                if (tracks_.units.timeInFrames()) point.frame = point.time = std::round(point.time);
        say(fmt::format("resampled every {} {}", rounded(interval, 4), tracks_.units.time));
    }

    void rebuild() {
        TracksBuilder builder = builderOf(std::exchange(paths_, {}), tracks_);
        if (builder.size() == 0)
            throw Error(
                "cleaning leaves no observation. Check clean.from, clean.to, clean.region and clean.resample." +
                std::string(settings_.region.outline.empty() || settings_.regionIn == TypedIn::file
                                ? ""
                                : " If the region is in the file's own coordinates, give --set clean.region_in=file."));
        buildInto(recording_, std::move(builder));
    }

    Recording& recording_;
    const Tracks& tracks_;
    const CleanSettings& settings_;
    std::vector<Path> paths_;
};

void report(Recording& recording) {
    for (const auto& [cause, count] : recording.leftOut.counts)
        recording.warnings.push_back(
            {"rows_left_out", fmt::format("Left out {} with {}.", counted(count, "row"), cause)});
    double slowestJump = infinity;
    for (const Flag& flag : recording.flags)
        if (flag.kind == Flag::Kind::jump) slowestJump = std::min(slowestJump, flag.size);
    if (const std::size_t jumps = countFlags(recording).second; jumps > 0)
        recording.warnings.push_back({"suspect_jumps",
                                      fmt::format("Kept {}, at over five times the usual top speed. To cut the tracks "
                                                  "there, give --set clean.max_speed={:.3g}.",
                                                  counted(jumps, "suspect jump"), 0.99 * slowestJump),
                                      "clean.max_speed"});
}

} // namespace

Recording cleaned(Recording recording, const CleanSettings& settings, std::span<const TrackEdit> edits,
                  Progress& progress) {
    progress.begin("Cleaning");
    Cleaner cleaner(recording, settings);
    const Tracks& tracks = recording.tracks;
    std::vector<Step> steps = stepsOf(tracks);
    const bool looks = !tracks.simulated;
    bool changed = false;
    const auto take = [&](const FalseRows& found) {
        if (!cleaner.dropRows(found)) return false;
        steps = stepsOf(tracks);
        return changed = true;
    };
    FalseRows lone{"a lone fix far from the rest of its track"};
    FalseRows held;
    FalseRows far;
    const auto findHeldAndFar = [&] {
        held = looks && settings.stuck ? heldPositionsOf(tracks, steps) : FalseRows();
        far = looks && settings.loneFixes ? farStretchesOf(tracks, steps) : FalseRows();
    };
    parallelDo({[&] { lone.rows = settings.loneFixes ? loneFixesOf(tracks, steps) : lone.rows; },
                [&] { recording.flags = flagsOf(tracks, steps); }, findHeldAndFar});
    if (take(lone)) findHeldAndFar();
    if (take(far)) findHeldAndFar();
    take(held);
    const auto ownInterval = recording.conventions.numberedFrames ? std::nullopt : ownClocksInterval(tracks, steps);
    steps = {};
    if (ownInterval) cleaner.shareAClock(*ownInterval);
    if (looks && settings.stuck && cleaner.dropRows(droppedCollarsOf(tracks))) changed = true;
    if (cleaner.followRecipe(edits, progress) || ownInterval || changed)
        recording.flags = flagsOf(tracks, stepsOf(tracks));
    report(recording);
    return recording;
}

} // namespace drover
