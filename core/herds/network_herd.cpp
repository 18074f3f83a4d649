#include "core/base/parallel.h"
#include "core/herds/beyond_recording.h"
#include "core/herds/herd_registry.h"
#include "core/network/network_settings.h"
#include "core/world/learned_rule.h"

#include <numeric>

namespace drover {
namespace {

/// Animals decide in a random order, and each knows the decisions of the rounds before its own. That is what makes a
/// herd turn as one.
constexpr std::size_t mostRounds = 16;
constexpr std::size_t animalsInAPass = 16;
constexpr int mostDrawsAtAWall = 8;

class NetworkHerd : public HerdModel {
public:
    NetworkHerd(const NetworkSettings& settings, NetworkHerdSettings own)
        : p_(std::move(own)), interval_(settings.decisionTime), longestStep_(settings.fastest * interval_),
          scales_(p_.scales(settings)),
          network_(settings.network(herdNetworkShape(scales_, static_cast<std::size_t>(settings.layerWidth)), "herd")) {
        const std::vector<double> offsets = endToEnd(p_.offsets);
        const std::span<float> biases = network_.biases();
        for (std::size_t unit = 0; unit < std::min(offsets.size(), biases.size()); ++unit)
            biases[unit] += static_cast<float>(offsets[unit]);
    }

    HerdTraits traits() const override {
        const double speed = scales_.step / interval_;
        return {.timeStep = interval_ / 5,
                .personalSpace = 1.8 * scales_.spacing,
                .spacing = scales_.spacing,
                .flightDistance = scales_.hasDog() ? p_.flightDistance : 10 * scales_.spacing,
                .calmSpeed = speed / 2,
                .drivenSpeed = speed,
                .fleeSpeed = 2.4 * speed,
                // Animals that are strewn at random have their nearest at a median of √(ln 2 × area / π).
                .groundEach = pi * square(scales_.spacing) / std::numbers::ln2,
                .needsShape = true,
                .needsDogVelocity = true,
                .advancesAtOnce = true,
                .hasAxis = scales_.turn > 0,
                .seen = Seen{p_.seenCount, scales_.spacing, scales_.dogDistance, p_.sawWalls}};
    }

    StateColumns columns() const override {
        return {.fear = Written::withDogs, .escape = Written::never, .own = memoryColumn + Memory::valueCount};
    }

    void prepare(HerdState& herd, std::size_t slot, Random& random) const override {
        keep(Memory::startingWith(atMost(interval_ * herd.velocity(slot), longestStep_), scales_.change), herd, slot);
        const Vec2 own = traitsFrom(random);
        herd.setOwn(traitColumn, slot, own.x);
        herd.setOwn(traitColumn + 1U, slot, own.y);
    }

    void advance(const View& view, HerdState& next) const override {
        const std::uint64_t steps = stepsPerDecision(interval_, view.dt);
        if (view.step % steps == 0) decide(view, next);
        for (std::size_t i = 0; i < next.size(); ++i) {
            const Memory memory = memoryOf(next, i);
            next.setVelocity(i, memory.stepAt(view.step % steps, steps) / interval_);
            if (scales_.turn > 0)
                next.setHeading(
                    i, unit(turned(view.herd.heading(i), next.own(turnColumn, i) / static_cast<double>(steps))));
            else
                next.setHeading(i, unit(memory.step + 0.1 * scales_.step * view.herd.heading(i), view.herd.heading(i)));
        }
    }

private:
    enum Column : std::uint8_t {
        traitColumn = HerdState::axisColumns,
        turnColumn = traitColumn + 2,
        memoryColumn = turnColumn + 1
    };

    /// Beyond two standard deviations the recording showed hardly anyone.
    static Vec2 traitsFrom(Random& random) { return atMost(random.normalPair(), 2); }

    static Memory memoryOf(const HerdState& herd, std::size_t slot) {
        Memory::Values values;
        for (std::size_t v = 0; v < values.size(); ++v) values[v] = herd.own(memoryColumn + v, slot);
        return Memory::of(values);
    }

