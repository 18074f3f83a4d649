#pragma once

#include "core/world/dog.h"
#include "core/world/field.h"
#include "core/world/herd_state.h"

#include <deque>

namespace drover {

/// The animals that the dogs know of, as they believe them to be.
struct Sighting {
    std::vector<std::uint32_t> ids;
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
    std::vector<Vec2> headings;

    std::size_t size() const { return ids.size(); }
    void add(std::uint32_t id, Vec2 position, Vec2 velocity, Vec2 heading);
    void clear();
};

/// What limits the dogs' knowledge of the herd, under any strategy.
struct SightSettings {
    static constexpr std::string_view section = "dogs";

    std::optional<double> range;
    double positionError = 0;
    double delay = 0;

    static void describe(Schema<SightSettings>& s);
};

/// The true world, of which the dogs see a part.
struct Scenery {
    const HerdState& herd;
    std::span<const Dog> dogs;
    const Field& field;
    std::uint64_t seed;
    double time;
};

/// What the dogs see together. An animal that is out of sight is taken to stand where it was last seen, until a dog
/// sees that place empty.
class Eyesight {
public:
    /// Valid until the next look. An error of position gives way to another within `errorTime`.
    const Sighting& look(const Scenery& world, const SightSettings& limits, double errorTime);

private:
    Sighting now_;
    Sighting before_;
    std::deque<std::pair<double, Sighting>> underWay_; ///< with their times, the oldest first
};

} // namespace drover
