#include "analysis/import/formats/format_registry.h"
#include "analysis/study/summary.h"
#include "analysis/sweep/sweep_file.h"
#include "app/commands/command.h"
#include "app/commands/default_in_words.h"
#include "core/base/registry.h"
#include "core/base/toml_file.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {
namespace {

struct Item {
    std::string name;
    std::string summary;
    Catalog parameters;
};

struct Topic {
    std::string name;
    std::vector<Item> items;
};

template <class Entry>
std::vector<Item> itemsOf(const std::vector<Entry>& entries) {
    std::vector<Item> items;
    for (const Entry& entry : entries) {
        items.push_back({entry.name, entry.summary, {}});
        if constexpr (requires { entry.parameters; }) items.back().parameters = entry.parameters;
    }
    return items;
}

Json jsonOf(const Catalog& parameters) {
    constexpr std::array kinds{"flag", "integer", "number", "text", "pair", "rows"};
    Json list = Json::array();
    for (const Parameter& p : parameters)
        list.push_back({{"key", p.key},
                        {"kind", kinds[static_cast<std::size_t>(p.kind)]},
                        {"unit", p.unit.symbol},
                        {"range", p.range == Range() ? Json() : Json::array({p.range.low, p.range.high})},
                        {"choices", p.choices},
                        {"default", p.fallback ? drover::jsonOf(*p.fallback) : Json()},
                        {"help", p.help}});
    return list;
}

Json jsonOf(const Topic& topic) {
    if (topic.name == "settings") return jsonOf(topic.items.front().parameters);
    Json list = Json::array();
    for (const Item& item : topic.items) {
        list.push_back({{"name", item.name}, {"summary", item.summary}});
        if (!item.parameters.empty()) list.back()["settings"] = jsonOf(item.parameters);
    }
    return list;
}

std::string textOf(const Topic& topic, bool withParameters) {
    std::string text = topic.name + '\n';
    for (const Item& item : topic.items) {
        text += fmt::format("  {:<18} {}\n", item.name, item.summary);
        for (const Parameter& p : withParameters ? item.parameters : Catalog()) {
            const std::string allowed = allowedValues(p);
            text += fmt::format(
                "    {} = {}{}{}\n        {}\n", p.key, p.fallback ? defaultInWords(*p.fallback) : "(not set)",
                p.unit.symbol.empty() ? "" : " " + p.unit.symbol, allowed.empty() ? "" : "  [" + allowed + "]", p.help);
        }
    }
    return text;
}

Answer list(const Call& call) {
    Study study;
    study.assign(call.assignments());
    std::vector<Topic> topics{
        {"scenarios", itemsOf(builtInScenarios())},
        {"sweeps", itemsOf(builtInSweeps())},
        {"herds", itemsOf(herdModels())},
        {"strategies", itemsOf(strategies())},
        {"formats", itemsOf(formats())},
        {"settings",
         {{"all",
           fmt::format("With the keys of {} and {}; `list herds` and `list strategies` have the others.",
                       study.scenario.model().name, study.scenario.strategy().name),
           study.parameters()}}}};
    if (!call.arguments.empty()) topics = {entryNamed(topics, call.arguments.front(), "topic")};
    Answer answer{bareSummary()};
    for (const Topic& topic : topics) {
        answer.summary[topic.name] = jsonOf(topic);
        answer.text += textOf(topic, topics.size() == 1);
    }
    if (topics.size() > 1) answer.text += "\nName a topic to see its keys, units, ranges and defaults.\n";
    return answer;
}

} // namespace

Command listCommand() {
    return {.name = "list",
            .summary = "What exists, with keys, units, ranges and defaults.",
            .example = "drover list settings",
            .argument = "TOPIC",
            .argumentHelp =
                "scenarios, sweeps, herds, strategies, formats or settings; all of them in short if not given.",
            .mostArguments = 1,
            .run = list};
}

} // namespace drover
