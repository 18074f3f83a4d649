#include "analysis/learn/herd_terms.h"

namespace drover {

namespace {

constexpr double fastestTerm = 5; // usual speeds

/// The share of each knot in a response at `value`.
template <std::size_t Count>
std::array<double, Count> sharesOfKnots(const std::array<double, Count>& knots, double value) {
    std::array<double, Count> shares{};
    forKnotsAbout(knots, value, [&](std::size_t knot, double share) { shares[knot] = share; });
    return shares;
}

template <std::size_t Count>
void addAtKnots(std::array<Vec2, Count>& sums, const std::array<double, Count>& knots, double value, Vec2 term) {
    forKnotsAbout(knots, value, [&](std::size_t knot, double share) { sums[knot] += share * term; });
}

std::span<const Mate> matesIn(const HerdMates& company, const Neighbourhood& among, double spacing) {
    const std::span<const Mate> nearest = company.nearest;
    if (among.kind == Neighbourhood::Kind::any) return company.any;
    if (among.kind == Neighbourhood::Kind::distance)
        return {nearest.begin(), std::ranges::upper_bound(nearest, among.size * spacing, {}, &Mate::distance)};
    return nearest.first(std::min(nearest.size(), static_cast<std::size_t>(among.size)));
}

} // namespace

/// Takes terms, and if it has `meanings` also what they stand for.
class HerdRegressors::Writer {
public:
    std::vector<Vec2>& terms;
    std::vector<TermMeaning>* meanings = nullptr;
    Vec2 course; ///< the animal's; it fades out as that comes to a stand
    TermMeaning next;

