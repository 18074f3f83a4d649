#include "core/network/perception.h"

namespace drover {
namespace {

/// Writes numbers of about unit size, which grow slowly with what they stand for.
class InputWriter {
public:
    InputWriter(const OwnFrame& frame, std::vector<float>& inputs) : frame_(frame), inputs_(inputs) {}

    void number(double value) const { inputs_.push_back(static_cast<float>(value)); }
    /// Of a size that is usually 1, and may be 0.
    void size(double value) const { number(std::log(static_cast<float>(value) + 0.05F) / 1.5F); }
    void vector(Vec2 value) const {
        number(dot(value, frame_.ahead));
        number(dot(value, frame_.aside));
    }
    /// A long one grows as the root of its length.
    void squashed(Vec2 value) const { vector(1 / std::sqrt(std::sqrt(1 + lengthSquared(value))) * value); }
    /// With its angle doubled, as it is the same from both ends.
    Vec2 doubled(Vec2 axis) const {
        const Vec2 own = frame_.along(axis);
        return {square(own.x) - square(own.y), 2 * own.x * own.y};
    }
    void pair(Vec2 value) const {
        number(value.x);
        number(value.y);
    }

private:
    const OwnFrame& frame_;
    std::vector<float>& inputs_;
};

OwnFrame frameOf(const Memory& own, const Scales& scales, bool mirrored) {
    const Vec2 ahead = unit(own.step + 0.3 * own.meanStep[0] + 0.05 * own.meanStep[1], {1, 0});
    OwnFrame frame{ahead, mirrored ? -leftOf(ahead) : leftOf(ahead),
                   0.5 * own.meanChange[0] + 0.1 * scales.change * (2 + length(own.step) / scales.step),
                   scales.turn > 0 ? scales.turn : 1};
    frame.stop = frame.along(-own.step) / frame.size;
    return frame;
}

void writeOwnMotion(const InputWriter& write, const Memory& own, const OwnFrame& frame, const Scales& scales) {
    write.squashed(own.step / scales.step);
    for (const Vec2 change : own.changes) write.squashed(change / frame.size);
    write.squashed((own.meanStep[0] - own.step) / frame.size);
    write.squashed(own.meanStep[1] / scales.step);
    write.size(length(own.step) / scales.step);
    write.size(length(own.changes[0]) / scales.change);
    for (const double mean : own.meanLength) write.size(mean / scales.step);
    for (const double mean : own.meanChange) write.size(mean / scales.change);
    write.number(2 / (1 + own.age));
}

void writeNeighbour(const InputWriter& write, const Companion& other, const Memory& own, const Scales& scales) {
    const Memory& its = *other.memory;
    const double distance = length(other.offset) / scales.spacing;
    const Vec2 way = unit(other.offset);
    write.vector(way);
    write.vector(2 / (1 + square(distance)) * way);
    write.size(distance);
    write.squashed(2 / (scales.step + scales.change) * (its.step - own.step));
    write.number(std::clamp(dot(its.step - own.step, way) / scales.change / (1 + distance), -3.0, 3.0));
    write.squashed(its.changes[0] / scales.change);
    write.squashed((its.meanStep[0] - own.meanStep[0]) / scales.step);
    write.squashed(other.drawn.value_or(Vec2{}) / scales.change);
    write.number(other.drawn ? 1 : 0);
    if (scales.turn > 0) write.pair(write.doubled(other.axis));
}

void writeCompany(const InputWriter& write, const AnimalInput& seen, const Scales& scales) {
    const Memory& own = seen.memory;
    Memory sum = own;
    auto [axes, drawn] = std::array<Vec2, 2>();
    auto [distances, deciders, drawnLengths] = std::array<double, 3>();
    for (const Companion& other : seen.company) {
        sum.step += other.memory->step;
        sum.changes[0] += other.memory->changes[0];
        sum.changes[1] += other.memory->changes[1];
        sum.meanStep[0] += other.memory->meanStep[0];
        sum.meanStep[1] += other.memory->meanStep[1];
        sum.meanLength[0] += other.memory->meanLength[0];
        sum.meanChange[0] += other.memory->meanChange[0];
        distances += length(other.offset);
        if (scales.turn > 0) axes += write.doubled(other.axis);
        if (!other.drawn) continue;
        drawn += *other.drawn;
        drawnLengths += length(*other.drawn);
        ++deciders;
    }
    const auto count = static_cast<double>(seen.company.size() + 1);
    const Vec2 toCentre = seen.toCentre();
    write.squashed(toCentre / scales.spacing / 2);
    write.squashed(own.age > 0 ? (toCentre - own.meanToCentre) / scales.spacing : Vec2{});
    write.squashed(2 / (scales.step + scales.change) * (sum.step / count - own.step));
    write.squashed(2 / count / scales.change * sum.changes[0]);
    write.squashed(2 / count / scales.change * sum.changes[1]);
    write.squashed(sum.meanStep[0] / count / scales.step);
    write.squashed(sum.meanStep[1] / count / scales.step);
    write.squashed(2 / (deciders + 1) / scales.change * drawn);
    write.number(2 * deciders / (deciders + 2) - 1);
    write.size(deciders > 0 ? drawnLengths / deciders / scales.change : 1);
    write.size(length(sum.step) / count / scales.step);
    write.size(sum.meanLength[0] / count / scales.step);
    write.size(sum.meanChange[0] / count / scales.change);
    write.size(distances / count / scales.spacing / 2);
    if (scales.turn > 0) write.pair(axes / count);
}

/// A dog that is further off than any in the recording fades from notice.
void writeDog(const InputWriter& write, const std::optional<SensedDog>& dog, const Scales& scales) {
    const Range seen = scales.dogDistance;
    const double distance = dog ? length(dog->offset) : infinity;
    const double notice = std::clamp(2 - distance / seen.high, 0.0, 1.0);
    const double near = seen.middle() / (seen.middle() / 2 + seen.clamp(distance));
    const Vec2 way = dog ? notice * unit(dog->offset) : Vec2{};
    const Vec2 step = dog ? notice / scales.step * dog->step : Vec2{};
    write.vector(way);
    write.vector(square(near) * way);
    write.squashed(near * step);
    write.size(length(step));
    write.number(std::clamp(dot(step, way), -3.0, 3.0));
    write.number(2 * near - 2);
}

void writeSurroundings(const InputWriter& write, const AnimalInput& seen, const Scales& scales) {
    for (const Wall& wall : seen.walls) {
        const double gap = std::min(wall.gap, scales.wallReach());
        write.vector((1 - gap / scales.wallReach()) * wall.normal);
        write.vector(2 / (1 + square(gap / scales.step)) * wall.normal);
        write.size(gap / scales.step / 2);
        // How soon it would hit the wall.
        write.number(2 * std::max(0.0, -dot(seen.memory.step, wall.normal)) /
                     (gap + length(seen.memory.step) + 0.1 * scales.change));
    }
    // Five smooth patterns over the arena, and their slopes, of which a liking for places can be made.
    const auto [x, y] = seen.place.value_or(Vec2{});
    const double has = seen.place ? 1 : 0;
    for (const double value : {x, y, 2 * x * y, x * x - y * y}) write.number(value);
    for (const Vec2 slope : {Vec2{has, 0}, {0, has}, {y, x}, {x, -y}, {x, y}}) write.vector(slope);
}

} // namespace

Vec2 AnimalInput::toCentre() const {
    Vec2 sum;
    for (const Companion& other : company) sum += other.offset;
    return sum / static_cast<double>(company.size() + 1);
}

OwnFrame perceive(const AnimalInput& seen, const Scales& scales, bool mirrored, Percepts& percepts) {
    const OwnFrame frame = frameOf(seen.memory, scales, mirrored);
    const InputWriter write(frame, percepts.own);
    for (const float trait : seen.traits) write.number(trait);
    writeOwnMotion(write, seen.memory, frame, scales);
    writeCompany(write, seen, scales);
    if (scales.hasDog()) writeDog(write, seen.dog, scales);
    if (scales.hasWalls) writeSurroundings(write, seen, scales);
    if (scales.turn > 0) write.pair(write.doubled(seen.axis));

    // A lone animal has itself for a neighbour, far off and in no direction.
    const Companion none{&seen.memory};
    const auto neighbours = seen.company.empty()
                                ? std::span(&none, 1)
                                : std::span(seen.company).first(std::min(mostNeighbours, seen.company.size()));
    const auto nearest = std::ssize(percepts.neighbours);
    for (const Companion& other : neighbours) writeNeighbour({frame, percepts.neighbours}, other, seen.memory, scales);
    percepts.own.insert(percepts.own.end(), percepts.neighbours.begin() + nearest,
                        percepts.neighbours.begin() + nearest +
                            (std::ssize(percepts.neighbours) - nearest) / std::ssize(neighbours));
    percepts.counts.push_back(static_cast<std::uint32_t>(neighbours.size()));
    return frame;
}

OwnFrame perceive(const DogInput& seen, const Scales& scales, bool mirrored, Percepts& percepts) {
    const OwnFrame frame = frameOf(seen.memory, scales, mirrored);
    const InputWriter write(frame, percepts.own);
    writeOwnMotion(write, seen.memory, frame, scales);
    write.vector(unit(seen.toCentre));
    write.squashed(2 / scales.spacing * (seen.toCentre - scales.spacing * unit(seen.toCentre)));
    write.size(length(seen.toNearest) / scales.spacing);
    write.squashed(seen.herdStep / scales.step);
    write.size(length(seen.herdStep) / scales.step);
    const Vec2 way = atMost(seen.toGoal / scales.spacing, 1);
    write.vector(way);
    write.vector(cross(unit(seen.toCentre), way) * leftOf(unit(seen.toCentre)));
    write.number(dot(unit(seen.toCentre), way));
    write.size(std::min(length(seen.toGoal) / scales.spacing, 2.0));
    percepts.counts.push_back(0);
    return frame;
}

NetworkShape herdNetworkShape(const Scales& scales, std::size_t width) {
    Percepts one;
    perceive(AnimalInput(), scales, false, one);
    return {one.own.size(), one.neighbours.size(), width, Mixture::outputsFor(scales.turn > 0)};
}

NetworkShape dogNetworkShape(std::size_t width) {
    Percepts one;
    perceive(DogInput(), {}, false, one);
    return {one.own.size(), 0, width, Mixture::outputsFor(false)};
}

std::optional<Vec2> placeIn(const Field& field, Vec2 point) {
    if (field.layout().arena.empty()) return std::nullopt;
    const auto [centre, size] = field.bounds();
    return Vec2{2 * (point.x - centre.x) / size.x, 2 * (point.y - centre.y) / size.y};
}

} // namespace drover
