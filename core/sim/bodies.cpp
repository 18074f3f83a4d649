#include "core/sim/bodies.h"

#include <algorithm>

// Contacts are resolved by moving positions, one after another, as in Müller et al. 2007.

namespace drover {
namespace {

constexpr int usualSweeps = 3;
constexpr int mostSweepsInACrush = 30;
constexpr double crush = 0.15; // of the width: an overlap that is worth more sweeps
constexpr double mostParts = 8;
constexpr std::uint32_t mostToTryAllPairs = 256; // for so few, that is quicker than a search
constexpr double slack = 0.03; // of the width: so much overlap is left alone, and a herd at rest stays still
constexpr std::uint64_t yieldingSteps = 16; // how long an animal stays pushy or meek

/// The axis follows the stride like a trailer, so it rests when the animal does. One that turns back goes round.
Vec2 trailed(Vec2 axis, Vec2 stride, double towBar) {
    if (dot(axis, stride) < 0) stride = std::copysign(length(stride), cross(axis, stride)) * leftOf(axis);
    return unit(towBar * axis + stride, axis);
}

} // namespace

Bodies::Bodies(double length, double width, const Field& field, std::size_t firstColumn)
    : length_(std::max(length, width)), width_(width), halfSpine_((length_ - width) / 2),
      inertia_((square(length_) + square(width)) / 12), forCentres_(field.narrowedBy(width / 2)), column_(firstColumn) {
}

void Bodies::takeStrides(const View& view, HerdState& next) {
    resolve(view, next, view.dt);
}

bool Bodies::makeRoom(const View& view, HerdState& next) {
    return resolve(view, next, 0);
}

bool Bodies::resolve(const View& view, HerdState& next, double dt) {
    const HerdState& herd = view.herd;
    movers_.resize(herd.size());
    double longest = 0;
    for (std::size_t i = 0; i < herd.size(); ++i) {
        const Vec2 stride = dt * herd.agility(i) * next.velocity(i);
        const Vec2 at = herd.position(i);
        const double far = length(stride);
        longest = std::max(longest, far);
        // Equals would wedge each other in a gate for ever, so who yields keeps changing.
        const double yielding =
            Random(view.seed, (view.step + herd.id(i)) / yieldingSteps, herd.id(i), Purpose::contact).uniform();
        movers_[i] = {.stride = stride,
                      .axis =
                          view.traits.hasAxis && dt > 0 ? next.axis(i) : trailed(axisOf(herd, i), stride, length_ / 2),
                      .reach = length_ / 2 + far,
                      .give = 0.05 + square(yielding),
                      .nearFence = view.field.pushOfWalls(at, length_ + far) != Vec2{} ||
                                   view.field.barriers().clearance({at, at}, length_ + far) < length_ + far};
    }
    findPairs(view, longest);
    // A stride that is longer than a body is wide would jump into others, so it is taken in parts.
    const double parts = std::clamp(std::ceil(longest / width_), 1.0, mostParts);
    bool touched = false;
    for (int part = 0; part < parts; ++part) {
        for (Mover& mover : movers_) mover.shift += mover.stride / parts;
        for (int sweeps = 1; sweeps <= mostSweepsInACrush; ++sweeps) {
            const double deepest = sweep(view);
            touched = touched || deepest > 0;
            if (deepest <= (sweeps < usualSweeps ? 0 : crush * width_)) break;
        }
    }
    for (std::size_t i = 0; i < herd.size(); ++i) {
        const Vec2 from = herd.position(i);
        const Vec2 to = view.goal.allowed(from, forCentres_.move(from, movers_[i].shift), view.field);
        if (dt > 0) next.setVelocity(i, view.field.offset(from, to) / dt);
        next.setPosition(i, to);
        setAxis(next, i, movers_[i].axis);
    }
    return touched;
}

double Bodies::sweep(const View& view) {
    double deepest = 0;
    for (const Pairing& pair : pairs_) deepest = std::max(deepest, separate(pair));
    for (std::size_t i = 0; i < movers_.size(); ++i)
        if (movers_[i].nearFence)
            deepest = std::max(deepest, keepOffFences(view.field, view.herd.position(i), movers_[i]));
    return deepest;
}

void Bodies::findPairs(const View& view, double longestStride) {
    const auto count = static_cast<std::uint32_t>(movers_.size());
    const auto consider = [&](const Pairing& pair) {
        if (lengthSquared(pair.offset) > square(movers_[pair.first].reach + movers_[pair.second].reach)) return;
        if (!movers_[pair.first].nearFence ||
            view.field.isClear(view.herd.position(pair.first), view.herd.position(pair.second)))
            pairs_.push_back(pair);
    };
    pairs_.clear();
    if (count > mostToTryAllPairs || view.field.period() != Vec2{}) {
        // Of two animals, the one with the longer stride looks for the other.
        for (std::uint32_t i = 0; i < count; ++i)
            view.neighbours.forEachWithin(i, 2 * movers_[i].reach, [&](const Neighbour& other) {
                if (std::pair{movers_[i].reach, i} > std::pair{movers_[other.slot].reach, other.slot})
                    consider({i, other.slot, other.offset});
            });
        return;
    }
    const auto wide = static_cast<float>(square(length_ + 2 * longestStride));
    const float* x = view.herd.column(HerdState::x);
    const float* y = view.herd.column(HerdState::y);
    std::array<std::uint32_t, mostToTryAllPairs> near{};
    for (std::uint32_t i = 0; i < count; ++i) {
        std::size_t found = 0;
        for (std::uint32_t j = i + 1; j < count; ++j) {
            near[found] = j;
            found += (x[j] - x[i]) * (x[j] - x[i]) + (y[j] - y[i]) * (y[j] - y[i]) < wide ? 1 : 0;
        }
        for (const std::uint32_t j : std::span(near).first(found))
            consider({i, j, view.herd.position(j) - view.herd.position(i)});
    }
}

double Bodies::separate(const Pairing& pair) {
    Mover& a = movers_[pair.first];
    Mover& b = movers_[pair.second];
    const Vec2 apart = pair.offset + b.shift - a.shift;
    if (lengthSquared(apart) >= square(length_)) return 0;

    // The nearest points of the spines. The 1.05 picks the middle of the stretch where parallel ones touch.
    const auto onSpine = [this](double along) { return std::clamp(along, -halfSpine_, halfSpine_); };
    const double cosine = dot(a.axis, b.axis);
    const double ofA = dot(apart, a.axis);
    const double ofB = dot(apart, b.axis);
    const double alongB =
        onSpine(onSpine((1.05 * ofA - cosine * ofB) / (square(1.05) - square(cosine))) * cosine - ofB);
    const Vec2 armA = onSpine(ofA + alongB * cosine) * a.axis;
    const Vec2 armB = alongB * b.axis;
    const Vec2 gap = apart + armB - armA;
    if (lengthSquared(gap) >= square((1 - slack) * width_)) return 0;

    const double distance = length(gap);
    const Vec2 normal = distance > slack * width_ ? gap / distance : unit(apart, leftOf(a.axis));
    // The one that walks into the other yields most, so that no pressure builds up from the back of a crowd.
    const double closingA = std::max(0.0, dot(a.stride, normal));
    const double closingB = std::max(0.0, -dot(b.stride, normal));
    const double blame = closingA + closingB > 0 ? closingA / (closingA + closingB) : 0.5;
    const double giveA = a.give * (0.1 + blame);
    const double giveB = b.give * (1.1 - blame);
    const double impulse =
        (width_ - distance) / (giveA * (1 + turnability(armA, normal)) + giveB * (1 + turnability(armB, normal)));
    shove(a, armA, -giveA * impulse * normal);
    shove(b, armB, giveB * impulse * normal);
    return width_ - distance;
}

/// The middle of a body never comes within half its width of a fence. Its ends are eased away.
double Bodies::keepOffFences(const Field& field, Vec2 from, Mover& mover) const {
    const double radius = width_ / 2;
    const Vec2 centre = forCentres_.move(from, mover.shift);
    double deepest = length(field.offset(from, centre) - mover.shift);
    mover.shift = field.offset(from, centre);
    for (const double side : {1.0, -1.0}) {
        const Vec2 arm = side * halfSpine_ * mover.axis;
        const Vec2 depth = radius * (field.isClear(centre, centre + arm) ? field.push(centre + arm, radius)
                                                                         : unit(field.push(centre, length_)));
        if (lengthSquared(depth) <= square(slack * width_)) continue;
        // A fence does not turn the head away, or one that lies across a gate could never face it.
        const Vec2 lever = side > 0 ? Vec2{} : arm;
        shove(mover, lever, depth / (1 + turnability(lever, unit(depth))));
        deepest = std::max(deepest, length(depth));
    }
    return deepest > slack * width_ ? deepest : 0;
}

void Bodies::shove(Mover& mover, Vec2 arm, Vec2 impulse) const {
    mover.shift += impulse;
    mover.axis = unit(mover.axis + cross(arm, impulse) / inertia_ * leftOf(mover.axis));
}

} // namespace drover
