#include "analysis/compare/windows.h"

#include "analysis/compare/pictures.h"
#include "analysis/compare/window_motion.h"
#include "analysis/run/pieces.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

#include <algorithm>

namespace drover {
namespace {

constexpr double mostWindows = 1500;
constexpr double mostWindowPoints = 3e6;

WindowPaths pathsThrough(const Tracks& tracks, std::span<const Frame* const> frames, const WindowOptions& options) {
    WindowPaths paths{.herd = std::vector<std::vector<Vec2>>(frames.size())};
    if (!tracks.body.empty()) paths.axes = paths.herd;
    const Frame& first = *frames[0];
    std::vector<Vec2> path;
    std::vector<std::size_t> rows;
    for (std::size_t start = first.begin; start < first.end && paths.dog.empty(); ++start) {
        path.clear();
        rows.clear();
        Vec2 last = tracks.position[first.begin];
        for (const Frame* frame : frames) {
            const auto row = tracks.followRow(first, start, *frame);
            if (!row) break;
            rows.push_back(*row);
            last += shortest(tracks.position[*row] - last, tracks.period);
            path.push_back(last);
        }
        if (path.size() < frames.size()) continue;
        if (tracks.roleOf(start) == Role::dog) paths.dog = path;
        if (start >= first.herdEnd ||
            (options.kept < 1 && !Random(2, start, 0, Purpose::analysis).chance(options.kept)))
            continue;
        for (std::size_t step = 0; step < path.size(); ++step) paths.herd[step].push_back(path[step]);
        for (std::size_t step = 0; step < paths.axes.size(); ++step)
            paths.axes[step].push_back(direction(toRadians(tracks.body[rows[step]].bearing)));
    }
    return paths;
}

/// The frames of a window, or none if one is missing.
std::vector<const Frame*> framesAt(std::span<const Frame> clip, double start, const WindowShape& shape) {
    std::vector<const Frame*> frames;
    for (std::size_t step = 0; step <= shape.steps; ++step) {
        const double time = start + static_cast<double>(step) * shape.interval;
        auto found = std::ranges::lower_bound(clip, time, {}, &Frame::time);
        if (found != clip.begin() && (found == clip.end() || time - std::prev(found)->time < found->time - time))
            --found;
        if (std::abs(found->time - time) > 0.3 * shape.interval || found->herdSize() == 0) return {};
        frames.push_back(&*found);
    }
    return frames;
}

/// Successive frames of one clip and one fold.
std::vector<std::span<const Frame>> stretchesOf(const Tracks& tracks, const Folds* folds) {
    std::vector<std::span<const Frame>> stretches;
    for (std::size_t first = 0, f = 1; f <= tracks.frames.size(); ++f)
        if (f == tracks.frames.size() || tracks.frames[f].clip != tracks.frames[first].clip ||
            (folds != nullptr && folds->ofFrame[f] != folds->ofFrame[first])) {
            stretches.push_back(std::span(tracks.frames).subspan(first, f - first));
            first = f;
        }
    return stretches;
}

/// If they overlap by half.
double windowsIn(std::span<const std::span<const Frame>> stretches, const WindowShape& shape) {
    double count = 0;
    for (const std::span<const Frame> frames : stretches)
        count +=
            std::max(0.0, std::floor(2 * (frames.back().time - frames.front().time) / shape.duration() + 1e-6) - 1);
    return count;
}

} // namespace

std::array<WindowShape, 2> WindowShape::suiting(const Tracks& tracks, const Folds& folds, double finest) {
    constexpr double wanted = 40;
    constexpr double fewest = 8;
    const auto stretches = stretchesOf(tracks, &folds);
    std::int64_t frames = framesInHalfASecond(tracks);
    const auto shapeOf = [&, frame = cadenceOf(tracks).interval](std::size_t steps) {
        return WindowShape{std::max(finest, static_cast<double>(frames) * frame), steps};
    };
    while (frames > 1 && windowsIn(stretches, shapeOf(10)) < wanted) frames /= 2;
    std::size_t longest = 40;
    while (longest > 10 && windowsIn(stretches, shapeOf(longest)) < fewest) longest /= 2;
    std::array shapes{shapeOf(longest > 10 ? 10 : 5), shapeOf(longest)};
    // A forest learns more from windows that overlap further, though they are no more independent.
    for (WindowShape& shape : shapes)
        shape.stride = static_cast<std::size_t>(std::clamp(windowsIn(stretches, shape) / (4 * wanted), 0.0, 1.0) *
                                                static_cast<double>(shape.steps - 1) / 2) +
                       1;
    return shapes;
}

std::vector<Window> windowsOf(const Tracks& tracks, const WindowShape& shape, const WindowOptions& options) {
    if (!tracks.hasIdentities || tracks.frames.empty()) return {};
    const auto stretches = stretchesOf(tracks, options.folds);
    const double half = std::ceil(static_cast<double>(shape.steps) / 2);
    const double steps = shape.stride > 0 ? static_cast<double>(shape.stride) : half;
    const double points =
        static_cast<double>(shape.steps * tracks.position.size()) / static_cast<double>(tracks.frames.size());
    const double most = std::clamp(mostWindowPoints / points, 40.0, mostWindows);
    const double stride =
        steps * shape.interval * std::max(1.0, std::ceil(windowsIn(stretches, shape) * half / steps / most));

    std::vector<std::vector<const Frame*>> all;
    for (const std::span<const Frame> frames : stretches)
        for (std::size_t w = 0; frames.front().time + static_cast<double>(w) * stride < frames.back().time; ++w)
            if (auto own = framesAt(frames, frames.front().time + static_cast<double>(w) * stride, shape); !own.empty())
                all.push_back(std::move(own));

    std::vector<Window> windows(all.size());
    parallelFor(all.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t w = begin; w < end; ++w) {
            WindowPaths paths = pathsThrough(tracks, all[w], options);
            paths.interval = shape.interval;
            Window& window = windows[w];
            const auto followed = static_cast<double>(paths.herd[0].size());
            // Of a larger herd, two animals say too little.
            window.followed = followed < std::clamp(static_cast<double>(all[w][0]->herdSize()), 2.0, 3.0)
                                  ? 0
                                  : followed / static_cast<double>(all[w][0]->herdSize());
            if (window.followed == 0) continue;
            window.frame = static_cast<std::size_t>(all[w][0] - tracks.frames.data());
            window.fold = options.folds != nullptr ? options.folds->ofFrame[window.frame] : 0;
            window.trial = tracks.clips[all[w][0]->clip].trial;
            describeMotion(paths, window);
            describePicture(tracks, *all[w][shape.steps / 2], window);
        }
    });
    std::erase_if(windows, [](const Window& window) { return window.followed == 0; });
    return windows;
}

} // namespace drover
