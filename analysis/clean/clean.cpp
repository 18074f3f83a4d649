#include "analysis/clean/clean.h"

#include "analysis/clean/faults.h"
#include "analysis/clean/path_steps.h"
#include "analysis/import/tables/collector.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/space/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace drover {

namespace {

class Cleaner {
public:
    Cleaner(Recording& recording, const CleanSettings& settings)
        : recording_(recording), tracks_(recording.tracks), settings_(settings) {}

    void dropLoneFixes(std::span<const std::uint32_t> rows) {

        std::set<std::tuple<std::uint32_t, std::uint32_t, double>> fixes;
        for (const std::uint32_t row : rows) {
            const Frame& frame = *std::ranges::upper_bound(tracks_.frames, row, {}, &Frame::end);
            fixes.emplace(frame.clip, tracks_.animal[row], frame.time);
        }
        paths_ = pathsOf(tracks_);
        drop("a lone fix far from the rest of its track",
             [&](const Observation& point) { return fixes.contains({point.clip, point.animal, point.time}); });
        rebuild();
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
    bool followRecipe(Progress& progress) {
        const std::vector<TrackEdit> edits = parseEdits(settings_.edits);
        const CleanSettings& s = settings_;
        const bool needsIds = s.maxSpeed || s.maxGap || s.fillGap || s.smooth;
        if (edits.empty() && !needsIds && !s.from && !s.to && s.region.outline.empty() && !s.resample) return false;
        if (needsIds && !tracks_.hasIdentities)
            recording_.warnings.push_back(
                {"no_ids_to_clean", "Without ids there are no tracks to cut, fill or smooth."});
        paths_ = pathsOf(tracks_);
        PieceNames names(tracks_);
        applyEdits(paths_, edits, tracks_, recording_.footage.get(), names);
        if (!edits.empty()) say(fmt::format("made {}", counted(edits.size(), "edit")));
        const Range times{s.from.value_or(-infinity), s.to.value_or(infinity)};
        if (times.empty()) throw UsageError("clean.from is later than clean.to.");
        drop("a time outside the range to keep", [&](const Observation& point) { return !times.contains(point.time); });
        if (!s.region.outline.empty()) keepRegion();
        progress.advance(0.3);
        if (s.maxSpeed || s.maxGap)
            say("made " + counted(cutPaths(paths_, s.maxSpeed.value_or(infinity), s.maxGap.value_or(infinity),
                                           tracks_.period, names),
                                  "cut"));
        if (s.fillGap) say("filled " + counted(fillGaps(paths_, *s.fillGap, tracks_), "point"));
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

    void keepRegion() {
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

Recording cleaned(Recording recording, const CleanSettings& settings, Progress& progress) {
    progress.begin("Cleaning");
    Cleaner cleaner(recording, settings);
    const Tracks& tracks = recording.tracks;
    std::vector<Step> steps = stepsOf(tracks);
    std::vector<std::uint32_t> lone;
    std::optional<double> ownInterval;
    const auto findClocks = [&] {
        ownInterval = recording.conventions.numberedFrames ? std::nullopt : ownClocksInterval(tracks, steps);
    };
    parallelDo({[&] { lone = settings.loneFixes ? loneFixesOf(tracks, steps) : lone; },
                [&] { recording.flags = flagsOf(tracks, steps); }, findClocks});
    if (!lone.empty()) {
        cleaner.dropLoneFixes(lone);
        steps = stepsOf(tracks);
        findClocks();
    }
    if (ownInterval) cleaner.shareAClock(*ownInterval);
    steps = {};
    if (cleaner.followRecipe(progress) || ownInterval || !lone.empty())
        recording.flags = flagsOf(tracks, stepsOf(tracks));
    report(recording);
    return recording;
}

} // namespace drover
