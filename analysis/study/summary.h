#pragma once

#include "analysis/study/study.h"

#include <nlohmann/json.hpp>

namespace drover {

using Json = nlohmann::ordered_json;

std::string programVersion();
// NOLINTNEXTLINE(readability-identifier-naming): the JSON library's name
inline void to_json(Json& json, const Warning& warning) {
    json = warning.text;
}

/// The start of every summary.json: `format`, `version`, `data` and `warnings`.
Json summaryOf(const Recording& recording);
/// With `measures`, `law` and `cell_law`.
Json summaryOf(const Recording& recording, const Analysis& analysis);
/// With `outcome`, `state_hash` and `feedback`. `analysis` is of the simulated tracks.
Json summaryOf(const Simulated& simulated, const Analysis& analysis);

/// Null unless it is finite.
Json number(double value);
Json ends(const Range& range);
Json jsonOf(const Value& value);
/// Indented, with a final line end. Bytes that are not UTF-8, as in some file names, are replaced.
std::string toText(const Json& json);

} // namespace drover
