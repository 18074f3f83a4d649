#include "core/dogs/proposals.h"

#include <algorithm>

namespace drover {
namespace {

/// Enough for sheep to see where a dog is heading.
double creepOf(const Outlook& outlook) {
    return std::min(0.05 * outlook.walk, outlook.topSpeed);
}

std::size_t drawnByWeight(std::span<const double> weights, Random& random) {
    double luck = random.uniform();
    for (std::size_t c = 0; c + 1 < weights.size(); ++c) {
        luck -= weights[c];
        if (luck <= 0) return c;
    }
    return weights.size() - 1;
}

/// `step`, turned to go round the flock if it would end within `room` of a clump.
Vec2 roundTheClumps(const Outlook& outlook, const HerdSketch::Clumps& clumps, Vec2 at, Vec2 step, double room) {
    const Field& field = outlook.view.field;
    const auto gapOf = [&](const Clump& clump) { return length(field.offset(clump.centre, at + step)) - clump.radius; };
    const Clump& nearest = *std::ranges::min_element(clumps, {}, gapOf);
    const double lack = room - gapOf(nearest);
    if (lack <= 0.3 * room) return step;
    const Vec2 out = unit(field.offset(nearest.centre, at));
    const bool anticlockwise = cross(field.offset(outlook.herd.middleOf(clumps, field), at), step) > 0;
    const double outward = std::clamp(dot(step, out) + lack, -length(step), length(step));
    const double along = std::sqrt(std::max(0.0, lengthSquared(step) - square(outward)));
    return outward * out + (anticlockwise ? along : -along) * leftOf(out);
}

} // namespace

Proposal Proposal::drawn(const Outlook& outlook, const Posts& posts, std::span<const VelocityPlan> courses,
                         Random& random) {
    Proposal proposal{.dog = random.below(courses.size()),
                      .begin = static_cast<std::size_t>(square(random.uniform()) * (stepsInAPlan - 2)),
                      .end = stepsInAPlan};
    if (random.chance(0.55)) {
        proposal.speed = outlook.topSpeed * std::min(1.0, random.uniform(0.1, 1.5));
        proposal.room = outlook.room * std::exp(random.uniform(0, 0.9));
        if (random.chance(0.5)) proposal.outrun = outlook.response.reach * random.uniform(0, 2);
        for (std::size_t turn = 0; turn < 2; ++turn) {
            proposal.clumps[turn] = drawnByWeight(outlook.weights, random);
            proposal.posts[turn] = posts.behind(proposal.clumps[turn], 0.65 * random.normal(), proposal.room);
        }
        if (random.chance(0.5)) {
            proposal.clumps[1] = proposal.clumps[0];
            proposal.posts[1] = proposal.posts[0];
        }
        return proposal;
    }
    proposal.end = proposal.begin + 1 + random.below(4);
    proposal.speed = outlook.topSpeed * square(random.uniform());
    proposal.bearing = random.unitVector();
    if (const Vec2 now = courses[proposal.dog][proposal.begin]; now != Vec2{} && random.chance(0.5)) {
        proposal.speed = length(now) * std::exp(random.normal());
        proposal.bearing = turned(unit(now), 0.5 * random.normal());
    }
    proposal.speed = std::clamp(proposal.speed, creepOf(outlook), outlook.topSpeed);
    return proposal;
}

/// To the post, round any fence and any clump. From there it goes to the other post, or else edges in.
Vec2 Proposal::nextVelocity(const Outlook& outlook, const Posts& ways, Vec2 at, const HerdSketch::Clumps& now) {
    if (bearing) return speed * *bearing;
    const Field& field = outlook.view.field;
    const double stride = speed * outlook.planningStep;
    const auto toPost = [&] { return field.offset(at, now[clumps[0]].centre + posts[0]); };
    if (length(toPost()) < 0.7 * stride) {
        std::swap(clumps[0], clumps[1]);
        std::swap(posts[0], posts[1]);
    }
    const Clump& worked = now[clumps[0]];
    Vec2 step = toPost() + outlook.planningStep * worked.speed * worked.heading;
    if (!field.isClear(at, at + toPost())) {
        const Leg& detour = ways.detour(dog, clumps[0]);
        const Vec2 toCorner = field.offset(at, outlook.view.dogs[dog].position + detour.offset);
        if (detour.offset != Vec2{}) step = toCorner + std::max(0.0, stride - length(toCorner)) * detour.onward;
    } else if (const double creep = creepOf(outlook) * outlook.planningStep; length(step) < creep) {
        step = -creep * unit(posts[0]);
    }
    const double farRound = std::clamp(0.8 - dot(unit(field.offset(worked.centre, at)), unit(posts[0])), 0.0, 1.0);
    return roundTheClumps(outlook, now, at, atMost(step, stride), room + farRound * outrun) / outlook.planningStep;
}

void changePace(std::span<VelocityPlan> courses, double topSpeed, Random& random) {
    const double factor = std::exp(random.uniform(-2, 0.7));
    const std::size_t begin = random.below(stepsInAPlan / 2);
    const std::size_t steps = 1 + random.below(stepsInAPlan - begin);
    for (VelocityPlan& course : courses)
        for (Vec2& velocity : std::span(course).subspan(begin, steps)) velocity = atMost(factor * velocity, topSpeed);
}

} // namespace drover
