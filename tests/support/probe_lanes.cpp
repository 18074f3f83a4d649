#include "tests/support/lane_probe.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/support/probe_lanes.cpp"
#include <hwy/foreach_target.h>
// Once for each instruction set:
#include "core/space/lane_search.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {
namespace {

std::array<double, 5> functionsOf(double a, double b) {
    return {hn::GetLane(exp(a).raw), hn::GetLane(log(b).raw), hn::GetLane(direction(a).x.raw),
            hn::GetLane(direction(a).y.raw), hn::GetLane(angleBetween(Lanes2(1, 0), Lanes2(a, b - 1)).raw)};
}

Vec2 uniformsOf(std::array<std::uint32_t, 2> key, std::uint32_t id) {
    const std::array<std::uint32_t, laneCount> ids{id};
    const Lanes2 draws = LaneRandom(key, ids.data()).uniformPair();
    return {hn::GetLane(draws.x.raw), hn::GetLane(draws.y.raw)};
}

std::vector<Vec2> neighboursOf(const NeighbourSearch& search, double radius, std::size_t k) {
    std::vector<float> x(search.size() + laneCount);
    std::vector<float> y(x.size());
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        x[slot] = static_cast<float>(search.position(slot).x);
        y[slot] = static_cast<float>(search.position(slot).y);
    }
    std::vector<Vec2> found(search.size());
    forEachVector(search, 0, search.size(), [&](Slots batch) HWY_ATTR {
        const LaneSearch lanes(search, x.data(), y.data(), batch);
        Lanes within;
        lanes.forEachWithinRadius(radius, [&](const Other& other) HWY_ATTR { within += where(other.counts, 1); });
        lanes.each([&](std::size_t slot, double value) { return found[slot].x = value; }, within);
        lanes.each([&](std::size_t slot, double value) { return found[slot].y = value; }, lanes.reachOfNearest(k));
    });
    return found;
}

} // namespace
} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drover {

HWY_EXPORT(functionsOf);
HWY_EXPORT(uniformsOf);
HWY_EXPORT(neighboursOf);

std::array<double, 5> test::laneFunctions(double a, double b) {
    return HWY_DYNAMIC_DISPATCH(functionsOf)(a, b);
}

Vec2 test::laneUniforms(std::array<std::uint32_t, 2> key, std::uint32_t id) {
    return HWY_DYNAMIC_DISPATCH(uniformsOf)(key, id);
}

std::vector<Vec2> test::laneNeighbours(const NeighbourSearch& search, double radius, std::size_t k) {
    return HWY_DYNAMIC_DISPATCH(neighboursOf)(search, radius, k);
}

} // namespace drover
#endif
