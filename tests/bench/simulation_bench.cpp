#include "core/base/parallel.h"
#include "core/base/safe_file.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/bench/peers.h"
#include "tests/bench/process_cost.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"

#include <fmt/format.h>

namespace drover::test {
namespace {

constexpr int warmUpSteps = 20;

Scenario vicsekOf(double agents) {
    return scenarioWith(
        "vicsek",
        {{"herd.count", agents}, {"field.width", std::sqrt(agents / 4)}, {"field.height", std::sqrt(agents / 4)}});
}

/// For one animal and one step, over about `animalSteps` of them.
double nanosecondsOf(const Scenario& scenario, int threads, double animalSteps = 1e7, int warmUp = warmUpSteps) {
    setThreadLimit(threads);
    Simulation simulation(scenario);
    const double count = scenario.read<HerdSettings>().count;
    const int steps = static_cast<int>(std::ceil(animalSteps / count));
    const auto advance = [&](int times) {
        for (int step = 0; step < times; ++step) simulation.step();
    };
    advance(warmUp);
    const double seconds = secondsFor([&] { advance(steps); }, 2);
    setThreadLimit(0);
    return 1e9 * seconds / (steps * count);
}

void againstNumba(benchmark::State& state) {
    figures(state, [&] {
        // The best of three turns each, since a shared machine's speed drifts.
        double numba = missing;
        double vicsek = missing;
        for (int turn = 0; turn < 3; ++turn) {
            numba = std::fmin(numba, 1e9 * askPeer("numba_vicsek.py", {"100000", "4", "2", "100"}) / 1e7);
            vicsek = std::fmin(vicsek, nanosecondsOf(vicsekOf(1e5), 1));
        }
        const double pasture = nanosecondsOf(
            scenarioWith("pasture", {{"herd.count", 1e5}, {"law.input_intercept", 30.0}, {"law.input_slope", -5.0}}),
            1);
        state.counters = {{"numba_ns", numba},
                          {"vicsek_ns", vicsek},
                          {"vicsek_times_as_fast", numba / vicsek},
                          {"pasture_ns", pasture},
                          {"pasture_times_as_long", pasture / numba}};
    });
}
BENCHMARK(againstNumba)->Apply(once);

void aMillionAgents(benchmark::State& state) {
    const auto peakOf = [](int agents) {
        const Scratch scratch;
        Scenario scenario = vicsekOf(agents);
        scenario.assign({{"run.steps", 3.0}, {"run.record_every", 0.0}});
        writeFile(scratch / "big.toml", scenarioFileText(scenario));
        return costOf({droverProgram().toStdString(), "simulate", scratch / "big.toml", "--out", scratch / "out"})
                   .mebibytes *
               (1U << 20U);
    };
    figures(state, [&] {
        const double one = nanosecondsOf(vicsekOf(1e6), 1);
        state.counters = {{"ns", one},
                          {"over_10000", one / nanosecondsOf(vicsekOf(1e4), 1)},
                          {"two_threads", one / nanosecondsOf(vicsekOf(1e6), 2)},
                          {"bytes_an_agent", (peakOf(1'000'000) - peakOf(100)) / 1e6}};
    });
}
BENCHMARK(aMillionAgents)->Apply(once);

/// The ratio is of the time that is simulated to the time that that takes.
void aThousandLearnedAnimals(benchmark::State& state) {
    const Scenario scenario = scenarioWith("learned-flock", {{"herd.count", 1000.0}});
    figures(state,
            [&] { state.counters["ratio"] = scenario.traits().timeStep / (1e-6 * nanosecondsOf(scenario, 0, 1e6)); });
}
BENCHMARK(aThousandLearnedAnimals)->Apply(once);

/// In an open field, with `strays` of the animals far away.
Scenario openHerd(const std::string& model, std::size_t count, std::size_t strays) {
    Rows far(strays);
    Random random(1, 0, 0, Purpose::placement);
    for (auto& point : far) point = {random.uniform(-2e4, 2e4), random.uniform(-2e4, 2e4)};
    Scenario scenario = scenarioWith("pasture", {{"herd.model", model},
                                                 {"herd.count", static_cast<double>(count)},
                                                 {"field.boundary", "open"},
                                                 {"herd.positions", far}});
    // The dog stands in the herd and is felt by all of it, or a larger herd would be a calmer one.
    scenario.assign({{"dogs.start", scenario.complete().at("herd.start")}});
    for (const char* key : {"herd.detection_range", "herd.dog_range"})
        if (const Parameter* range = findParameter(scenario.model().parameters, key))
            scenario.set(key, range->range.high);
    if (model == "strombom") scenario.set("herd.neighbours", 20.0);
    return scenario;
}

/// The dearest over the cheapest cost of an animal, among 1,000 and 100,000, packed and with a hundredth far astray.
void everyModel(benchmark::State& state) {
    const std::string& model = herdModels().at(state.range(0)).name;
    state.SetLabel(model);
    figures(state, [&] {
        Range costs = Range::none();
        for (const std::size_t count : {1000U, 100'000U}) {
            for (const bool strays : {false, true}) {
                const double cost = nanosecondsOf(openHerd(model, count, strays ? count / 100 : 0), 1,
                                                  model == "pasture" || model == "vicsek" ? 2e5 : 1e4, 1);
                state.counters[fmt::format("{}{}", count, strays ? "_astray" : "")] = cost;
                costs.include(cost);
            }
        }
        state.counters["ratio"] = costs.high / costs.low;
    });
}
BENCHMARK(everyModel)->DenseRange(0, static_cast<int>(herdModels().size()) - 1)->Apply(once);

} // namespace

} // namespace drover::test
