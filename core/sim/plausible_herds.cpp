#include "core/sim/plausible_herds.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <utility>

namespace drover {
namespace {

/// Of a number or a list of weights; none of any other value.
std::vector<double> numbersOf(const Settings& settings, const std::string& key) {
    const auto found = settings.find(key);
    if (found == settings.end()) return {};
    if (const auto* number = std::get_if<double>(&found->second)) return {*number};
    const auto* rows = std::get_if<Rows>(&found->second);
    return rows != nullptr ? endToEnd(*rows) : std::vector<double>();
}

/// The law's keys may outlive the law.
std::vector<std::string> checkedKeys(const PlausibleSettings& plausible, const Settings& now) {
    std::vector<std::string> keys = namesIn(plausible.keys);
    for (const std::string& key : keys) {
        if (std::ranges::count(keys, key) > 1) throw Error("plausible.keys has " + inQuotes(key) + " twice.");
        if (!key.starts_with("law.") && !(key.starts_with("herd.") && now.contains(key)))
            throw Error("plausible.keys has " + inQuotes(key) + ", which is no setting of this herd.");
    }
    return keys;
}

} // namespace

std::size_t plausibleHerdCount(const Scenario& scenario) {
    return std::max<std::size_t>(1, scenario.read<PlausibleSettings>().values.size()) - 1;
}

Scenario plausibleHerd(Scenario scenario, std::size_t index, std::span<const std::string> held) {
    const auto plausible = scenario.read<PlausibleSettings>();
    const std::span<const double> fitted = plausible.values.at(0);
    const std::span<const double> drawn = plausible.values.at(index + 1);
    const Settings now = scenario.complete();
    std::vector<Assignment> assignments;
    std::size_t at = 0;
    for (const std::string& key : checkedKeys(plausible, now)) {
        const std::vector<double> own = numbersOf(now, key);
        const std::size_t first = std::exchange(at, at + std::max<std::size_t>(1, own.size()));
        if (at > std::min(fitted.size(), drawn.size())) break;
        if (own.empty() || !std::ranges::equal(own, fitted.subspan(first, own.size())) ||
            std::ranges::count(held, key) > 0)
            continue;
        const auto numbers = drawn.subspan(first, own.size());
        assignments.push_back({key, std::holds_alternative<double>(now.at(key))
                                        ? Value(numbers[0])
                                        : Value(Rows{{numbers.begin(), numbers.end()}})});
    }
    if (at != fitted.size() || at != drawn.size())
        throw Error(fmt::format("Each row of plausible.values needs a number for each of plausible.keys, but row {} "
                                "has {}. Calibrate again, or delete the table [plausible].",
                                at != fitted.size() ? 1 : index + 2,
                                at != fitted.size() ? fitted.size() : drawn.size()));
    scenario.unset("plausible.");
    try {
        scenario.assign(assignments);
    } catch (const Error& error) {
        throw Error(fmt::format("Row {} of plausible.values cannot be used. {}", index + 2, error.what()));
    }
    return scenario;
}

Scenario withPlausibleHerds(Scenario fitted, std::span<const Scenario> others) {
    fitted.unset("plausible.");
    std::vector<std::string> keys;
    Rows rows(others.size() + 1);
    for (const auto& setting : fitted.given()) {
        const std::string& key = setting.first;
        const std::vector<double> own = numbersOf(fitted.given(), key);
        if (std::ranges::all_of(others, [&](const Scenario& other) { return numbersOf(other.given(), key) == own; }))
            continue;
        keys.push_back(key);
        for (std::size_t row = 0; row < rows.size(); ++row)
            std::ranges::copy(row == 0 ? own : numbersOf(others[row - 1].given(), key), std::back_inserter(rows[row]));
    }
    if (!keys.empty()) fitted.write(PlausibleSettings{joined(keys, ","), std::move(rows)});
    return fitted;
}

} // namespace drover
