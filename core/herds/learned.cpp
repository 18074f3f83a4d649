#include "core/herds/herd_registry.h"
#include "core/herds/learned_terms.h"

namespace drover {

namespace {

class LearnedHerd : public HerdModel {
public:
    explicit LearnedHerd(LearnedRule rule) : rule_(std::move(rule)) {}

    HerdTraits traits() const override {
        using namespace herd_rule;
        return {.timeStep = rule_[interval] / 5,
                .personalSpace = 1.8 * rule_[spacing],
                .spacing = rule_[spacing],
                .flightDistance = 1.6 * rule_[dogDistance],
                .calmSpeed = rule_[usualSpeed] / 2,
                .drivenSpeed = rule_[usualSpeed],
                .fleeSpeed = 2.4 * rule_[usualSpeed],
                .needsShape = true,
                .needsDogVelocity = true,
                .seen = Seen{
                    rule_[size], rule_[spacing], {rule_.list(seenDogDistance)[0], rule_.list(seenDogDistance)[1]}}};
    }

    StateColumns columns() const override {
        return {.fear = Written::withDogs, .escape = Written::never, .own = columnCount};
    }

    void prepare(HerdState& herd, std::size_t slot, Random& random) const override {
        setPair(herd, plannedColumn, slot, herd.velocity(slot));
        herd.setOwn(burstColumn, slot, random.normal());
        herd.setOwn(restlessColumn, slot, random.normal());
    }

    void advance(const View& view, HerdState& next) const override {
        const std::uint64_t steps = stepsPerDecision(rule_[herd_rule::interval], view.dt);
        if (view.step % steps == 0)
            decide(view, next);
        else
            for (std::size_t i = view.begin; i < view.end; ++i) setPair(next, plannedColumn, i, plannedBy(view, i));
        const double phase = (static_cast<double>(view.step % steps) + 0.5) / static_cast<double>(steps) - 0.5;
        for (std::size_t i = view.begin; i < view.end; ++i) {
            const Vec2 planned = pairOf(next, plannedColumn, i);
            next.setHeading(
                i, unit(planned + 0.3 * rule_[herd_rule::usualSpeed] * view.herd.heading(i), view.herd.heading(i)));
            next.setVelocity(i, planned + phase * pairOf(next, bendColumn, i));
        }
    }

private:
    /// The first four are pairs. The last two are unit normal values: one drifts, and one stays.
    enum Column : std::uint8_t {
        plannedColumn = 0,
        changeColumn = 2,
        driftColumn = 4,
        bendColumn = 6,
        burstColumn = 8,
        restlessColumn = 9,
        columnCount = 10
    };

    static Vec2 pairOf(const HerdState& herd, Column column, std::size_t slot) {
        return {herd.own(column, slot), herd.own(column + 1U, slot)};
    }

    static void setPair(HerdState& herd, Column column, std::size_t slot, Vec2 value) {
        herd.setOwn(column, slot, value.x);
        herd.setOwn(column + 1U, slot, value.y);
    }

    /// A drawn path turns the heading after each step, and the plan has to turn with it.
    static Vec2 plannedBy(const View& view, std::size_t slot) {
        const Vec2 planned = pairOf(view.herd, plannedColumn, slot);
        return view.goal.settings().kind == GoalKind::path ? length(planned) * view.herd.heading(slot) : planned;
    }

    /// No recording that it learns from shows its fences, so it slides along them and edges away.
    Vec2 clearOfFences(const View& view, std::size_t slot, Vec2 velocity) const {
        const Vec2 push = atMost(view.field.push(view.herd.position(slot), 3 * rule_[herd_rule::spacing]), 1);
        return velocity + (std::max(0.0, -dot(velocity, unit(push))) + 0.3 * rule_[herd_rule::usualSpeed]) * push;
    }

    /// Unit noise, of which near neighbours share a part: each takes the first draw of the others' streams.
    Vec2 kickOf(const View& view, std::span<const Neighbour> nearest, Vec2 course, Random& random) const {
        const double along = rule_.list(herd_rule::noiseAlong)[0];
        const double weight = rule_[herd_rule::noiseTogether];
        Vec2 sum = noiseAlong(course, along, random);
        nearest = nearest.first(std::min<std::size_t>(2, nearest.size()));
        for (const Neighbour& other : nearest) {
            Random theirs = view.randomFor(other.slot);
            sum += weight * noiseAlong(course, along, theirs);
        }
        return sum / std::sqrt(1 + static_cast<double>(nearest.size()) * square(weight));
    }

    /// A unit normal pair for the whole herd, which goes smoothly from one draw to the next, some `intervals` later.
    Vec2 slowPair(const View& view, double intervals, std::uint32_t stream) const {
        const double place = view.time() / (intervals * rule_[herd_rule::interval]);
        const auto drawAt = [&](std::uint64_t later) {
            return Random(view.seed, static_cast<std::uint64_t>(place) + later, UINT32_MAX - 1 - stream, Purpose::model)
                .normalPair();
        };
        const Vec2 blend = direction(pi / 2 * (place - std::floor(place)));
        return blend.x * drawAt(0) + blend.y * drawAt(1);
    }

