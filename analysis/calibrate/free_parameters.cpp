#include "analysis/calibrate/free_parameters.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <utility>

namespace drover {

double FreeParameter::valueAt(double place) const {
    const double low = range.low + knee;
    return range.clamp(low > 0 ? low * std::pow((range.high + knee) / low, place) - knee
                               : std::lerp(range.low, range.high, place));
}

double FreeParameter::placeOf(double value) const {
    const double low = range.low + knee;
    value = range.clamp(value);
    return low > 0 ? std::log((value + knee) / low) / std::log((range.high + knee) / low)
                   : (value - range.low) / range.size();
}

Catalog fittableParameters(const Scenario& scenario) {
    Catalog all = scenario.model().parameters;
    for (const Parameter& parameter : parametersOf<HerdSettings>())
        if (parameter.meaning == Meaning::modelScale) all.push_back(parameter);
    std::erase_if(all, [](const Parameter& parameter) {
        return parameter.kind != Kind::number || parameter.meaning == Meaning::timeStep;
    });
    return all;
}

std::vector<std::string> usuallyFitted(const Scenario& scenario) {
    Catalog all = fittableParameters(scenario);
    std::erase_if(all, [&](const Parameter& one) { return one.meaning == Meaning::weightUnit; });
    const bool declares =
        std::ranges::any_of(all, [](const Parameter& parameter) { return parameter.search.has_value(); });
    std::vector<std::string> keys;
    for (const Parameter& parameter : all)
        if (declares ? parameter.search.has_value()
                     : parameter.shown == Shown::always || parameter.meaning == Meaning::modelScale)
            keys.push_back(parameter.key);
    return keys;
}

std::vector<FreeParameter> freeParametersOf(const Scenario& scenario, std::string_view keys) {
    std::vector<FreeParameter> freeParameters;
    if (trimmed(keys) == "none") return freeParameters;
    const Catalog catalog = fittableParameters(scenario);
    const Settings values = scenario.complete();
    for (const std::string& name : trimmed(keys).empty() ? usuallyFitted(scenario) : namesIn(keys)) {
        const Parameter* parameter = findParameter(catalog, name.starts_with("herd.") ? name : "herd." + name);
        if (parameter == nullptr) {
            std::vector<std::string> known(catalog.size());
            std::ranges::transform(catalog, known.begin(), &Parameter::key);
            throw UsageError(fmt::format("calibrate.parameters has {}, which is not a number of the model {}.{}",
                                         inQuotes(name), scenario.model().name, suggestion(name, known)));
        }
        const double value = std::get<double>(values.at(parameter->key));
        const Range allowed = parameter->range;
        FreeParameter varied{parameter->key, parameter->search.value_or(
                                                 value > 0 ? Range{allowed.clamp(value / 4), allowed.clamp(4 * value)}
                                                           : Range{allowed.low, allowed.low + allowed.size() / 4})};
        varied.unit = parameter->unit;
        if (!parameter->search || scenario.given().contains(varied.key)) {
            varied.range.include(value);
            varied.start = varied.placeOf(value);
        }
        // A force that may be absent must be allowed to come out so.
        if (allowed.low == 0 && varied.range.low > 0) {
            const double start = varied.valueAt(varied.start);
            varied.knee = std::exchange(varied.range.low, 0);
            varied.start = varied.placeOf(start);
        }
        freeParameters.push_back(std::move(varied));
    }
    return freeParameters;
}

} // namespace drover