    static void keep(const Memory& memory, HerdState& herd, std::size_t slot) {
        for (std::size_t column = memoryColumn; const double value : memory.values())
            herd.setOwn(column++, slot, value);
    }

    /// The herd in the middle of deciding.
    struct Deciding {
        const View& view;
        Vec2 trialTraits;
        LargerHerd larger;
        std::vector<Memory> memories;
        std::vector<std::optional<Vec2>> drawn; ///< in the rounds so far
    };

    AnimalInput inputOf(const Deciding& herd, std::size_t slot, std::vector<Neighbour>& nearest) const {
        const View& view = herd.view;
        const Vec2 at = view.herd.position(slot);
        const Vec2 own{view.herd.own(traitColumn, slot), view.herd.own(traitColumn + 1U, slot)};
        AnimalInput seen{herd.memories[slot],
                         view.herd.heading(slot),
                         {static_cast<float>(own.x), static_cast<float>(own.y), static_cast<float>(herd.trialTraits.x),
                          static_cast<float>(herd.trialTraits.y)}};
        // In a larger herd than the recorded one, it heeds no more animals than it did there.
        view.neighbours.nearest(slot, std::min(mostCompanions, static_cast<std::size_t>(p_.seenCount) - 1), nearest);
        seen.company.reserve(nearest.size());
        for (const Neighbour& other : nearest)
            seen.company.push_back({&herd.memories[other.slot],
                                    scales_.hasWalls ? other.offset : byTheGate(view.field, at, other.offset),
                                    view.herd.heading(other.slot), herd.drawn[other.slot]});
        for (std::size_t d = 0; d < view.dogs.size(); ++d)
            if (const Vec2 offset = herd.larger.toDog(at, d); !seen.dog || length(offset) < length(seen.dog->offset))
                seen.dog = {offset, interval_ * view.dogs[d].velocity};
        if (scales_.hasWalls) {
            seen.walls = view.field.wallsNear(at, scales_.wallReach());
            seen.place = placeIn(view.field, at);
        }
        return seen;
    }

    /// The errors of single decisions add up, so that a herd's spacing and pace drift. This tilt holds them.
    Vec2 correctionFor(const AnimalInput& seen, const OwnFrame& frame) const {
        const double haste = std::min(1.0, seen.memory.meanLength[1] / scales_.step / 2);
        Vec2 sum = std::lerp(p_.slowPace, p_.fastPace, haste) * frame.ahead;
        const auto near = std::span(seen.company).first(std::min(mostNeighbours, seen.company.size()));
        if (near.empty()) return sum;
        for (const Companion& other : near) {
            const double distance = length(other.offset) / scales_.spacing;
            sum += p_.gather / static_cast<double>(near.size()) * 6 * distance / (9 + square(distance)) *
                   unit(other.offset);
        }
        const Vec2 first = near[0].offset / scales_.spacing;
        const Vec2 second = near[std::min<std::size_t>(1, near.size() - 1)].offset / scales_.spacing;
        return sum + p_.pull * std::clamp(std::log2(length(second) / 2), 0.0, 4.0) * (unit(first) + unit(second)) / 2 -
               p_.push * std::max(0.0, 1 - length(first)) * unit(first);
    }

    void move(const Deciding& herd, std::size_t slot, const AnimalInput& seen, const OwnFrame& frame,
              const Mixture& moves, HerdState& next) const {
        const View& view = herd.view;
        const Vec2 at = view.herd.position(slot);
        const Vec2 tilt = frame.along(correctionFor(seen, frame) + herd.larger.pullAt(at));
        Random random = view.randomFor(slot);
        Move drawn;
        Vec2 step;
        // What the network lets through a wall is its error, so it draws again.
        for (int draw = 0; draw < (scales_.hasWalls ? mostDrawsAtAWall : 1); ++draw) {
            drawn = frame.outward(moves.draw(random, tilt));
            step = atMost(seen.memory.step + drawn.change, longestStep_);
            if (view.field.isClear(at, at + step) && view.field.pushOfWalls(at + step, 1e-3 * scales_.step) == Vec2{})
                break;
        }
        if (!scales_.hasWalls) step = alongFences(view.field, at, step, scales_.spacing, scales_.step);
        if (!view.field.isBare() || view.field.boundary() == Boundary::walls)
            step = view.field.offset(at, view.field.move(at, step));
        Memory memory = seen.memory;
        memory.take(step, seen.toCentre());
        keep(memory, next, slot);
        next.setOwn(turnColumn, slot, scales_.turn > 0 ? drawn.turn : 0);
        next.setFear(slot, seen.dog && scales_.hasDog()
                               ? std::max(0.0, 1 - length(seen.dog->offset) / scales_.dogDistance.high)
                               : 0);
    }