    void decide(const View& view, HerdState& next) const {
        using namespace herd_rule;
        constexpr double burstMemory = 0.55; // from one interval to the next
        const HerdState& herd = view.herd;
        const auto count = static_cast<double>(herd.size());
        Motion mean;
        for (std::size_t i = 0; i < herd.size(); ++i)
            mean = {mean.velocity + plannedBy(view, i) / count, mean.change + pairOf(herd, changeColumn, i) / count};

        const std::span<const double> spread = rule_.list(noiseSpread);
        Random ofHerd(view.seed, view.step, UINT32_MAX, Purpose::model);
        const Vec2 slowNoises = slowPair(view, 16, 0);
        const double noiseMultiplier = noiseFactor(spread[3], slowNoises.x);
        const double sharedSize = rule_.noiseAt(sharedNoise, sharedNoiseCovariates(mean, view.dogs, rule_)) *
                                  noiseFactor(spread[4], ofHerd.normal());
        const double fitful =
            std::clamp(std::exp(rule_[spreadBySpeed] * softLog(length(mean.velocity) / rule_[usualSpeed])), 0.4, 2.0);
        const Vec2 shared = noiseMultiplier * sharedSize *
                            drover::noiseAlong(mean.velocity, rule_.list(herd_rule::noiseAlong)[1], ofHerd);

        // The strain's push at one radius east of the centre, and at one radius north.
        const double strainSize = rule_[strain] * noiseFactor(0.5, slowNoises.y) / fitful;
        const std::array strains{strainSize * slowPair(view, 8, 1), strainSize * slowPair(view, 8, 2)};
        const double wider = std::max(1.0, count / rule_[size]);
        std::vector<Vec2> velocities;
        std::vector<Dog> dogs(view.dogs.begin(), view.dogs.end());
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& nearest) {
            view.neighbours.nearest(i, neighbours, nearest);
            velocities.clear();
            for (const Neighbour& other : nearest) velocities.push_back(plannedBy(view, other.slot));
            double fear = 0;
            for (std::size_t d = 0; d < dogs.size(); ++d) {
                dogs[d].position = view.field.offset(herd.position(i), view.dogs[d].position);
                fear = std::max(fear, 1 - length(dogs[d].position) / (dogKnots[3] * rule_[dogDistance]));
            }
            const bool seesCentre = view.field.isClear(herd.position(i), view.shape.centre);
            const Situation seen{{plannedBy(view, i), pairOf(herd, changeColumn, i)},
                                 mean,
                                 pairOf(herd, driftColumn, i),
                                 seesCentre ? view.field.offset(herd.position(i), view.shape.centre) : Vec2{},
                                 herd.size(),
                                 nearest,
                                 velocities,
                                 dogs};

            Random random = view.randomFor(i);
            const Vec2 kick = kickOf(view, nearest, mean.velocity, random);
            const Vec2 draws = random.normalPair();
            const double burst = burstMemory * herd.own(burstColumn, i) + std::sqrt(1 - square(burstMemory)) * draws.x;
            const double noise = rule_.noiseAt(ownNoise, ownNoiseCovariates(seen, rule_)) * noiseMultiplier *
                                 noiseFactor(fitful * spread[1], burst) *
                                 noiseFactor(fitful * spread[2], herd.own(restlessColumn, i));
            const Vec2 place = atMost(seen.toCentre / (wider * rule_[radius]), 1.5);
            const Vec2 change = rule_.responseTo(herdTermsOf(seen, rule_)) + shared + place.x * strains[0] +
                                place.y * strains[1] + noise * noiseFactor(fitful * spread[0], draws.y) * kick;
            const Vec2 planned =
                clearOfFences(view, i, atMost(seen.own.velocity + rule_[usualSpeed] * change, rule_[topSpeed]));

            setPair(next, plannedColumn, i, planned);
            setPair(next, changeColumn, i, planned - seen.own.velocity);
            setPair(next, driftColumn, i, seen.drift + driftShare * (seen.own.velocity - mean.velocity - seen.drift));
            setPair(next, bendColumn, i,
                    rule_.list(bend)[0] * (planned - seen.own.velocity) +
                        rule_.list(bend)[1] * noise * rule_[usualSpeed] * random.normalPair());
            next.setOwn(burstColumn, i, burst);
            next.setFear(i, fear);
        });
    }

    LearnedRule rule_;
};

} // namespace

/// A herd that follows the rules which `drover learn` found in a recording.
HerdModelEntry learnedModel() {
    static const Catalog catalog = catalogOf(herdRuleTable(), "herd");
    return {.name = "learned",
            .summary = "Weighted rules, as the learned scenarios of format 1 hold them.",
            .parameters = catalog,
            .make = [](const Settings& settings, Scale scale) -> std::unique_ptr<HerdModel> {
                return std::make_unique<LearnedHerd>(LearnedRule(herdRuleTable(), catalog, settings, scale));
            }};
}

} // namespace drover
