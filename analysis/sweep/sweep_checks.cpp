#include "analysis/sweep/sweep_checks.h"

#include "core/base/text.h"
#include "core/sim/plausible_herds.h"
#include "core/sim/scenario_checks.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostCellsTried = 300;

bool isUsed(const SweepPlan& plan, std::size_t axis) {
    for (std::size_t cell = 0; cell < plan.cells(); ++cell)
        if (!plan.ruleWithout(cell, axis)) return true;
    return false;
}

/// The models or strategies of the sweep that lack the key of that axis, in words.
std::string rulesWithout(const SweepPlan& plan, std::size_t axis) {
    std::vector<std::string> lacking;
    for (std::size_t cell = 0; cell < plan.cells(); ++cell)
        if (const auto rule = plan.ruleWithout(cell, axis); rule && std::ranges::count(lacking, *rule) == 0)
            lacking.push_back(*rule);
    return joined(lacking, " or ");
}

} // namespace

Warnings keysNotShared(const SweepPlan& plan) {
    Warnings warnings;
    const Sweep& sweep = plan.sweep();
    for (std::size_t axis = 0; axis < sweep.axes.size() && sweep.settings.design != Design::list; ++axis)
        if (const std::string rules = rulesWithout(plan, axis); !rules.empty())
            warnings.push_back(
                {"key_not_shared", fmt::format("{} is no setting of {}, whose runs are the same at each of its values.",
                                               sweep.axes[axis].key, rules)});
    return warnings;
}

Warnings checkSweep(const SweepPlan& plan, Progress& progress) {
    Warnings warnings = keysNotShared(plan);
    std::vector<std::size_t> axes(plan.sweep().axes.size());
    std::iota(axes.begin(), axes.end(), 0);
    for (const std::size_t axis : axes)
        if (!isUsed(plan, axis))
            throw Error(fmt::format("{}: it varies {}, which is no setting of {}.", plan.sweep().name,
                                    plan.sweep().axes[axis].key, rulesWithout(plan, axis)));
    try {
        for (std::size_t herd = 0; plan.herds() > 0 && herd < plausibleHerdCount(plan.sweep().scenario); ++herd)
            plausibleHerd(plan.sweep().scenario, herd);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: its scenario has a fault. {}", plan.sweep().name, error.what()));
    }
    const std::size_t tried = std::min(plan.cells(), mostCellsTried);
    std::size_t failed = 0;
    std::string first;
    for (std::size_t i = 0; i < tried; ++i) {
        progress.check();
        const std::size_t cell = tried < plan.cells() ? derivedSeed(0, i) % plan.cells() : i;
        try {
            checkScenario(plan.givenScenarioOf(cell));
        } catch (const Error& error) {
            if (failed++ == 0) first = (axes.empty() ? "" : "With " + plan.describe(cell, axes) + ": ") + error.what();
        }
    }
    if (failed == plan.cells())
        throw Error(fmt::format("{}: none of its runs can be made. {}", plan.sweep().name, first));
    if (failed > 0)
        warnings.push_back({"runs_will_fail",
                            fmt::format("{} of the {} that were tried cannot be run, and will count in no ranking. {}",
                                        failed, counted(tried, "combination"), first)});
    return warnings;
}

} // namespace drover
