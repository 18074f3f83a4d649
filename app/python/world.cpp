#include "app/python/bindings.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostPairs = 50'000'000;

/// The questions that a rule can ask of the field.
struct Ground {
    std::function<void()> requirePresent; ///< or else the rest is gone
    const Field* field;
    const Goal* goal;
    const Routes* routes;
    std::span<const Dog> dogs;
    double dt;

    template <class Ask>
    py::bytearray atEach(const py::bytes& points, const Ask& ask) const {
        requirePresent();
        std::vector<Vec2> answers = pointsIn(points);
        for (std::size_t i = 0; i < answers.size(); ++i) answers[i] = ask(answers[i], i);
        return bytesOf(answers);
    }

    py::bytearray push(const py::bytes& points, double reach) const {
        return atEach(points, [&](Vec2 at, std::size_t) { return field->push(at, reach); });
    }
    py::bytearray toGoal(const py::bytes& points) const {
        return atEach(points, [&](Vec2 at, std::size_t) { return unit(goal->legFrom(at, *field).offset); });
    }
    py::bytearray runTo(const py::bytes& targets, double speed) const {
        return atEach(targets, [&](Vec2 target, std::size_t dog) {
            const Vec2 step = routes->stepTowards(*field, dogs[dog].position, target);
            return std::min(speed, length(step) / dt) * unit(step);
        });
    }
};

/// The animals' indices, the others', and the offsets between them. A `count` of 0 takes all within `radius`.
py::tuple pairsOf(const py::bytes& positions, Pair period, double radius, std::size_t count) {
    const std::vector<Vec2> points = pointsIn(positions);
    std::vector<std::uint32_t> ids(points.size());
    std::iota(ids.begin(), ids.end(), 0U);
    NeighbourSearch search;
    search.rebuild(points, ids, {period[0], period[1]});
    std::vector<std::int64_t> animals;
    std::vector<std::int64_t> others;
    std::vector<Vec2> offsets;
    std::vector<std::size_t> slots(points.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) slots[search.id(slot)] = slot;
    std::vector<Neighbour> nearest;
    for (const std::size_t slot : slots) {
        const auto add = [&](const Neighbour& other) {
            animals.push_back(search.id(slot));
            others.push_back(search.id(other.slot));
            offsets.push_back(other.offset);
        };
        if (count > 0)
            search.nearest(slot, std::min(count, points.size()), nearest);
        else
            search.forEachWithin(slot, radius, add);
        std::ranges::for_each(nearest, add);
        if (animals.size() > mostPairs)
            throw UsageError(fmt::format("That is over {} pairs of neighbours. Ask for fewer.", withCommas(mostPairs)));
    }
    return py::make_tuple(bytesOf(animals), bytesOf(others), bytesOf(offsets));
}

/// The `draw`th number of each animal or dog in a step.
py::bytearray drawsOf(std::uint64_t seed, std::uint64_t step, std::uint32_t count, bool ofDogs, int draw, bool normal) {
    std::vector<double> values(count);
    for (std::uint32_t id = 0; id < count; ++id) {
        Random random(seed, step, id, ofDogs ? Purpose::dog : Purpose::model);
        for (int skipped = 0; skipped < 2 * draw; ++skipped) random.bits(); // a normal number takes two
        values[id] = normal ? random.normal() : random.uniform();
    }
    return bytesOf(values);
}

/// `world` is a View or a DogView. The rows are in the order of the ids.
template <class World>
py::dict stateWith(const Sighting& seen, const World& world, std::function<void()> requirePresent) {
    const std::size_t count = seen.size();
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return seen.ids[i]; });
    std::vector<Vec2> herd(3 * count);
    std::vector<std::int64_t> ids(count);
    std::vector<std::uint8_t> arrived(count);
    for (std::size_t row = 0; row < count; ++row) {
        ids[row] = seen.ids[order[row]];
        herd[row] = seen.positions[order[row]];
        herd[count + row] = seen.velocities[order[row]];
        herd[2 * count + row] = seen.headings[order[row]];
        arrived[row] = world.goal.hasArrived(herd[row], world.field) ? 1 : 0;
    }
    std::vector<Vec2> dogs;
    for (const Dog& dog : world.dogs) dogs.insert(dogs.end(), {dog.position, dog.velocity});
    const Vec2 period = world.field.period();
    return py::dict(py::arg("herd") = bytesOf(herd), py::arg("ids") = bytesOf(ids), py::arg("dogs") = bytesOf(dogs),
                    py::arg("arrived") = bytesOf(arrived), py::arg("period") = Pair{period.x, period.y},
                    py::arg("seed") = world.seed, py::arg("step") = world.step, py::arg("dt") = world.dt,
                    py::arg("ground") = Ground{std::move(requirePresent), &world.field, &world.goal, &world.routes,
                                               world.dogs, world.dt});
}

} // namespace

py::dict stateOf(const View& view, std::function<void()> requirePresent) {
    const HerdState& herd = view.herd;
    Sighting all;
    for (std::size_t i = 0; i < herd.size(); ++i)
        all.add(herd.id(i), herd.position(i), herd.velocity(i), herd.heading(i));
    return stateWith(all, view, std::move(requirePresent));
}

py::dict stateOf(const DogView& view, std::function<void()> requirePresent) {
    return stateWith(view.herd, view, std::move(requirePresent));
}

void bindWorld(py::module_& module) {
    py::class_<Ground>(module, "Ground")
        .def("push", &Ground::push)
        .def("to_goal", &Ground::toGoal)
        .def("run_to", &Ground::runTo);
    module.def("pairs", pairsOf);
    module.def("draws", drawsOf);
}

} // namespace drover
