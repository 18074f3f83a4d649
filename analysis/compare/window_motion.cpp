#include "analysis/compare/window_motion.h"

#include "core/base/statistics.h"
#include "core/space/neighbour_search.h"

#include <numeric>

namespace drover {
namespace {

Vec2 meanVector(std::span<const Vec2> vectors) {
    return std::accumulate(vectors.begin(), vectors.end(), Vec2{}) / static_cast<double>(vectors.size());
}

/// Velocities, and the herd's centre and mean velocity. Step s leads to the positions s + 1.
struct WindowMotion {
    std::vector<Vec2> centre;
    std::vector<Vec2> course;
    std::vector<std::vector<Vec2>> velocity;
    double interval;

    explicit WindowMotion(const WindowPaths& paths) : interval(paths.interval) {
        for (std::size_t s = 0; s < paths.herd.size(); ++s) {
            centre.push_back(meanVector(paths.herd[s]));
            if (s == 0) continue;
            course.push_back((centre[s] - centre[s - 1]) / interval);
            std::vector<Vec2>& now = velocity.emplace_back();
            for (std::size_t i = 0; i < paths.herd[s].size(); ++i)
                now.push_back((paths.herd[s][i] - paths.herd[s - 1][i]) / interval);
        }
    }

    Vec2 within(std::size_t step, std::size_t animal) const { return velocity[step][animal] - course[step]; }
};

/// By step, then by animal.
using NearestNeighbours = std::vector<std::vector<std::uint32_t>>;

NearestNeighbours describeShape(const WindowPaths& paths, const WindowMotion& motion, Window& window) {
    const std::size_t count = paths.herd[0].size();
    std::vector<std::uint32_t> ids(count);
    std::iota(ids.begin(), ids.end(), 0);
    NearestNeighbours nearest(paths.herd.size(), ids);
    NeighbourSearch search;
    std::vector<Neighbour> found;
    auto [cohesion, spacing, closest, loneliest, elongation, same] = std::array<RunningMoments, 6>();
    for (std::size_t s = 0; s < paths.herd.size(); ++s) {
        search.rebuild(paths.herd[s], ids);
        const Vec2 ahead = unit(motion.course[std::max<std::size_t>(s, 1) - 1], {1, 0});
        auto [gaps, along, across] = std::array{Range::none(), Range::none(), Range::none()};
        RunningMoments radius;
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
    window.set("cohesion", cohesion.mean());
    window.set("cohesion_change", cohesion.sd());
    window.set("spacing", spacing.mean());
    window.set("closest", closest.mean());
    window.set("loneliest", loneliest.mean());
    window.set("elongation", std::exp(elongation.mean()));
    window.set("same_neighbour", same.mean());
    return nearest;
}

void describeHerdMotion(const WindowMotion& motion, Window& window) {
    auto [pace, polarization, turning, acceleration] = std::array<RunningMoments, 4>();
    for (std::size_t s = 0; s < motion.course.size(); ++s) {
        pace.add(length(motion.course[s]));
        Vec2 headings;
        for (const Vec2 velocity : motion.velocity[s]) headings += unit(velocity);
        polarization.add(length(headings) / static_cast<double>(motion.velocity[s].size()));
        if (s == 0) continue;
        turning.add(toDegrees(std::abs(angleBetween(motion.course[s - 1], motion.course[s]))));
        acceleration.add(length(motion.course[s] - motion.course[s - 1]) / motion.interval);
    }
    window.set("speed_change", pace.sd());
    window.set("polarization", polarization.mean());
    window.set("straightness", length(motion.centre.back() - motion.centre.front()) / (pace.sum * motion.interval));
    window.set("herd_turning", turning.mean());
    window.set("herd_acceleration", acceleration.mean());
}

void describeOwnMotion(const WindowMotion& motion, Window& window) {
    auto [speed, turning, byAnimal, within, along, once, twice] = std::array<RunningMoments, 7>();
    double sharpest = 0;
    for (std::size_t i = 0; i < motion.velocity[0].size(); ++i) {
        RunningMoments acceleration;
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
    window.set("speed", speed.mean());
    window.set("turning", turning.mean());
    window.set("acceleration", byAnimal.mean());
    window.set("sharpest_acceleration", sharpest / byAnimal.mean());
    window.set("uneven_acceleration", byAnimal.sd() / byAnimal.mean());
    window.set("speed_within", within.mean());
    window.set("memory_within", once.mean() * within.count / within.squares);
    window.set("long_memory_within", twice.mean() * within.count / within.squares);
    window.set("share_along", along.squares / within.squares);
}

void describeDog(const WindowPaths& paths, const WindowMotion& motion, Window& window) {
    auto [distance, nearest, speed, acceleration, behind, course] = std::array<RunningMoments, 6>();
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
    window.set("dog_distance", distance.mean());
    window.set("dog_distance_change", distance.sd());
    window.set("dog_nearest", nearest.mean());
    window.set("dog_speed", speed.mean());
    window.set("dog_speed_change", speed.sd());
    window.set("dog_acceleration", acceleration.mean());
    window.set("dog_behind", behind.mean());
    window.set("dog_course", course.mean());
}

/// Each of these changes its sign if the window is played backwards.
void describeArrowOfTime(const WindowPaths& paths, const WindowMotion& motion, const NearestNeighbours& nearest,
                         Window& window) {
    auto [own, ofHerd, speed, acrossTurns, fallingIn, turningIn] = std::array<RunningMoments, 6>();
    const std::size_t steps = motion.course.size();
    for (std::size_t s = 1; s < steps; ++s) {
        ofHerd.add(length(motion.course[s]) - length(motion.course[s - 1]));
        for (std::size_t i = 0; i < paths.herd[s].size(); ++i) {
            const std::uint32_t other = nearest[s][i];
            const Vec2 before = motion.velocity[s - 1][i];
            const Vec2 after = motion.velocity[s][i];
            const double gain = length(after) - length(before);
            own.add(gain);
            speed.add(std::midpoint(length(before), length(after)));
            acrossTurns.add(gain * (1 - dot(unit(before), unit(after))));
            fallingIn.add(dot(unit(after), unit(motion.velocity[s][other])) -
                          dot(unit(before), unit(motion.velocity[s - 1][other])));
            const Vec2 toOther = unit(paths.herd[s][other] - paths.herd[s][i]);
            turningIn.add(std::abs(dot(unit(after), toOther)) - std::abs(dot(unit(before), toOther)));
        }
    }
    const auto radiusAt = [&](std::size_t s) {
        return momentsOf(valuesOf(paths.herd[s], [&](Vec2 at) { return length(at - motion.centre[s]); })).mean;
    };
    window.set("speed_skew", own.skewness());
    window.set("herd_speed_skew", ofHerd.skewness());
    window.set("speed_trend", own.mean() * static_cast<double>(steps) / speed.mean());
    window.set("size_trend", std::log(radiusAt(steps) / radiusAt(0)));
    window.set("speed_after_turn", acrossTurns.mean() / speed.mean());
    window.set("falling_in", fallingIn.mean());
    window.set("turning_in", turningIn.mean());
}

void describeWhatLasts(const WindowPaths& paths, const WindowMotion& motion, Window& window) {
    const Vec2 ahead = unit(motion.centre.back() - motion.centre.front(), {1, 0});
    const double slow = window["speed"] / 5;
    auto [first, last, both, paces, standing] = std::array<RunningMoments, 5>();
    for (std::size_t i = 0; i < paths.herd[0].size(); ++i) {
        const double from = cross(ahead, paths.herd.front()[i] - motion.centre.front());
        const double to = cross(ahead, paths.herd.back()[i] - motion.centre.back());
        first.add(from);
        last.add(to);
        both.add(from * to);
        RunningMoments pace;
        for (const std::vector<Vec2>& velocities : motion.velocity) {
            pace.add(length(velocities[i]));
            standing.add(length(velocities[i]) < slow ? 1 : 0);
        }
        paces.add(pace.mean());
    }
    window.set("keeps_side", both.mean() / (first.sd() * last.sd()));
    window.set("uneven_speed", paces.sd() / paces.mean());
    window.set("standing", standing.mean());
}

void describeAxes(const WindowPaths& paths, const WindowMotion& motion, Window& window) {
    auto [turning, along, speed] = std::array<RunningMoments, 3>();
    for (std::size_t s = 0; s < motion.velocity.size(); ++s) {
        for (std::size_t i = 0; i < paths.axes[s].size(); ++i) {
            const Vec2 axis = paths.axes[s][i];
            const Vec2 velocity = motion.velocity[s][i];
            if (!isFinite(axis + paths.axes[s + 1][i])) continue;
            turning.add(toDegrees(std::asin(std::min(1.0, std::abs(cross(axis, paths.axes[s + 1][i]))))));
            along.add(length(velocity) * (2 * square(dot(axis, unit(velocity))) - 1));
            speed.add(length(velocity));
        }
    }
    window.set("axis_turning", turning.mean());
    window.set("walks_along", along.mean() / speed.mean());
}

} // namespace

void describeMotion(const WindowPaths& paths, Window& window) {
    const WindowMotion motion(paths);
    const NearestNeighbours nearest = describeShape(paths, motion, window);
    describeHerdMotion(motion, window);
    describeOwnMotion(motion, window);
    if (!paths.dog.empty()) describeDog(paths, motion, window);
    describeArrowOfTime(paths, motion, nearest, window);
    describeWhatLasts(paths, motion, window);
    if (!paths.axes.empty()) describeAxes(paths, motion, window);
}

} // namespace drover
