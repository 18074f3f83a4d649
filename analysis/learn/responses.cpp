#include "analysis/learn/responses.h"

#include "analysis/law/jackknife.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

template <std::size_t Count>
void countAt(std::array<double, Count>& counts, const std::array<double, Count>& knots, double value) {
    forKnotsAbout(knots, value, [&](std::size_t knot, double weight) { counts[knot] += weight; });
}

std::string accelerationLabel(const std::string& what, const Units& units) {
    return withUnit(what, units.labelOf(units::metrePerSecondSquared.dimension));
}

} // namespace

ResponseSums::ResponseSums(const HerdRegressors& herd, const LearnedRule& dog, std::size_t units)
    : herd_(herd), dog_(dog), units_(units) {}

void ResponseSums::add(std::size_t unit, const Decision<Circumstances>& decision) {
    Sums& sums = units_[unit];
    const Circumstances& seen = decision.seen;
    const TermScales& scales = herd_.scales();
    for (const Mate& other : herd_.matesOfCurves(seen)) {
        countAt(sums.attraction, HerdRegressors::attractionKnots, other.distance / scales.spacing);
        countAt(sums.alignment, HerdRegressors::alignmentKnots, other.distance / scales.spacing);
    }
    for (const Dog& one : seen.dogs) {
        countAt(sums.dogDistance, HerdRegressors::dogKnots, length(one.position) / scales.dogDistance);
        countAt(sums.dogSpeed, dogSpeeds, length(one.velocity) / scales.speed);
    }

    const Vec2 before = seen.own.velocity;
    if (length(before) < 0.2 * scales.speed) return; // it faces no way
    const auto addTo = [&](bool ofDog, Vec2 offset) {
        const double column = std::floor(cross(offset, drover::unit(before)) / cellOf(ofDog) + side / 2.0);
        const double row = std::floor(dot(offset, drover::unit(before)) / cellOf(ofDog) + side / 2.0);
        if (std::min(column, row) < 0 || std::max(column, row) >= side) return;
        Cell& cell = sums.maps[ofDog ? 1 : 0][static_cast<std::size_t>(row * side + column)];
        ++cell.count;
        cell.sum += Vec2{length(before + decision.change) - length(before),
                         toDegrees(angleBetween(before, before + decision.change))} /
                    scales.interval;
    };
    if (!seen.neighbours.nearest.empty()) addTo(false, seen.neighbours.nearest[0].offset);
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

std::vector<RuleResponse> ResponseSums::neighbourCurves(const std::array<Weights, 2>& fits, const Units& units) const {
    const TermScales& scales = herd_.scales();
    const std::string apart = withUnit("Distance to the neighbour", units.lengthLabel());
    Weights both = fits[0];
    // The two fits have no weight of a curve in common, so one list can hold those of both.
    const auto join = [&](std::vector<double>& joined, const std::vector<double>& ofStrangers) {
        for (const std::ptrdiff_t term : herd_.where(&TermMeaning::ofStrangers)) joined[term] = ofStrangers[term];
    };
    join(both.values, fits[1].values);
    for (std::size_t unit = 0; unit < both.withoutEachUnit.size(); ++unit)
        join(both.withoutEachUnit[unit], fits[1].withoutEachUnit[unit]);
    const auto curveOf = [&](RuleResponse curve, TermMeaning::Of of, const auto& knots, auto counts, double factor) {
        const TermSet terms = herd_.where([&](const TermMeaning& term) {
            return term.among.kind == Neighbourhood::Kind::curve && term.of == of && !term.isAlong && !term.byBearing;
        });
        // The last knot stands for all that is further off.
        for (std::size_t k = 0; k + 1 < knots.size(); ++k)
            curve.points.push_back({{knots[k] * scales.spacing, missing},
                                    both.of({{terms[k], factor}}),
                                    samplesAt(counts, k),
                                    both.of({{terms[k], factor}, {terms[knots.size() + k], -factor}})});
        return curve;
    };
    return {curveOf({"attraction", "Attraction and repulsion", {}, apart, accelerationLabel("Pull towards it", units)},
                    TermMeaning::Of::place, HerdRegressors::attractionKnots, &Sums::attraction,
                    scales.speed / scales.interval),
            curveOf({"alignment", "Alignment", {}, apart, withUnit("Matching its velocity", "1/" + units.time)},
                    TermMeaning::Of::velocity, HerdRegressors::alignmentKnots, &Sums::alignment, 1 / scales.interval)};
}

std::vector<RuleResponse> ResponseSums::curvesByDog(const Weights& fit, const Units& units) const {
    const TermScales& scales = herd_.scales();
    const auto& dogKnots = HerdRegressors::dogKnots;
    const double force = scales.speed / scales.interval;
    const TermSet terms = herd_.where([](const TermMeaning& term) { return term.of == TermMeaning::Of::dog; });
    // A dog that comes straight at a standing herd.
    const auto pushAt = [&](std::size_t k, double speed) {
        const std::size_t knots = dogKnots.size() - 1;
        return fit.of({{terms[k], force}, {terms[knots + k], speed * force}, {terms[2 * knots + k], speed * force}});
    };
    std::vector<RuleResponse> curves;
    const std::string away = accelerationLabel("Push away from it", units);
    for (const double speed : {0.0, 2.0}) {
        RuleResponse& curve = curves.emplace_back(RuleResponse{
            "dog_by_distance", "Response to the dog",
            speed == 0 ? "standing"
                       : fmt::format("coming at {} {}", rounded(speed * scales.speed, 2), units.speedLabel()),
            withUnit("Distance to the dog", units.lengthLabel()), away});
        for (std::size_t k = 0; k + 1 < dogKnots.size(); ++k)
            curve.points.push_back(
                {{dogKnots[k] * scales.dogDistance, missing}, pushAt(k, speed), samplesAt(&Sums::dogDistance, k)});
    }
    RuleResponse& bySpeed = curves.emplace_back(
        RuleResponse{"dog_by_speed",
                     fmt::format("Response to a dog at {}", units.lengthInWords(dogKnots[1] * scales.dogDistance, 2)),
                     {},
                     withUnit("The dog's speed", units.speedLabel()),
                     away});
    for (std::size_t k = 0; k < dogSpeeds.size(); ++k)
        bySpeed.points.push_back(
            {{dogSpeeds[k] * scales.speed, missing}, pushAt(1, dogSpeeds[k]), samplesAt(&Sums::dogSpeed, k)});
    return curves;
}

std::vector<RuleResponse> ResponseSums::dogCurves(const Weights& fit, const Units& units) const {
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
                                    fit.of({{dog_.offsetOf(approach) + k, force}}),
                                    samplesAt(&Sums::approach, k)});
    for (std::size_t k = 0; k < dogAngles.size(); ++k) {
        const double off = toRadians(dogAngles[k]);
        curves[1].points.push_back({{dogAngles[k], missing},
                                    fit.of({{dog_.offsetOf(flanking), std::min(off, 1.5) * force},
                                            {dog_.offsetOf(flanking) + 1, std::sin(off) * force}}),
                                    samplesAt(&Sums::dogAngle, k)});
    }
    return curves;
}

std::vector<RuleResponse> ResponseSums::responses(const std::array<Weights, 2>& herd, const std::optional<Weights>& dog,
                                                  const Units& units) const {
    std::vector<RuleResponse> all = neighbourCurves(herd, units);
    std::ranges::move(curvesByDog(herd[0], units), std::back_inserter(all));
    if (dog) std::ranges::move(dogCurves(*dog, units), std::back_inserter(all));
    for (const bool ofDog : {false, true})
        for (const bool ofTurning : {true, false}) all.push_back(mapOf(ofDog, ofTurning, units));
    for (RuleResponse& response : all)
        std::erase_if(response.points, [](const ResponsePoint& point) { return point.samples == 0; });
    std::erase_if(all, [](const RuleResponse& response) { return response.points.empty(); });
    return all;
}

} // namespace drover
