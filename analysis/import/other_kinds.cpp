#include "analysis/import/other_kinds.h"

#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/role_words.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

std::optional<ImportSettings> withKindsFound(const Recording& read, ImportSettings settings) {
    const Tracks& tracks = read.tracks;
    const SourceReport& report = read.conventions.report;
    if (report.statesRoles || !trimmed(settings.dogs).empty() ||
        std::ranges::any_of(tracks.animals, [](const Animal& one) { return one.role == Role::dog; }))
        return std::nullopt;
    std::map<Role, std::vector<std::string>> found;
    std::size_t mostRowsOfAClass = 0;
    for (const auto& [name, one] : report.classes) mostRowsOfAClass = std::max(mostRowsOfAClass, one.rows);
    // In a pack of dogs, the dogs are the herd. And a detector mistakes a sheep for a dog now and then.
    for (const auto& [name, one] : report.classes) {
        if (2 * one.rows > mostRowsOfAClass ||
            !(tracks.hasIdentities ? one.ownsAnId : 5 * one.rows >= tracks.frames.size()) ||
            chosenRole(settings, {}, name))
            continue;
        if (const auto role = roleCalled(name)) found[*role].push_back(name);
        if (parseNumber(name) && settings.shepherds.empty() && settings.others.empty())
            throw NeedsSettings(fmt::format(
                "{0}: {1} of its rows are of the class {2}, which has no name, and most are of another. If that class "
                "is dogs, give --set 'import.dogs=class {2}'. If all are of the herd, give --set import.dogs=none.",
                read.name, withCommas(one.rows), name));
    }
    const auto named =
        std::ranges::count_if(tracks.animals, [](const Animal& one) { return roleCalled(one.id).has_value(); });
    for (const Animal& one : tracks.animals)
        if (const auto role = roleCalled(one.id);
            role && one.role == Role::sheep && 2 * named < std::ssize(tracks.animals))
            found[*role].push_back(one.id);
    if (!settings.shepherds.empty()) found.erase(Role::shepherd);
    if (found.empty()) return std::nullopt;
    for (const auto& [role, names] : found) (role == Role::dog ? settings.dogs : settings.shepherds) = joined(names);
    return settings;
}

} // namespace drover