    void add(Vec2 term, bool isAlong = false) {
        terms.push_back(term);
        if (meanings != nullptr) meanings->emplace_back(next).isAlong = isAlong;
    }
    /// Lets the response along the animal's course differ from that across it.
    void addWithAlong(Vec2 term) {
        add(term);
        add(dot(term, course) * course, true);
    }
};

HerdRegressors::HerdRegressors(const TermScales& scales, const Arena& arena, std::vector<Neighbourhood> ofNeighbours,
                               std::vector<Neighbourhood> ofStrangers)
    : scales_(scales), origin_(arena.origin), neighbourhoods_{std::move(ofNeighbours), std::move(ofStrangers)} {
    if (arena.exists()) field_.emplace(arena.field({}));
    std::vector<Vec2> terms;
    Writer out{terms, &meanings_};
    write({}, out);
}

TermSet HerdRegressors::where(const std::function<bool(const TermMeaning&)>& wanted) const {
    TermSet terms;
    for (std::ptrdiff_t term = 0; term < std::ssize(meanings_); ++term)
        if (wanted(meanings_[term])) terms.push_back(term);
    return terms;
}

std::span<const Mate> HerdRegressors::matesOfCurves(const Circumstances& seen) const {
    return matesIn(seen.neighbours, neighbourhoods_[0].at(0), scales_.spacing);
}

void HerdRegressors::find(const Circumstances& seen, std::vector<Vec2>& terms) const {
    terms.clear();
    Writer out{terms, nullptr, softUnit(seen.own.velocity / scales_.speed, 0.13)};
    write(seen, out);
}

void HerdRegressors::write(const Circumstances& seen, Writer& out) const {
    const auto scaled = [&](Vec2 velocity) { return atMost(velocity / scales_.speed, fastestTerm); };
    const Vec2 velocity = scaled(seen.own.velocity);
    const Vec2 change = scaled(seen.own.change);
    for (const Vec2 term : {velocity, out.course, std::min(length(velocity), 3.5) * velocity}) out.add(term);
    for (const Vec2 term :
         {change, std::min(length(change), 2.5) * change, scaled(seen.earlierChange), scaled(seen.drift)})
        out.addWithAlong(term);
    writeWalls(seen, out);
    writeGround(seen, out);
    writeDogs(seen, out);
    out.next.of = TermMeaning::Of::herdPast;
    for (const Vec2 one : seen.herdPast) out.add(scaled(one));

    for (const bool ofStrangers : {false, true}) {
        for (const Neighbourhood& among : neighbourhoods_[ofStrangers ? 1 : 0]) {
            out.next = {.among = among, .ofStrangers = ofStrangers};
            const auto mates = matesIn(ofStrangers ? seen.strangers : seen.neighbours, among, scales_.spacing);
            if (among.kind == Neighbourhood::Kind::curve)
                writeCurves(seen, mates, out);
            else
                writeMeans(seen, mates, out);
        }
    }
}

void HerdRegressors::writeWalls(const Circumstances& seen, Writer& out) const {
    constexpr std::array knots{0.0, 0.03, 0.08, 0.16, 0.3, 0.5}; // shares of the ground's width
    const Vec2 inward = scales_.rangeCentre - seen.position;
    Wall wall{unit(inward), scales_.rangeRadius - length(inward)};
    double width = 2 * scales_.rangeRadius;
    if (field_) {
        const Box bounds = field_->bounds();
        width = std::min(bounds.size.x, bounds.size.y);
        wall = field_->wallsNear(field_->nearestFree(seen.position - origin_).value_or(bounds.centre),
                                 knots.back() * width)[0];
    }
    const double towards = std::max(0.0, -dot(wall.normal, out.course));
    const std::array shares = sharesOfKnots(knots, std::min(wall.gap / width, 1.0));
    out.next.of = TermMeaning::Of::walls;
    for (const double share : std::span(shares).first<knots.size() - 1>()) {
        out.addWithAlong(share * wall.normal);
        out.addWithAlong(share * towards * wall.normal);
        out.add(share * seen.own.velocity / scales_.speed);
    }
}

void HerdRegressors::writeGround(const Circumstances& seen, Writer& out) const {
    // The ground may change over a short way or a long one.
    for (const double reach : {0.2 * scales_.spacing, scales_.spacing}) {
        Motion sum;
        double weights = 0.5; // so that a lone or a far passer says little
        for (const Passer& passer : seen.passers) {
            const double weight = 1 / (1 + square(passer.distance / reach));
            sum = {sum.velocity + weight * (passer.motion.velocity - seen.own.velocity),
                   sum.change + weight * passer.motion.change};
            weights += weight;
        }
        for (const Vec2 term : {sum.velocity, sum.change})
            out.addWithAlong(atMost(term / weights / scales_.speed, fastestTerm));
    }
}

void HerdRegressors::writeDogs(const Circumstances& seen, Writer& out) const {
    std::array<std::array<Vec2, dogKnots.size()>, 4> sums{};
    for (const Dog& dog : seen.dogs) {
        // Several dogs share the effect of one, which is all that is usually recorded.
        const double share = 1 / std::sqrt(static_cast<double>(seen.dogs.size()));
        const Vec2 run = atMost(dog.velocity / scales_.speed, fastestTerm);
        const Vec2 away = -unit(dog.position);
        for (std::size_t kind = 0;
             const Vec2 term : {away, length(run) * away, run, share * seen.own.velocity / scales_.speed})
            addAtKnots(sums[kind++], dogKnots, length(dog.position) / scales_.dogDistance, share * term);
    }
    out.next.of = TermMeaning::Of::dog;
    for (const auto& kind : sums)
        for (const Vec2 term : std::span(kind).first<dogKnots.size() - 1>()) out.add(term);
}

void HerdRegressors::writeCurves(const Circumstances& seen, std::span<const Mate> mates, Writer& out) const {
    constexpr std::array bearingKnots{0.55, 1.8, 9.0};
    std::array<Vec2, attractionKnots.size()> pulls{};
    std::array<Vec2, alignmentKnots.size()> matches{};
    std::array<std::array<Vec2, bearingKnots.size()>, 2> byBearing{};
    for (const Mate& mate : mates) {
        const double apart = mate.distance / scales_.spacing;
        const Vec2 way = mate.offset / mate.distance;
        const Vec2 relative = atMost((mate.velocity - seen.own.velocity) / scales_.speed, fastestTerm);
        addAtKnots(pulls, attractionKnots, apart, way);
        addAtKnots(matches, alignmentKnots, apart, relative);
        addAtKnots(byBearing[0], bearingKnots, apart, dot(way, out.course) * way);
        addAtKnots(byBearing[1], bearingKnots, apart, dot(way, out.course) * relative);
    }
    const auto addAll = [&](std::span<const Vec2> terms, TermMeaning::Of of, bool isByBearing) {
        out.next.of = of;
        out.next.byBearing = isByBearing;
        for (const Vec2 term : terms) isByBearing ? out.add(term) : out.addWithAlong(term);
    };
    addAll(pulls, TermMeaning::Of::place, false);
    addAll(matches, TermMeaning::Of::velocity, false);
    addAll(byBearing[0], TermMeaning::Of::place, true);
    addAll(byBearing[1], TermMeaning::Of::velocity, true);
}

void HerdRegressors::writeMeans(const Circumstances& seen, std::span<const Mate> mates, Writer& out) const {
    constexpr std::array knots{0.5, 1.5, 4.0}; // spacings
    std::array<Vec2, knots.size()> pulls{};
    Vec2 offset;
    Vec2 relative;
    Vec2 turn;
    for (const Mate& mate : mates) {
        const double share = 1 / static_cast<double>(mates.size());
        addAtKnots(pulls, knots, mate.distance / scales_.spacing, share / mate.distance * mate.offset);
        offset += share * mate.offset;
        relative += share * atMost((mate.velocity - seen.own.velocity) / scales_.speed, fastestTerm);
        turn += share * (softUnit(mate.velocity / scales_.speed, 0.13) - out.course);
    }
    out.next.of = TermMeaning::Of::place;
    if (out.next.among.kind == Neighbourhood::Kind::any) {
        out.addWithAlong(pulls[0] + pulls[1] + pulls[2]);
        out.next.of = TermMeaning::Of::centre;
        out.addWithAlong(atMost(offset / scales_.radius, 4));
    } else {
        for (const Vec2 pull : pulls) out.addWithAlong(pull);
    }
    out.next.of = TermMeaning::Of::velocity;
    for (const Vec2 term : {relative, turn, unit(turn + out.course) - out.course})
        out.addWithAlong(mates.empty() ? Vec2{} : term);
}

} // namespace drover
