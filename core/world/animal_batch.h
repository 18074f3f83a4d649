// Compiled once for each instruction set: see core/base/lanes.h.
#if defined(DROVER_ANIMAL_BATCH_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DROVER_ANIMAL_BATCH_H
#undef DROVER_ANIMAL_BATCH_H
#else
#define DROVER_ANIMAL_BATCH_H
#endif

#include "core/space/lane_search.h"
#include "core/world/view.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {

/// Some neighbouring animals of the frozen herd, one a lane, and their places in the next state.
class AnimalBatch : public LaneSearch {
public:
    AnimalBatch(const View& view, HerdState& next, std::array<std::uint32_t, 2> key, Slots batch)
        : LaneSearch(view.neighbours, view.herd.column(HerdState::x), view.herd.column(HerdState::y), batch),
          view_(view), next_(next), key_(key) {}

    HWY_INLINE Lanes get(std::size_t column) const { return hn::LoadU(Floats(), view_.herd.column(column) + first()); }
    HWY_INLINE Lanes2 getPair(std::size_t column) const { return {get(column), get(column + 1)}; }
    HWY_INLINE Lanes2 heading() const { return getPair(HerdState::headingX); }
    /// What has been written for the next step so far.
    HWY_INLINE Lanes2 wantedVelocity() const { return wantedPair(HerdState::velocityX); }
    HWY_INLINE Lanes2 wantedPair(std::size_t column) const {
        return {hn::MaskedLoad(inUse(), Floats(), next_.column(column) + first()),
                hn::MaskedLoad(inUse(), Floats(), next_.column(column + 1) + first())};
    }

    HWY_INLINE void set(std::size_t column, Lanes value) const {
        if (usesEveryLane()) // a masked store is slow on AMD's processors
            hn::StoreU(value.raw, Floats(), next_.column(column) + first());
        else
            hn::BlendedStore(value.raw, inUse(), Floats(), next_.column(column) + first());
    }
    HWY_INLINE void setPair(std::size_t column, Lanes2 value) const {
        set(column, value.x);
        set(column + 1, value.y);
    }
    HWY_INLINE void setMotion(Lanes2 unitHeading, Lanes2 velocity) const {
        setPair(HerdState::headingX, unitHeading);
        setPair(HerdState::velocityX, velocity);
    }

    LaneRandom random() const { return {key_, view_.herd.ids().data() + first()}; }

    /// From each animal to `point`, the short way round.
    HWY_INLINE Lanes2 offsetTo(Vec2 point) const { return shortest(Lanes2(point) - position(), view_.field.period()); }

    /// As Field::push, with a reach for the walls and one for what stands on the field.
    HWY_INLINE Lanes2 push(double wallReach, double barrierReach) const {
        Lanes2 sum;
        if (view_.field.boundary() == Boundary::walls) {
            const auto strength = [wallReach](Lanes distance)
                                      HWY_ATTR { return max(0, 1 - distance * (1 / wallReach)); };
            const Lanes2 toFarSide = offsetTo(view_.field.size());
            sum = {strength(position().x) - strength(toFarSide.x), strength(position().y) - strength(toFarSide.y)};
        }
        if (view_.field.isBare()) return sum;
        std::array<Vec2, laneCount> pushes{};
        sum.x += each([&](std::size_t slot, double) {
            return (pushes[slot - first()] = view_.field.barriers().push(view_.herd.position(slot), barrierReach)).x;
        });
        sum.y += each([&](std::size_t slot, double) { return pushes[slot - first()].y; });
        return sum;
    }

private:
    const View& view_;
    HerdState& next_;
    std::array<std::uint32_t, 2> key_;
};

/// Calls `work(const AnimalBatch&)` for the animals that are in view.
template <class Work>
HWY_INLINE void forEachBatch(const View& view, HerdState& next, Purpose purpose, const Work& work) {
    Random keys(view.seed, view.step, UINT32_MAX, purpose);
    const std::array key{keys.bits(), keys.bits()};
    forEachVector(view.neighbours, view.begin, view.end,
                  [&](Slots batch) HWY_ATTR { work(AnimalBatch(view, next, key, batch)); });
}

} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
