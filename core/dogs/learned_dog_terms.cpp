#include "core/dogs/learned_dog_terms.h"

namespace drover {

const RuleTable& dogRuleTable() {
    static const RuleTable table{
        {{.key = "own_motion",
          .help = "Weights of the dog's velocity (whole, by its speed, its direction, towards the herd) and of its "
                  "last change (whole, along its course). Every weight gives a change of velocity in one interval, in "
                  "the herd's usual speeds."},
         Topic::ownMotion,
         6},
        {{.key = "herd_motion", .help = "Weights of the herd's velocity: whole, and away from the dog."},
         Topic::herdMotion,
         2},
        {{.key = "approach_curve", .help = "The pull towards the herd at 0.4, 0.7, 1, 1.6 and 2.4 usual distances."},
         Topic::herdDistance,
         5},
        {{.key = "approach_by_speed", .help = "What that gains with the herd's speed, and with the dog's."},
         Topic::herdDistance,
         2},
        {{.key = "flanking",
          .help = "The sideways push, by the dog's angle off the line from the goal through the herd, by its sine, and "
                  "by the herd's drift off that line."},
         Topic::goal,
         3},
        {{.key = "easing",
          .help = "The pull towards the herd, and the weight of the dog's velocity, when it is off that line and when "
                  "the goal is near."},
         Topic::goal,
         4},
        {{.key = "adjust_approach",
          .label = "Extra pull to the herd",
          .shown = Shown::folded,
          .help = "Extra pull towards the herd."},
         Topic::adjustment},
        {{.key = "adjust_spring",
          .label = "Extra pull to its distance",
          .shown = Shown::folded,
          .help = "Extra pull back to the usual distance."},
         Topic::adjustment},
        {{.key = "adjust_follow",
          .label = "Extra following",
          .shown = Shown::folded,
          .help = "Extra matching of the herd's speed away from the dog."},
         Topic::adjustment},
        {{.key = "adjust_flanking",
          .label = "Extra flanking",
          .help = "Extra push to the side from which the herd is driven to its goal."},
         Topic::adjustment},
        {{.key = "own_noise",
          .range = {0, 100},
          .help = "The standard deviation of the dog's random change of velocity, in the herd's usual speeds."},
         Topic::noise},
        {{.key = "own_noise_by",
          .help = "How its logarithm grows with that of the dog's speed, the square of that, its last change, the "
                  "herd's speed and its distance."},
         Topic::noise,
         5},
        {{.key = "noise_along",
          .range = {0, 1},
          .shown = Shown::folded,
          .help = "The share of that noise that lies along the dog's course."},
         Topic::noise},
        {{.key = "noise_spread", .range = {0, 1.5}, .shown = Shown::folded, .help = "How much its logarithm varies."},
         Topic::noise},
        {{.key = "interval",
          .unit = units::second,
          .range = {1e-6, 1e6},
          .help = "The time between the dog's decisions."},
         Topic::scale},
        {{.key = "usual_speed",
          .unit = units::metrePerSecond,
          .range = {1e-12, 1e12},
          .help = "The herd's median speed in the recording."},
         Topic::scale},
        {{.key = "seen_speed",
          .unit = units::metrePerSecond,
          .range = {1e-12, 1e12},
          .help = "The recorded dog's top speed."},
         Topic::scale},
        {{.key = "usual_distance",
          .unit = units::metre,
          .range = {1e-12, 1e12},
          .help = "The recorded dog's median distance to the herd's centre."},
         Topic::scale},
        {{.key = "usual_radius",
          .unit = units::metre,
          .range = {0, 1e12},
          .help =
              "The recorded herd's root mean square distance to its centre. The dog keeps further from a wider herd."},
         Topic::scale}};
    return table;
}

DogTerms dogTermsOf(const DogSituation& seen, const LearnedRule& rule) {
    using namespace dog_rule;
    DogTerms terms{};
    const auto set = [&](Part part, std::initializer_list<Vec2> values) {
        std::ranges::copy(values, terms.begin() + static_cast<std::ptrdiff_t>(rule.offsetOf(part)));
    };

    const Vec2 run = seen.own.velocity / rule[usualSpeed];
    const Vec2 change = seen.own.change / rule[usualSpeed];
    const Vec2 herd = atMost(seen.herdVelocity / rule[usualSpeed], 3.5);
    const double pace = std::min(length(run), 5.0);
    const Vec2 inward = unit(seen.toHerd);
    const Vec2 sideways = leftOf(inward);
    const Vec2 way = softUnit(seen.toGoal / rule[distance], 0.2);
    const double far = length(softUnit(seen.toGoal / rule[distance], 0.6));
    const double off = angleBetween(inward, unit(seen.toGoal, inward));
    const double astray = far * (1 - std::cos(off));

    set(ownMotion, {run, (pace - 1) * run, softUnit(run, 0.25), dot(run, inward) * inward, change,
                    dot(change, unit(run)) * unit(run)});
    set(herdMotion, {herd, dot(herd, inward) * inward});
    forKnotsAbout(approachKnots, seen.gap(rule),
                  [&](std::size_t knot, double weight) { terms[rule.offsetOf(approach) + knot] = weight * inward; });
    set(approachBySpeed, {(length(herd) - 1) * inward, (pace - 1) * inward});
    set(flanking, {-far * std::clamp(off, -1.5, 1.5) * sideways, -far * std::sin(off) * sideways,
                   dot(herd, leftOf(way)) * dot(way, inward) * sideways});
    set(easing, {astray * inward, astray * run, (1 - far) * inward, (1 - far) * run});

    set(adjustApproach, {inward});
    set(adjustSpring, {std::clamp(seen.gap(rule) - 1, -1.0, 1.5) * inward});
    set(adjustFollow, {dot(herd - run, inward) * inward});
    set(adjustFlanking, {-far * std::clamp(off, -1.0, 1.0) * sideways});
    return terms;
}

std::array<double, 5> dogNoiseCovariates(const DogSituation& seen, const LearnedRule& rule) {
    const double speed = rule[dog_rule::usualSpeed];
    const double pace = softLog(length(seen.own.velocity) / speed);
    return {pace, square(pace), softLog(std::min(2 * length(seen.own.change) / speed, 4.0)),
            softLog(length(seen.herdVelocity) / speed), softLog(std::min(seen.gap(rule), 3.0))};
}

} // namespace drover
