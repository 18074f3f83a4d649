#include "analysis/learn/responses.h"

#include "analysis/law/jackknife.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

/// A sum of weights, each given by its index and a factor.
Estimate combination(const RegressedRule& fit, std::initializer_list<std::pair<std::size_t, double>> parts) {
    const auto of = [&](const std::vector<double>& weights) {
        double sum = 0;
        for (const auto& [index, factor] : parts) sum += factor * weights[index];
        return sum;
    };
    return {of(fit.plainWeights),
            fit.withoutEachUnit.empty() ? missing : jackknifeMargin(valuesOf(fit.withoutEachUnit, of))};
}

template <std::size_t Count>
void countAt(std::array<double, Count>& counts, const std::array<double, Count>& knots, double value) {
    forKnotsAbout(knots, value, [&](std::size_t knot, double weight) { counts[knot] += weight; });
}

std::string accelerationLabel(const std::string& what, const Units& units) {
    return withUnit(what, units.labelOf(units::metrePerSecondSquared.dimension));
}

} // namespace

ResponseSums::ResponseSums(const LearnedRule& herd, const LearnedRule& dog, std::size_t units)
    : herd_(herd), dog_(dog), units_(units) {}

void ResponseSums::add(std::size_t unit, const Decision<Situation>& decision) {
    using namespace herd_rule;
    Sums& sums = units_[unit];
    const Situation& seen = decision.seen;
    for (const Neighbour& other : seen.neighbours) {
        countAt(sums.attraction, attractionKnots, std::sqrt(other.distanceSquared) / herd_[spacing]);
        countAt(sums.alignment, alignmentKnots, std::sqrt(other.distanceSquared) / herd_[spacing]);
    }
    for (const Dog& one : seen.dogs) {
        countAt(sums.dogDistance, dogKnots, length(one.position) / herd_[dogDistance]);
        countAt(sums.dogSpeed, dogSpeeds, length(one.velocity) / herd_[usualSpeed]);
    }

    const Vec2 before = seen.own.velocity;
    if (length(before) < 0.2 * herd_[usualSpeed]) return; // it faces no way
    const auto addTo = [&](bool ofDog, Vec2 offset) {
        const double column = std::floor(cross(offset, drover::unit(before)) / cellOf(ofDog) + side / 2.0);
        const double row = std::floor(dot(offset, drover::unit(before)) / cellOf(ofDog) + side / 2.0);
        if (std::min(column, row) < 0 || std::max(column, row) >= side) return;
        Cell& cell = sums.maps[ofDog ? 1 : 0][static_cast<std::size_t>(row * side + column)];
        ++cell.count;
        cell.sum += Vec2{length(before + decision.change) - length(before),
                         toDegrees(angleBetween(before, before + decision.change))} /
                    herd_[interval];
    };
    if (!seen.neighbours.empty()) addTo(false, seen.neighbours[0].offset);
    for (const Dog& one : seen.dogs) addTo(true, one.position);
}

void ResponseSums::add(std::size_t unit, const Decision<DogSituation>& decision) {
    countAt(units_[unit].approach, dog_rule::approachKnots, decision.seen.gap(dog_));
    countAt(units_[unit].dogAngle, dogAngles,
            toDegrees(std::abs(angleBetween(decision.seen.toHerd, decision.seen.toGoal))));
}

void ResponseSums::removeJitter(const ResponseSums& twice) {
    for (std::size_t unit = 0; unit < units_.size(); ++unit) {
        for (const std::size_t map : {0, 1}) {
            for (std::size_t c = 0; c < side * side; ++c) {
                Cell& once = units_[unit].maps[map][c];
                const Cell& again = twice.units_[unit].maps[map][c];
                if (again.count > 0) once.sum = 2 * once.sum - once.count / again.count * again.sum;
            }
        }
    }
}

RuleResponse ResponseSums::mapOf(bool ofDog, bool ofTurning, const Units& units) const {
    const std::string who = ofDog ? "dog" : "neighbour";
    RuleResponse map{(ofTurning ? "turning_by_" : "acceleration_by_") + who,
                     fmt::format("{}, by the {}'s place", ofTurning ? "Turning" : "Acceleration", who),
                     {},
                     withUnit(ofDog ? "The dog, to the right" : "Nearest neighbour, to the right", units.lengthLabel()),
                     ofTurning ? withUnit("Turning to the left", "°/" + units.time)
                               : accelerationLabel("Speeding up", units),
                     cellOf(ofDog)};
    const auto meanOf = [ofTurning](const Cell& cell) { return (ofTurning ? cell.sum.y : cell.sum.x) / cell.count; };
    for (std::size_t c = 0; c < side * side; ++c) {
        const auto cellIn = [&](const Sums& unit) { return unit.maps[ofDog ? 1 : 0][c]; };
        Cell all;
        for (const Sums& unit : units_) all = {all.count + cellIn(unit).count, all.sum + cellIn(unit).sum};
        if (all.count == 0) continue;
        const std::vector<double> without = valuesOf(units_, [&](const Sums& unit) {
            return meanOf({all.count - cellIn(unit).count, all.sum - cellIn(unit).sum});
        });
        const bool hasBand =
            without.size() > 1 && std::ranges::all_of(without, [](double mean) { return std::isfinite(mean); });
        const std::size_t row = c / side;
        const Vec2 place{static_cast<double>(c % side) - (side - 1) / 2.0, static_cast<double>(row) - (side - 1) / 2.0};
        map.points.push_back(
            {map.cell * place, {meanOf(all), hasBand ? jackknifeMargin(without) : missing}, all.count});
    }
    return map;
}

