#include "core/dogs/collect_drive.h"

namespace drover {
namespace {

struct CollectDriveSettings {
    static constexpr std::string_view section = "dogs";

    double pace = 1.5;
    double halt = 3;
    double noise = 0.3;

    static void describe(Schema<CollectDriveSettings>& s) {
        using C = CollectDriveSettings;
        s.add(&C::pace, {.key = "pace",
                         .unit = "×",
                         .range = {0.1, 5},
                         .help = "A dog's speed, as a multiple of a fleeing sheep's (δ_s / δ)."});
        s.add(&C::halt, {.key = "halt",
                         .label = "Halt within",
                         .unit = "×",
                         .range = {0, 10},
                         .help = "A dog waits while a sheep is within this many personal spaces (3 r_a)."});
        s.add(&C::noise, {.key = "noise",
                          .range = {0, 2},
                          .shown = Shown::folded,
                          .help = "Weight of a random direction in each step of a dog (e)."});
    }
};

class CollectDrive : public Strategy {
public:
    explicit CollectDrive(const CollectDriveSettings& settings) : p_(settings) {}

    void steer(const View& view, std::span<Dog> next) const override {
        for (std::uint32_t d = 0; d < next.size(); ++d) {
            Dog& dog = next[d];
            dog.target = steeringPoint(view).value_or(dog.position);
            dog.velocity = {};
            if (hasSheepWithin(view, dog.position, p_.halt * view.traits.personalSpace)) continue;
            const Vec2 way = view.field.offset(dog.position, dog.target);
            const Vec2 error = p_.noise * Random(view.seed, view.step, d, Purpose::dog).unitVector();
            dog.velocity = std::min(p_.pace * view.traits.fleeSpeed, length(way) / view.dt) * unit(unit(way) + error);
        }
    }

private:
    static std::optional<Vec2> steeringPoint(const View& view) {
        const HerdShape& shape = view.shape;
        const double space = view.traits.personalSpace;
        if (length(shape.farthest) > view.traits.gatheredRadius(view.herd.size()))
            return shape.centre + shape.farthest + space * unit(shape.farthest);
        if (!view.goal.exists() || view.herd.size() == 0) return std::nullopt;
        const double behind = space * std::sqrt(static_cast<double>(view.herd.size()));
        return shape.centre - behind * view.goal.wayFrom(shape.centre, view.field);
    }

    static bool hasSheepWithin(const View& view, Vec2 point, double distance) {
        for (std::size_t i = 0; i < view.herd.size(); ++i)
            if (lengthSquared(view.field.offset(point, view.herd.position(i))) < distance * distance) return true;
        return false;
    }

    CollectDriveSettings p_;
};

} // namespace

StrategyEntry collectDriveStrategy() {
    return strategyEntry<CollectDrive, CollectDriveSettings>(
        "collect-drive", "Fetch the farthest sheep while the herd is too wide, else push from behind (Strömbom 2014).");
}

} // namespace drover
