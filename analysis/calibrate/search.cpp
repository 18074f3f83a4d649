#include "analysis/calibrate/search.h"

#include "core/base/parallel.h"

#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include <algorithm>
#include <numeric>

namespace drover {
namespace {

constexpr double firstStride = 0.2;

struct UnitCube {
    std::size_t dimensions = 1;
    const std::function<double(const Point&)>* answer = nullptr;

    Point fitness(const Point& point) const { return {(*answer)(point)}; }
    // NOLINTNEXTLINE(readability-identifier-naming): pagmo's name
    std::pair<Point, Point> get_bounds() const { return {Point(dimensions, 0.0), Point(dimensions, 1.0)}; }
};

Point meanOfLatest(std::span<const Point> better) {
    const std::span<const Point> latest = better.last(std::max(pointsInAGeneration / 4, better.size() / 8));
    Point mean(latest[0].size());
    for (const Point& point : latest)
        for (std::size_t d = 0; d < mean.size(); ++d) mean[d] += point[d] / static_cast<double>(latest.size());
    return mean;
}

} // namespace

Point minimise(const Search& search) {
    std::function<double(const Point&)> answer;
    pagmo::population population(pagmo::problem(UnitCube{search.start.size(), &answer}), 0, 1);
    for (std::size_t i = 0; i < pointsInAGeneration; ++i) population.push_back(search.start, {0.0});
    const pagmo::cmaes strategy(1, -1, -1, -1, -1, firstStride, 0, 0, true, true, static_cast<unsigned>(search.seed));

    std::vector<Point> better;
    for (std::size_t generation = 0; generation < search.generations; ++generation) {
        // pagmo asks for one cost at a time. A copy with the same random state shows all the points first.
        std::vector<Point> points;
        answer = [&](const Point& point) { return static_cast<double>(points.emplace_back(point).size()); };
        pagmo::cmaes(strategy).evolve(population);
        std::vector<double> costs(points.size());
        parallelFor(points.size(), 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) costs[i] = search.cost(points[i], generation);
        });
        answer = [&](const Point& point) { return costs.at(std::ranges::find(points, point) - points.begin()); };
        population = strategy.evolve(population);

        std::vector<std::size_t> order(points.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return costs[i]; });
        for (std::size_t rank = 0; rank < order.size() / 4; ++rank) better.push_back(points[order[rank]]);
        std::ranges::sort(costs);
        if (!search.watch(costs)) break;
    }
    return meanOfLatest(better);
}

} // namespace drover
