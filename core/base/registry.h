#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>

namespace drover {

/// A registry is a plain list of entries that each have a `name`.
template <class Entry>
std::vector<std::string> namesOf(const std::vector<Entry>& entries) {
    std::vector<std::string> names(entries.size());
    std::ranges::transform(entries, names.begin(), &Entry::name);
    return names;
}

/// Throws UsageError, with the nearest name, if there is no such entry.
template <class Entry>
const Entry& entryNamed(const std::vector<Entry>& entries, std::string_view name, std::string_view noun) {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    if (found != entries.end()) return *found;
    throw UsageError("There is no " + std::string(noun) + " " + inQuotes(name) + "." +
                     suggestion(name, namesOf(entries)));
}

} // namespace drover
