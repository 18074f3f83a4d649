#include "core/herds/learned_terms.h"

namespace drover {

const RuleTable& herdRuleTable() { // NOLINT(readability-function-size): a list of declarations
    static const RuleTable table{
        {{.key = "herd_motion",
          .help = "Weights of the herd's velocity, of that times its speed, of its direction, and of its last change "
                  "and the part of that along its course. Every weight gives a change of velocity in one interval, in "
                  "usual speeds."},
         Topic::ownMotion,
         5},
        {{.key = "own_motion",
          .help =
              "Weights of an animal's velocity within the herd (whole, along the course, by the herd's speed, by its "
              "own size), of its last change (whole, along, by its size), of its direction, and of its recent drift."},
         Topic::ownMotion,
         9},
        {{.key = "attraction_curve",
          .help = "The pull towards each neighbour at 0.35, 0.8, 1.35, 2.2, 3.6 and 5.8 spacings. It ends at 9."},
         Topic::attraction,
         6},
        {{.key = "attraction_by_speed", .help = "What each of those gains when the herd goes one usual speed faster."},
         Topic::attraction,
         6},
        {{.key = "alignment_curve",
          .help = "The share of a neighbour's relative velocity that is taken on, at 0.55, 1.8 and 3.6 spacings. It "
                  "ends at 9."},
         Topic::alignment,
         3},
        {{.key = "attraction_ahead",
          .help = "The extra pull of a neighbour straight ahead, at those three distances; one behind loses as much."},
         Topic::ahead,
         3},
        {{.key = "alignment_ahead", .help = "The same for alignment."}, Topic::ahead, 3},
        {{.key = "centre_pull",
          .help = "Weights of the way to the herd's centre in herd radii: whole, along the course, both by speed, and "
                  "by distance."},
         Topic::centre,
         5},
        {{.key = "dog_push",
          .help = "The push from a standing dog at 0.4, 0.8, 1.4 and 2.4 usual dog distances. It ends at 5."},
         Topic::dog,
         4},
        {{.key = "dog_push_by_speed", .help = "What each of those gains for each usual speed of the dog."},
         Topic::dog,
         4},
        {{.key = "dog_course_curve", .help = "The share of the dog's velocity that is taken on, at those distances."},
         Topic::dog,
         4},
        {{.key = "dog_haste", .help = "The share of the herd's own velocity that is added, at those distances."},
         Topic::dog,
         4},
        {{.key = "adjust_cohesion",
          .label = "Extra cohesion",
          .search = Range{-0.05, 0.1},
          .help = "Extra pull to the herd's centre."},
         Topic::adjustment},
        {{.key = "adjust_length",
          .label = "Extra pull lengthwise",
          .shown = Shown::folded,
          .help = "Extra pull to the centre along the herd's course."},
         Topic::adjustment},
        {{.key = "adjust_return",
          .label = "Extra pull on strays",
          .search = Range{0, 0.3},
          .help = "Extra pull on an animal that is outside the herd."},
         Topic::adjustment},
        {{.key = "adjust_spacing",
          .label = "Extra spacing",
          .search = Range{-0.1, 0.3},
          .help = "Extra push from a neighbour that is very near."},
         Topic::adjustment},
        {{.key = "adjust_drag",
          .label = "Extra drag",
          .shown = Shown::folded,
          .help = "Extra damping of an animal's velocity within the herd."},
         Topic::adjustment},
        {{.key = "adjust_place",
          .label = "Extra pull to its place",
          .shown = Shown::folded,
          .help = "Extra pull back to an animal's recent place in the herd."},
         Topic::adjustment},
        {{.key = "adjust_pace", .search = Range{-0.05, 0.05}, .help = "Extra push along the herd's course."},
         Topic::adjustment},
        {{.key = "adjust_company",
          .shown = Shown::folded,
          .help = "Extra pull towards a nearest neighbour that is far away."},
         Topic::adjustment},
        {{.key = "adjust_by_speed",
          .shown = Shown::folded,
          .help = "Extra pull to the centre when the herd goes one usual speed faster."},
         Topic::adjustment},
        {{.key = "own_noise",
          .range = {0, 100},
          .search = Range{0.1, 0.6},
          .help = "The standard deviation of each animal's own random change of velocity, in usual speeds."},
         Topic::noise},
        {{.key = "own_noise_by",
          .help = "How its logarithm grows with that of the herd's speed, the square of that, the animal's own speed "
                  "and the dog's distance."},
         Topic::noise,
         4},
        {{.key = "noise_by_density",
          .shown = Shown::folded,
          .help = "How it grows with the logarithm of the local density. It is 0 unless that improved held-out "
                  "prediction."},
         Topic::noise},
        {{.key = "shared_noise",
          .range = {0, 100},
          .search = Range{0.05, 0.4},
          .help = "The same for the random change that the whole herd shares."},
         Topic::noise},
        {{.key = "shared_noise_by",
          .help = "How its logarithm grows with that of the herd's speed, the square of that, the herd's last change "
                  "and the dog's speed."},
         Topic::noise,
         4},
        {{.key = "noise_along",
          .range = {0, 1},
          .help = "The share of the own and of the shared noise that lies along the herd's course."},
         Topic::noise,
         2},
        {{.key = "noise_spread",
          .range = {0, 1.5},
          .help = "How much the logarithm of the noise varies: at once, in bursts, between animals and "
                  "slowly for the whole herd; "
                  "and that of the shared noise."},
         Topic::noise,
         5},
        {{.key = "spread_by_speed",
          .range = {-3, 3},
          .shown = Shown::folded,
          .help = "How the first three of those grow with the logarithm of the herd's speed. Slow sheep move in fits "
                  "and starts."},
         Topic::noise},
        {{.key = "noise_together",
          .range = {0, 1},
          .shown = Shown::folded,
          .help = "The weight of its two nearest neighbours' noise in an animal's own."},
         Topic::noise},
        {{.key = "strain",
          .range = {0, 10},
          .shown = Shown::folded,
          .help = "The size of a slow random push that stretches, shears or turns the herd as a whole, at its radius."},
         Topic::noise},
        {{.key = "bend",
          .help = "How the velocity changes within an interval: as a share of the change between intervals, and at "
                  "random, as a share of the own noise."},
         Topic::noise,
         2},
        {{.key = "interval",
          .unit = units::second,
          .range = {1e-6, 1e6},
          .restarts = true,
          .meaning = Meaning::timeStep,
          .help = "The time between an animal's decisions. A step is a fifth of it."},
         Topic::scale},
        {{.key = "usual_speed",
          .unit = units::metrePerSecond,
          .range = {1e-12, 1e12},
          .help = "The median speed in the recording."},
         Topic::scale},
        {{.key = "top_speed", .unit = units::metrePerSecond, .range = {1e-12, 1e12}, .help = "No animal is faster."},
         Topic::scale},
        {{.key = "usual_spacing",
          .unit = units::metre,
          .range = {1e-12, 1e12},
          .help = "The median distance to the nearest neighbour in the recording."},
         Topic::scale},
        {{.key = "usual_radius",
          .unit = units::metre,
          .range = {1e-12, 1e12},
          .help = "The recorded herd's root mean square distance to its centre."},
         Topic::scale},
        {{.key = "usual_count", .range = {1, 1e9}, .help = "The number of animals in the recording."}, Topic::scale},
        {{.key = "usual_dog_distance",
          .unit = units::metre,
          .range = {1e-12, 1e12},
          .help = "The median distance from the herd's centre to the dog."},
         Topic::scale},
        {{.key = "seen_dog_distance",
          .unit = units::metre,
          .range = {0, 1e12},
          .help = "The range of that distance in the recording; 0 to 0 if there was no dog."},
         Topic::scale,
         2}};
    return table;
}

HerdTerms herdTermsOf(const Situation& seen, const LearnedRule& rule) {
    using namespace herd_rule;
    HerdTerms terms{};
    const auto set = [&](Part part, std::initializer_list<Vec2> values) {
        std::ranges::copy(values, terms.begin() + static_cast<std::ptrdiff_t>(rule.offsetOf(part)));
    };
    const auto add = [&](Part part, std::size_t knot, Vec2 value) {
        if (knot < rule.table()[part].size) terms[rule.offsetOf(part) + knot] += value;
    };

    const double speed = rule[usualSpeed];
    const Vec2 herd = seen.herd.velocity / speed;
    const Vec2 course = softUnit(herd, 0.13);
    const double haste = std::min(length(herd), 3.5) - 1;
    const auto along = [course](Vec2 vector) { return dot(vector, course) * course; };
    const Vec2 turn = seen.herd.change / speed;
    const Vec2 within = (seen.own.velocity - seen.herd.velocity) / speed;
    const Vec2 swerve = (seen.own.change - seen.herd.change) / speed;
    set(herdMotion, {herd, haste * herd, course, turn, along(turn)});
    set(ownMotion,
        {within, along(within), haste * within, std::min(length(within), 1.7) * within, swerve, along(swerve),
         std::min(length(swerve), 2.5) * swerve, softUnit(herd + within, 0.13) - course, seen.drift / speed});

    for (std::size_t n = 0; n < seen.neighbours.size(); ++n) {
        const double apart = std::sqrt(seen.neighbours[n].distanceSquared);
        if (apart == 0) continue;
        const Vec2 way = seen.neighbours[n].offset / apart;
        const Vec2 relative = (seen.neighbourVelocities[n] - seen.own.velocity) / speed;
        forKnotsAbout(attractionKnots, apart / rule[spacing], [&](std::size_t knot, double weight) {
            add(attraction, knot, weight * way);
            add(attractionBySpeed, knot, weight * haste * way);
        });
        forKnotsAbout(alignmentKnots, apart / rule[spacing], [&](std::size_t knot, double weight) {
            add(alignment, knot, weight * relative);
            add(attractionAhead, knot, weight * dot(way, course) * way);
            add(alignmentAhead, knot, weight * dot(way, course) * relative);
        });
        add(adjustSpacing, 0, -std::max(0.0, 1 - apart / (attractionKnots[1] * rule[spacing])) * way);
    }

    // A larger herd than the recorded one is as dense: it is wider, and its edge presses inwards no harder.
    const double wider = std::sqrt(std::max(1.0, static_cast<double>(seen.herdSize) / rule[size]));
    const Vec2 radii = atMost(seen.toCentre / (wider * rule[radius]), 4);
    const Vec2 inward = radii / wider;
    set(centre, {inward, along(inward), haste * inward, haste * along(inward), length(radii) * inward});

    for (const Dog& dog : seen.dogs) {
        const Vec2 run = atMost(dog.velocity / speed, 5);
        const Vec2 away = -unit(dog.position);
        // Several dogs share the effect of one, which is all that is usually recorded.
        forKnotsAbout(dogKnots, length(dog.position) / rule[dogDistance], [&](std::size_t knot, double weight) {
            const double share = weight / std::sqrt(static_cast<double>(seen.dogs.size()));
            add(dogPush, knot, share * away);
            add(dogPushBySpeed, knot, share * length(run) * away);
            add(dogCourse, knot, share * run);
            add(dogHaste, knot, weight / static_cast<double>(seen.dogs.size()) * herd);
        });
    }

    set(adjustCohesion, {inward});
    set(adjustLength, {along(inward)});
    set(adjustReturn, {std::clamp(length(radii) - 1.3, 0.0, 2.0) * unit(radii)});
    set(adjustDrag, {-within});
    set(adjustPlace, {-seen.drift / speed});
    set(adjustPace, {course});
    set(adjustBySpeed, {std::min(haste, 1.0) * inward});
    if (!seen.neighbours.empty()) {
        const Vec2 nearest = seen.neighbours[0].offset / rule[spacing];
        set(adjustCompany, {std::clamp(length(nearest) - 1, 0.0, 3.0) * unit(nearest)});
    }
    return terms;
}

std::array<double, 5> ownNoiseCovariates(const Situation& seen, const LearnedRule& rule) {
    using namespace herd_rule;
    double nearestDog = seen.dogs.empty() ? rule[dogDistance] : 3 * rule[dogDistance];
    for (const Dog& dog : seen.dogs) nearestDog = std::min(nearestDog, length(dog.position));
    // By the fifth neighbour, as the density law has it; 1 for animals that are strewn at random at the usual spacing.
    const std::size_t k = std::min<std::size_t>(5, seen.neighbours.size());
    const double density = k < 2 ? 1
                                 : static_cast<double>(k - 1) / std::numbers::ln2 * square(rule[spacing]) /
                                       std::max(1e-300, seen.neighbours[k - 1].distanceSquared);
    const double pace = softLog(length(seen.herd.velocity) / rule[usualSpeed]);
    return {pace, square(pace), softLog(length(seen.own.velocity) / rule[usualSpeed]),
            softLog(nearestDog / rule[dogDistance]), std::log(std::clamp(density, 0.15, 6.0))};
}

std::array<double, 4> sharedNoiseCovariates(const Motion& herd, std::span<const Dog> dogs, const LearnedRule& rule) {
    const double speed = rule[herd_rule::usualSpeed];
    double fastestDog = dogs.empty() ? speed : 0;
    for (const Dog& dog : dogs) fastestDog = std::max(fastestDog, std::min(length(dog.velocity), 5 * speed));
    const double pace = softLog(length(herd.velocity) / speed);
    return {pace, square(pace), softLog(std::min(4 * length(herd.change) / speed, 4.0)), softLog(fastestDog / speed)};
}

} // namespace drover
