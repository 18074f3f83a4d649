#include "core/base/statistics.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace drover::test {

class TemperamentTest : public QObject {
    Q_OBJECT

    static Scenario open(const std::string& model, const std::vector<Assignment>& more) {
        Scenario scenario = scenarioWith("pasture", {{"herd.model", model},
                                                     {"field.boundary", "open"},
                                                     {"goal.kind", "none"},
                                                     {"herd.start", Pair{0, 0}},
                                                     {"dogs.strategy", "manual"},
                                                     {"dogs.start", Pair{0, -3}},
                                                     {"dogs.pace", 5.0}});
        if (model == "follower") scenario.set("herd.notice", 10.0);
        scenario.assign(more);
        return scenario;
    }

    static std::vector<std::string> sheepModels() {
        std::vector<std::string> names;
        for (const HerdModelEntry& model : herdModels())
            if (findParameter(model.parameters, "herd.fear_memory") != nullptr) names.push_back(model.name);
        return names;
    }

private Q_SLOTS:
    void itIsOffInEveryBuiltInScenario() {
        for (const BuiltInScenario& builtIn : builtInScenarios()) {
            const auto t = loadScenario(builtIn.name).read<Temperament>();
            QCOMPARE(t.fearMemory + t.massSpread + t.boldnessSpread + t.leaders, 0.0);
        }
        QCOMPARE(sheepModels().size(), 8U);
    }

    void fearLingersAfterTheDogHasGone() {
        for (const std::string& model : sheepModels()) {
            const auto fearLeft = [&](double memory) {
                Simulation simulation(open(model, {{"herd.fear_memory", memory}, {"herd.count", 10.0}}));
                simulation.handle({.way = {0, -1}, .running = true});
                while (simulation.time() < 40) simulation.step();
                return std::ranges::max(simulation.snapshot().herd, {}, &Snapshot::Sheep::fear).fear;
            };
            QVERIFY2(fearLeft(0) < 0.01, model.c_str());
            VERIFY_WITHIN(fearLeft(60), 0.4, 0.7); // exp(−40/60) is 0.51
        }
    }

    void eachDifferenceChangesEachModel() {
        const auto endOf = [](const Scenario& scenario) { return measuresOf(watchRun(scenario, 60)).centroid; };
        for (const std::string& model : sheepModels())
            for (const char* key : {"herd.mass_spread", "herd.boldness_spread", "herd.leaders"})
                QVERIFY2(endOf(open(model, {{key, 0.8}})) != endOf(open(model, {})), (model + " " + key).c_str());
    }

    void heavySheepAreSlowerAndBoldOnesFleeLater() {
        const Snapshot heavy = watchRun(
            open("strombom", {{"herd.mass_spread", 0.4}, {"herd.count", 900.0}, {"herd.start_radius", 30.0}}), 1);
        std::vector<double> logSpeeds;
        logSpeeds.reserve(heavy.herd.size());
        for (const auto& sheep : heavy.herd) logSpeeds.push_back(std::log(length(sheep.velocity)));
        VERIFY_NEAR(summarise(logSpeeds).sd, 0.2, 0.02);

        const Snapshot bold = watchRun(open("strombom", {{"herd.boldness_spread", 0.5},
                                                         {"herd.count", 900.0},
                                                         {"herd.start_radius", 0.0},
                                                         {"dogs.start", Pair{0, -65}}}),
                                       1);
        VERIFY_NEAR(std::ranges::count(bold.herd, 1.0F, &Snapshot::Sheep::fear), 450, 50);
    }
};

const bool temperamentTest = enrol<TemperamentTest>();

} // namespace drover::test

#include "temperament_test.moc"
