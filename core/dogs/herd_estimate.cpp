#include "core/dogs/herd_estimate.h"

#include "core/base/statistics.h"

#include <algorithm>

namespace drover {
namespace {

// A usual flock.
constexpr double spaceInSpacings = 1.35;
constexpr double flightInSpaces = 13;
constexpr Range flightInSeconds{2.5, 5}; // of fleeing
constexpr double fleeingInDogSpeeds = 0.4;

constexpr double secondsBetweenGlances = 0.5;
constexpr double secondsToAdapt = 10;
constexpr std::size_t mostProbed = 15;

/// The median distance to the nearest neighbour, of some of the animals; NaN for one alone.
double spacingOf(const Sighting& herd, const Field& field) {
    std::vector<double> nearest;
    for (std::size_t i = 0; herd.size() > 1 && i < herd.size(); i += herd.size() / mostProbed + 1) {
        double least = infinity;
        for (std::size_t j = 0; j < herd.size(); ++j)
            if (j != i) least = std::min(least, lengthSquared(field.offset(herd.positions[i], herd.positions[j])));
        nearest.push_back(std::sqrt(least));
    }
    return median(nearest);
}

/// How fast the animals that are nearest to a dog move away from it.
double retreatOf(const Sighting& herd, std::span<const Dog> dogs, const Field& field, double depth) {
    std::vector<Vec2> away(herd.size(), {infinity, infinity});
    double nearest = infinity;
    for (std::size_t i = 0; i < herd.size(); ++i) {
        for (const Dog& dog : dogs)
            if (const Vec2 offset = field.offset(dog.position, herd.positions[i]);
                lengthSquared(offset) < lengthSquared(away[i]))
                away[i] = offset;
        nearest = std::min(nearest, length(away[i]));
    }
    double count = 0;
    double sum = 0;
    for (std::size_t i = 0; i < herd.size(); ++i) {
        if (length(away[i]) > nearest + depth) continue;
        ++count;
        sum += dot(herd.velocities[i], unit(away[i]));
    }
    return sum / count;
}

} // namespace

void Briefing::describe(Schema<Briefing>& s) {
    const auto told = [](const char* key, const char* label, const Unit& unit, const std::string& what) {
        return Parameter{.key = key,
                         .label = label,
                         .unit = unit,
                         .range = {1e-9, 1e9},
                         .shown = Shown::folded,
                         .unset = "estimated",
                         .help = "Tells the dogs " + what + ". If not given, they estimate it from what they see."};
    };
    s.add(&Briefing::personalSpace,
          told("personal_space", "Expected personal space", units::metre, "within what distance animals push apart"));
    s.add(&Briefing::flightDistance, told("flight_distance", "Expected flight distance", units::metre,
                                          "within what distance they move an animal"));
    s.add(&Briefing::drivenSpeed,
          told("driven_speed", "Expected driven speed", units::metrePerSecond, "how fast a driven animal walks"));
    s.add(&Briefing::fleeSpeed,
          told("flee_speed", "Expected fleeing speed", units::metrePerSecond, "how fast an animal flees"));
}

HerdEstimate Briefing::over(const HerdEstimate& own) const {
    const double fleeing = fleeSpeed.value_or(own.fleeSpeed);
    return {personalSpace.value_or(own.personalSpace), flightDistance.value_or(own.flightDistance),
            drivenSpeed.value_or(own.drivenSpeed * fleeing / own.fleeSpeed), fleeing};
}

HerdEstimate HerdEstimator::update(const Sighting& herd, std::span<const Dog> dogs, const Field& field, double time,
                                   double dogSpeed, double second) {
    const double usual = fleeingInDogSpeeds * dogSpeed;
    const auto space = [&] { return spacing_ > 0 ? spaceInSpacings * spacing_ : usual * second / 2; };
    if (const double since = (time - lastGlance_) / second; since >= secondsBetweenGlances && herd.size() > 0) {
        lastGlance_ = time;
        const double share = std::isfinite(since) ? 1 - std::exp(-since / secondsToAdapt) : 0;
        if (const double spacing = spacingOf(herd, field); spacing > 0) {
            if (firstSpacing_ == 0) firstSpacing_ = spacing_ = spacing;
            // A herd that scatters has not changed its nature, and neither has one that is crushed in a corner.
            spacing_ = std::lerp(spacing_, std::clamp(spacing, firstSpacing_ / 3, firstSpacing_), share);
        }
        retreat_ = std::lerp(retreat_, retreatOf(herd, dogs, field, 2 * space()), std::min(1.0, 4 * share));
        fastest_ = std::max(fastest_, retreat_);
    }
    // Some herds keep pace with a dog, which must not race them without end.
    const double fleeing = std::clamp(1.5 * fastest_, usual, 4 * usual);
    const double flight = std::clamp(flightInSpaces * space(), flightInSeconds.low * second * usual,
                                     flightInSeconds.high * second * fleeing);
    return {space(), flight, std::clamp(retreat_, usual / 2, fleeing), fleeing};
}

} // namespace drover
