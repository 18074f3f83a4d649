#include "analysis/compare/windows.h"

#include "analysis/compare/distance.h"
#include "analysis/run/pieces.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/space/neighbour_search.h"

#include <numeric>

namespace drover {

namespace {

constexpr std::size_t mostWindows = 1500;

/// The animals that stay in view, at each step of a window, unwrapped.
struct WindowPaths {
    std::vector<std::vector<Vec2>> herd; ///< by step, then by animal
    std::vector<Vec2> dog;               ///< empty unless one stays in view
};

WindowPaths pathsThrough(const Tracks& tracks, std::span<const Frame* const> frames, double jitter) {
    WindowPaths paths{std::vector<std::vector<Vec2>>(frames.size())};
    const Frame& first = *frames[0];
    std::vector<Vec2> path;
    for (std::size_t start = first.begin; start < first.end && paths.dog.empty(); ++start) {
        path.clear();
        Vec2 last = tracks.position[first.begin];
        for (const Frame* frame : frames) {
            const auto row = tracks.followRow(first, start, *frame);
            if (!row) break;
            last += shortest(tracks.position[*row] - last, tracks.period);
            path.push_back(jitter > 0 ? last + jitter * Random(1, *row, 0, Purpose::analysis).normalPair() : last);
        }
        if (path.size() < frames.size()) continue;
        if (tracks.roleOf(start) == Role::dog) paths.dog = path;
        for (std::size_t step = 0; step < path.size() && start < first.herdEnd; ++step)
            paths.herd[step].push_back(path[step]);
    }
    return paths;
}

Vec2 meanVector(std::span<const Vec2> vectors) {
    return std::accumulate(vectors.begin(), vectors.end(), Vec2{}) / static_cast<double>(vectors.size());
}

/// A running mean and standard deviation.
struct Tally {
    double count = 0;
    double sum = 0;
    double squares = 0;

    void add(double value) { *this = {count + 1, sum + value, squares + square(value)}; }
    double mean() const { return sum / count; }
    double sd() const { return std::sqrt(std::max(0.0, squares / count - square(mean()))); }
};

/// Velocities, and the herd's centre and mean velocity. Step s leads to the positions s + 1.
struct WindowMotion {
    std::vector<Vec2> centre;
    std::vector<Vec2> course;
    std::vector<std::vector<Vec2>> velocity;
    double interval;

    WindowMotion(const WindowPaths& paths, double time) : interval(time) {
        for (std::size_t s = 0; s < paths.herd.size(); ++s) {
            centre.push_back(meanVector(paths.herd[s]));
            if (s == 0) continue;
            course.push_back((centre[s] - centre[s - 1]) / time);
            std::vector<Vec2>& now = velocity.emplace_back();
            for (std::size_t i = 0; i < paths.herd[s].size(); ++i)
                now.push_back((paths.herd[s][i] - paths.herd[s - 1][i]) / time);
        }
    }

    Vec2 within(std::size_t step, std::size_t animal) const { return velocity[step][animal] - course[step]; }
};

/// Fills in the features by name, so that the table alone decides their order.
class Describer {
public:
    explicit Describer(Window& window) : window_(window) { window.features.fill(missing); }