    void decideFor(const Deciding& herd, std::span<const std::size_t> slots, HerdState& next) const {
        thread_local Percepts percepts;
        thread_local Perceptron::Pass pass;
        percepts.clear();
        std::vector<Neighbour> nearest;
        std::vector<std::pair<AnimalInput, OwnFrame>> inputs;
        for (const std::size_t slot : slots) {
            AnimalInput seen = inputOf(herd, slot, nearest);
            const OwnFrame frame = perceive(seen, scales_, false, percepts);
            inputs.emplace_back(std::move(seen), frame);
        }
        network_.forward(percepts, pass);
        const std::size_t each = network_.shape().outputs;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const auto& [seen, frame] = inputs[i];
            move(herd, slots[i], seen, frame, {pass.outputs().subspan(i * each, each), frame.stop}, next);
        }
    }

    void decide(const View& view, HerdState& next) const {
        const std::size_t count = view.herd.size();
        Random ofTrial(view.seed, 0, UINT32_MAX, Purpose::character);
        Deciding herd{view, traitsFrom(ofTrial), LargerHerd(view, p_), {}, std::vector<std::optional<Vec2>>(count)};
        std::vector<std::pair<std::uint32_t, std::uint32_t>> lots;
        for (std::size_t i = 0; i < count; ++i) {
            Memory& memory = herd.memories.emplace_back(memoryOf(view.herd, i));
            // A drawn path turns the heading after each step, and the plan has to turn with it.
            if (view.goal.settings().kind == GoalKind::path) memory.step = length(memory.step) * view.herd.heading(i);
            lots.emplace_back(view.randomFor(i, Purpose::placement).bits(), view.herd.id(i));
        }
        std::vector<std::size_t> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t slot) { return lots[slot]; });

        const std::size_t rounds = std::min(count, mostRounds);
        for (std::size_t round = 0; round < rounds; ++round) {
            const std::size_t first = round * count / rounds;
            const auto slots = std::span(order).subspan(first, (round + 1) * count / rounds - first);
            // The passes are cut alike at any thread count, as their size can change the last digit.
            parallelFor((slots.size() - 1) / animalsInAPass + 1, 1, [&](std::size_t begin, std::size_t end) {
                for (std::size_t at = begin * animalsInAPass; at < end * animalsInAPass; at += animalsInAPass)
                    decideFor(herd, slots.subspan(at, std::min(animalsInAPass, slots.size() - at)), next);
            });
            for (const std::size_t slot : slots) herd.drawn[slot] = memoryOf(next, slot).changes[0];
        }
    }

    NetworkHerdSettings p_;
    double interval_;
    double longestStep_;
    Scales scales_;
    Perceptron network_;
};

} // namespace

HerdModelEntry networkModel() {
    static const Catalog catalog = networkParameters("herd", parametersOf<NetworkHerdSettings>());
    return {.name = "network",
            .summary = "The herd that `drover learn` learns from a recording; by default, 14 driven ewes.",
            .parameters = catalog,
            .make = [](const Settings& given, Scale scale) -> std::unique_ptr<HerdModel> {
                const auto [network, own] = readNetworkSettings<NetworkHerdSettings>(catalog, given, scale);
                return std::make_unique<NetworkHerd>(network, own);
            }};
}

} // namespace drover
