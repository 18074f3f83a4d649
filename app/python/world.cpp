#include "app/python/bindings.h"
#include "core/dogs/footwork.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostPairs = 50'000'000;

/// The questions that a rule can ask of the field.
struct Ground {
    std::function<View()> view;

    template <class Ask>
    py::bytearray atEach(const py::bytes& points, const Ask& ask) const {
        const View world = view();
        std::vector<Vec2> answers = pointsIn(points);
        for (std::size_t i = 0; i < answers.size(); ++i) answers[i] = ask(world, answers[i], i);
        return bytesOf(answers);
    }

    py::bytearray push(const py::bytes& points, double reach) const {
        return atEach(points, [reach](const View& world, Vec2 at, std::size_t) { return world.field.push(at, reach); });
    }
    py::bytearray toGoal(const py::bytes& points) const {
        return atEach(points, [](const View& world, Vec2 at, std::size_t) {
            return unit(world.goal.legFrom(at, world.field).offset);
        });
    }
    py::bytearray runTo(const py::bytes& targets, double speed) const {
        return atEach(targets, [speed](const View& world, Vec2 target, std::size_t dog) {
            return velocityFor(world, stepTowards(world, world.dogs[dog], target), speed);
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

} // namespace

py::dict stateOf(std::function<View()> view) {
    const View world = view();
    const std::size_t count = world.herd.size();
    std::vector<Vec2> herd(3 * count);
    std::vector<std::uint8_t> arrived(count);
    for (std::size_t slot = 0; slot < count; ++slot) {
        const std::size_t id = world.herd.id(slot);
        herd[id] = world.herd.position(slot);
        herd[count + id] = world.herd.velocity(slot);
        herd[2 * count + id] = world.herd.heading(slot);
        arrived[id] = world.goal.hasArrived(herd[id], world.field) ? 1 : 0;
    }
    std::vector<Vec2> dogs;
    for (const Dog& dog : world.dogs) dogs.insert(dogs.end(), {dog.position, dog.velocity});
    const Vec2 period = world.field.period();
    return py::dict(py::arg("herd") = bytesOf(herd), py::arg("dogs") = bytesOf(dogs),
                    py::arg("arrived") = bytesOf(arrived), py::arg("period") = Pair{period.x, period.y},
                    py::arg("seed") = world.seed, py::arg("step") = world.step, py::arg("dt") = world.dt,
                    py::arg("ground") = Ground{std::move(view)});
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
