#include "app/console.h"
#include "app/steps.h"
#include "core/sim/scenario_file.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void runSimulate(const Call& call) {
    Study study{.data = {call.like.begin(), call.like.end()},
                .scenario = loadScenario(call.arguments.front()),
                .likeData = !call.like.empty()};
    if (!call.law.empty()) study.scenario.setLaw(readLawFile(call.law));
    study.assign(call.assignments());
    const std::shared_ptr<const Recording> data = study.likeData ? readStep(study) : nullptr;
    const SimulationReport result = simulateStep(study, data.get(), call, call.out);
    std::vector<Fact> facts = factsOf(result);
    facts.push_back({"Wrote", call.out});
    report(call, summaryOf(result.simulated, result.analysis), facts);
}

} // namespace

Command simulateCommand() {
    return {.name = "simulate",
            .summary = "Run a scenario, under a law if one is given, and measure what it did.",
            .example = "drover simulate pasture --like drives.csv --law real/law.toml --out sim",
            .argument = "SCENARIO",
            .argumentHelp = "A name from `drover list scenarios`, or a TOML file.",
            .fewestArguments = 1,
            .mostArguments = 1,
            .output = Output::folder,
            .readsData = true,
            .analyses = true,
            .takesLaw = true,
            .run = runSimulate};
}

} // namespace drover
