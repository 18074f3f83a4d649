#include "app/console.h"
#include "app/steps.h"
#include "core/sim/scenario_file.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void runSimulate(const Call& call) {
    const std::vector<std::string> like = call.every("--like");
    Study study{.data = {like.begin(), like.end()},
                .scenario = loadScenario(call.arguments.front()),
                .likeData = !like.empty()};
    if (const auto law = call.option("--law")) study.scenario.setLaw(readLawFile(*law));
    study.assign(call.assignments());
    const std::shared_ptr<const Recording> data = study.likeData ? readStep(study) : nullptr;
    const SimulationReport result = simulateStep(study, data.get(), call, call.out);
    std::vector<Fact> facts = factsOf(result);

    report(call, summaryOf(result.simulated, result.analysis), facts);
}

} // namespace

Command simulateCommand() {
    return {
        .name = "simulate",
        .summary = "Run a scenario, under a law if one is given, and measure what it did.",
        .example = "drover simulate pasture --like drives.csv --law real/law.toml --out sim",
        .argument = "SCENARIO",
        .argumentHelp = "A name from `drover list scenarios`, or a TOML file.",
        .fewestArguments = 1,
        .mostArguments = 1,
        .output = Output::folder,
        .readsData = true,
        .analyses = true,
        .options = {{"--law", "FILE", "A law file from analyze, or one typed by hand with an intercept and a slope."},
                    {"--like", "DATA",
                     "Simulate each clip of this recording from its first frame, with its dogs replayed.", true}},
        .run = runSimulate};
}

} // namespace drover