std::vector<RuleResponse> ResponseSums::herdCurves(const RegressedRule& fit, const Units& units) const {
    using namespace herd_rule;
    const double perInterval = 1 / herd_[interval];
    const double force = herd_[usualSpeed] * perInterval;
    const std::string apart = withUnit("Distance to the neighbour", units.lengthLabel());
    std::vector<RuleResponse> curves{
        {"attraction", "Attraction and repulsion", {}, apart, accelerationLabel("Pull towards it", units)},
        {"alignment", "Alignment", {}, apart, withUnit("Matching its velocity", "1/" + units.time)}};
    for (std::size_t k = 0; k + 1 < attractionKnots.size(); ++k)
        curves[0].points.push_back({{attractionKnots[k] * herd_[spacing], missing},
                                    combination(fit, {{herd_.offsetOf(attraction) + k, force}}),
                                    samplesAt(&Sums::attraction, k)});
    for (std::size_t k = 0; k + 1 < alignmentKnots.size(); ++k)
        curves[1].points.push_back({{alignmentKnots[k] * herd_[spacing], missing},
                                    combination(fit, {{herd_.offsetOf(alignment) + k, perInterval}}),
                                    samplesAt(&Sums::alignment, k)});

    // A dog that comes straight at a standing herd.
    const auto pushAt = [&](std::size_t k, double speed) {
        return combination(fit, {{herd_.offsetOf(dogPush) + k, force},
                                 {herd_.offsetOf(dogPushBySpeed) + k, speed * force},
                                 {herd_.offsetOf(dogCourse) + k, speed * force}});
    };
    const std::string away = accelerationLabel("Push away from it", units);
    for (const double speed : {0.0, 2.0}) {
        RuleResponse& curve = curves.emplace_back(RuleResponse{
            "dog_by_distance", "Response to the dog",
            speed == 0 ? "standing"
                       : fmt::format("coming at {} {}", rounded(speed * herd_[usualSpeed], 2), units.speedLabel()),
            withUnit("Distance to the dog", units.lengthLabel()), away});
        for (std::size_t k = 0; k + 1 < dogKnots.size(); ++k)
            curve.points.push_back(
                {{dogKnots[k] * herd_[dogDistance], missing}, pushAt(k, speed), samplesAt(&Sums::dogDistance, k)});
    }
    RuleResponse& bySpeed = curves.emplace_back(
        RuleResponse{"dog_by_speed",
                     fmt::format("Response to a dog at {}", units.lengthInWords(dogKnots[1] * herd_[dogDistance], 2)),
                     {},
                     withUnit("The dog's speed", units.speedLabel()),
                     away});
    for (std::size_t k = 0; k < dogSpeeds.size(); ++k)
        bySpeed.points.push_back(
            {{dogSpeeds[k] * herd_[usualSpeed], missing}, pushAt(1, dogSpeeds[k]), samplesAt(&Sums::dogSpeed, k)});
    return curves;
}

std::vector<RuleResponse> ResponseSums::dogCurves(const RegressedRule& fit, const Units& units) const {
    using namespace dog_rule;
    const double force = dog_[usualSpeed] / dog_[interval];
    std::vector<RuleResponse> curves{{"dog_approach",
                                      "The dog's approach",
                                      {},
                                      withUnit("Distance to the herd's centre", units.lengthLabel()),
                                      accelerationLabel("Pull towards it", units)},
                                     {"dog_flanking",
                                      "The dog's flanking",
                                      {},
                                      "Angle off the line to the goal (°)",
                                      accelerationLabel("Push back to the line", units)}};
    for (std::size_t k = 0; k < approachKnots.size(); ++k)
        curves[0].points.push_back({{approachKnots[k] * dog_[distance], missing},
                                    combination(fit, {{dog_.offsetOf(approach) + k, force}}),
                                    samplesAt(&Sums::approach, k)});
    for (std::size_t k = 0; k < dogAngles.size(); ++k) {
        const double off = toRadians(dogAngles[k]);
        curves[1].points.push_back({{dogAngles[k], missing},
                                    combination(fit, {{dog_.offsetOf(flanking), std::min(off, 1.5) * force},
                                                      {dog_.offsetOf(flanking) + 1, std::sin(off) * force}}),
                                    samplesAt(&Sums::dogAngle, k)});
    }
    return curves;
}

std::vector<RuleResponse> ResponseSums::responses(const RegressedRule& herd, const RegressedRule& dog,
                                                  const Units& units) const {
    std::vector<RuleResponse> all = herdCurves(herd, units);
    if (dog.decisions > 0) std::ranges::move(dogCurves(dog, units), std::back_inserter(all));
    for (const bool ofDog : {false, true})
        for (const bool ofTurning : {true, false}) all.push_back(mapOf(ofDog, ofTurning, units));
    for (RuleResponse& response : all)
        std::erase_if(response.points, [](const ResponsePoint& point) { return point.samples == 0; });
    std::erase_if(all, [](const RuleResponse& response) { return response.points.empty(); });
    return all;
}

} // namespace drover
