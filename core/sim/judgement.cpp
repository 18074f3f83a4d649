#include "core/sim/judgement.h"

#include "core/base/toml_file.h"

#include <fmt/format.h>

namespace drover {

std::string fingerprintOfHerd(const Scenario& scenario) {
    const Settings settings = withDefaults(scenario.given(), scenario.model().parameters);
    const Scale scale = scenario.read<HerdSettings>().scale();
    Hash hash;
    hash.add<char>(scenario.model().name);
    hash.add<double>(std::array{scale.length, scale.speed});
    for (const Parameter& parameter : scenario.model().parameters)
        if (const auto value = settings.find(parameter.key); value != settings.end())
            hash.add<char>(toToml(value->second));
    return hash.hex();
}

Judgement judgementOf(const Scenario& scenario) {
    const auto judged = scenario.read<Judgement>();
    return judged.herd && *judged.herd != fingerprintOfHerd(scenario) ? Judgement{.sawDog = judged.sawDog} : judged;
}

std::string realismInWords(const Scenario& scenario) {
    const Judgement judged = judgementOf(scenario);
    if (judged.finding) return *judged.finding + (judged.auc ? fmt::format(" (AUC {:.2f})", *judged.auc) : "");
    if (scenario.read<Judgement>().finding) return "was changed after its fit, and has not been judged since";
    return scenario.read<HerdSettings>().calibrated ? "has no verdict on its realism in its scenario"
                                                    : "was never judged against real animals";
}

} // namespace drover