    void operator()(std::string_view name, double value) const { window_.features.at(featureNamed(name)) = value; }

private:
    Window& window_;
};

void describeShape(const WindowPaths& paths, const WindowMotion& motion, const Describer& set) {
    const std::size_t count = paths.herd[0].size();
    std::vector<std::uint32_t> ids(count);
    std::iota(ids.begin(), ids.end(), 0);
    std::vector<std::vector<std::uint32_t>> nearest(paths.herd.size(), ids);
    NeighbourSearch search;
    std::vector<Neighbour> found;
    auto [cohesion, spacing, closest, loneliest, elongation, same] = std::array<Tally, 6>();
    for (std::size_t s = 0; s < paths.herd.size(); ++s) {
        search.rebuild(paths.herd[s], ids);
        const Vec2 ahead = unit(motion.course[std::max<std::size_t>(s, 1) - 1], {1, 0});
        auto [gaps, along, across] = std::array{Range::none(), Range::none(), Range::none()};
        Tally radius;
        for (std::size_t slot = 0; slot < count; ++slot) {
            search.nearest(slot, 1, found);
            const std::uint32_t id = search.id(slot);
            nearest[s][id] = search.id(found[0].slot);
            if (s >= 4) same.add(nearest[s][id] == nearest[s - 4][id] ? 1 : 0);
            spacing.add(std::sqrt(found[0].distanceSquared));
            gaps.include(std::sqrt(found[0].distanceSquared));
            const Vec2 offset = paths.herd[s][id] - motion.centre[s];
            radius.add(length(offset));
            along.include(dot(offset, ahead));
            across.include(cross(ahead, offset));
        }
        cohesion.add(radius.mean());
        closest.add(gaps.low);
        loneliest.add(gaps.high);
        elongation.add(std::log(along.size() / across.size()));
    }
    set("cohesion", cohesion.mean());
    set("cohesion_change", cohesion.sd());
    set("spacing", spacing.mean());
    set("closest", closest.mean());
    set("loneliest", loneliest.mean());
    set("elongation", std::exp(elongation.mean()));
    set("same_neighbour", same.mean());
}

void describeHerdMotion(const WindowMotion& motion, const Describer& set) {
    auto [pace, polarization, turning, acceleration] = std::array<Tally, 4>();
    for (std::size_t s = 0; s < motion.course.size(); ++s) {
        pace.add(length(motion.course[s]));
        Vec2 headings;
        for (const Vec2 velocity : motion.velocity[s]) headings += unit(velocity);
        polarization.add(length(headings) / static_cast<double>(motion.velocity[s].size()));
        if (s == 0) continue;
        turning.add(toDegrees(std::abs(angleBetween(motion.course[s - 1], motion.course[s]))));
        acceleration.add(length(motion.course[s] - motion.course[s - 1]) / motion.interval);
    }
    set("speed_change", pace.sd());
    set("polarization", polarization.mean());
    set("straightness", length(motion.centre.back() - motion.centre.front()) / (pace.sum * motion.interval));
    set("herd_turning", turning.mean());
    set("herd_acceleration", acceleration.mean());
}

void describeOwnMotion(const WindowMotion& motion, const Describer& set) {
    auto [speed, turning, byAnimal, within, along, once, twice] = std::array<Tally, 7>();
    double sharpest = 0;
    for (std::size_t i = 0; i < motion.velocity[0].size(); ++i) {
        Tally acceleration;
        for (std::size_t s = 0; s < motion.course.size(); ++s) {
            speed.add(length(motion.velocity[s][i]));
            within.add(length(motion.within(s, i)));
            along.add(dot(motion.within(s, i), unit(motion.course[s])));
            if (s >= 2) twice.add(dot(motion.within(s, i), motion.within(s - 2, i)));
            if (s == 0) continue;
            once.add(dot(motion.within(s, i), motion.within(s - 1, i)));
            turning.add(toDegrees(std::abs(angleBetween(motion.velocity[s - 1][i], motion.velocity[s][i]))));
            const double change = length(motion.velocity[s][i] - motion.velocity[s - 1][i]) / motion.interval;
            acceleration.add(change);
            sharpest = std::max(sharpest, change);
        }
        byAnimal.add(acceleration.mean());
    }
    set("speed", speed.mean());
    set("turning", turning.mean());
    set("acceleration", byAnimal.mean());
    set("sharpest_acceleration", sharpest / byAnimal.mean());
    set("uneven_acceleration", byAnimal.sd() / byAnimal.mean());
    set("speed_within", within.mean());
    set("memory_within", once.mean() * within.count / within.squares);
    set("long_memory_within", twice.mean() * within.count / within.squares);
    set("share_along", along.squares / within.squares);
}

void describeDog(const WindowPaths& paths, const WindowMotion& motion, const Describer& set) {
    auto [distance, nearest, speed, acceleration, behind, course] = std::array<Tally, 6>();
    const auto velocityAt = [&](std::size_t s) { return (paths.dog[s] - paths.dog[s - 1]) / motion.interval; };
    for (std::size_t s = 0; s < paths.dog.size(); ++s) {
        distance.add(length(motion.centre[s] - paths.dog[s]));
        nearest.add(
            std::ranges::min(valuesOf(paths.herd[s], [&](Vec2 animal) { return length(animal - paths.dog[s]); })));
        if (s == 0) continue;
        speed.add(length(velocityAt(s)));
        behind.add(dot(unit(motion.centre[s] - paths.dog[s]), unit(motion.course[s - 1])));
        course.add(dot(unit(velocityAt(s)), unit(motion.course[s - 1])));
        if (s > 1) acceleration.add(length(velocityAt(s) - velocityAt(s - 1)) / motion.interval);
    }
    set("dog_distance", distance.mean());
    set("dog_distance_change", distance.sd());
    set("dog_nearest", nearest.mean());
    set("dog_speed", speed.mean());
    set("dog_speed_change", speed.sd());
    set("dog_acceleration", acceleration.mean());
    set("dog_behind", behind.mean());
    set("dog_course", course.mean());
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

double windowsIn(const Tracks& tracks, const WindowShape& shape) {
    double count = 0;
    for (const Clip& clip : tracks.clips) {
        const double steps =
            (tracks.frames[clip.endFrame - 1].time - tracks.frames[clip.firstFrame].time) / shape.interval;
        count += std::max(0.0, std::floor(2 * steps / static_cast<double>(shape.steps) + 1e-6) - 1);
    }
    return count;
}

} // namespace

const std::array<WindowFeature, featureCount>& windowFeatures() {
    static const std::array<WindowFeature, featureCount> all{
        {{"cohesion", "the mean distance to the centre", units::metre},
         {"cohesion_change", "the change in the herd's size", units::metre},
         {"spacing", "the distance to the nearest neighbour", units::metre},
         {"closest", "the distance between the closest pair", units::metre},
         {"loneliest", "the gap around the most isolated animal", units::metre},
         {"elongation", "the herd's length over its width", {}},
         {"speed", "speed", units::metrePerSecond},
         {"speed_change", "the change in the herd's speed", units::metrePerSecond},
         {"polarization", "polarization", {}},
         {"straightness", "the straightness of the herd's path", {}},
         {"turning", "an animal's turn in one interval", units::degree, true},
         {"herd_turning", "the herd's turn in one interval", units::degree, true},
         {"acceleration", "an animal's acceleration", units::metrePerSecondSquared, true},
         {"herd_acceleration", "the herd's acceleration", units::metrePerSecondSquared, true},
         {"sharpest_acceleration", "the sharpest acceleration over the usual one", {}},
         {"uneven_acceleration", "how much the animals differ in acceleration", {}},
         {"speed_within", "the speed within the herd", units::metrePerSecond, true},
         {"memory_within", "the correlation of motion within the herd over one interval", {}, true},
         {"long_memory_within", "the correlation of motion within the herd over two intervals", {}},
         {"share_along", "the share of motion within the herd that is along its course", {}},
         {"same_neighbour", "the share that keep their nearest neighbour for four intervals", {}, true},
         {"dog_distance", "the distance to the dog", units::metre, true},
         {"dog_distance_change", "the change in the distance to the dog", units::metre},
         {"dog_nearest", "the distance from the dog to the nearest animal", units::metre},
         {"dog_speed", "the dog's speed", units::metrePerSecond, true},
         {"dog_speed_change", "the change in the dog's speed", units::metrePerSecond},
         {"dog_acceleration", "the dog's acceleration", units::metrePerSecondSquared, true},
         {"dog_behind", "how squarely the dog is behind the herd", {}},
         {"dog_course", "how closely the dog follows the herd's course", {}}}};
    return all;
}

std::size_t featureNamed(std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(windowFeatures(), name, &WindowFeature::name) -
                                    windowFeatures().begin());
}

WindowShape WindowShape::suiting(const Tracks& tracks) {
    const double frame = cadenceOf(tracks).interval;
    std::int64_t frames = framesInHalfASecond(tracks);
    const auto shapeOf = [&] { return WindowShape{static_cast<double>(frames) * frame}; };
    while (frames > 1 && windowsIn(tracks, shapeOf()) < 40) frames /= 2;
    return shapeOf();
}

std::vector<Window> windowsOf(const Tracks& tracks, const WindowShape& shape, double jitter, bool byParts) {
    std::vector<Window> windows;
    if (!tracks.hasIdentities) return windows;
    const Parts parts = Parts::of(tracks);
    const auto partOf = [&](const Frame* frame) {
        return parts.ofFrame[static_cast<std::size_t>(frame - tracks.frames.data())];
    };
    const double stride = std::ceil(static_cast<double>(shape.steps) / 2) * shape.interval *
                          std::max(1.0, std::ceil(windowsIn(tracks, shape) / mostWindows));
    for (const Clip& clip : tracks.clips) {
        const std::span<const Frame> all = tracks.framesOf(clip);
        for (std::size_t w = 0; all.front().time + static_cast<double>(w) * stride < all.back().time; ++w) {
            const std::vector<const Frame*> frames =
                framesAt(all, all.front().time + static_cast<double>(w) * stride, shape);
            if (frames.empty() || (byParts && partOf(frames.front()) != partOf(frames.back()))) continue;
            const WindowPaths paths = pathsThrough(tracks, frames, jitter);
            if (paths.herd[0].size() < 3) continue;
            const WindowMotion motion(paths, shape.interval);
            const Describer set(windows.emplace_back(Window{.part = partOf(frames[0]),
                                                            .followed = static_cast<double>(paths.herd[0].size()) /
                                                                        static_cast<double>(frames[0]->herdSize())}));
            describeShape(paths, motion, set);
            describeHerdMotion(motion, set);
            describeOwnMotion(motion, set);
            if (!paths.dog.empty()) describeDog(paths, motion, set);
        }
    }
    return windows;
}

} // namespace drover
