#pragma once

#include "analysis/law/analysis.h"
#include "analysis/recording/version.h"
#include "core/base/table.h"

#include <nlohmann/json.hpp>

namespace drover {

using Json = nlohmann::ordered_json;

/// `format` and `version`.
Json bareSummary();
/// With the texts under `warnings`, and under `warning_details` with their codes.
Json withWarnings(Json summary, const Warnings& warnings);

/// The start of every summary.json: `format`, `version` and `data`.
Json summaryOf(const Recording& recording);
/// With `measures`, `law` and `cell_law`.
Json summaryOf(const Recording& recording, const Analysis& analysis);

/// Null unless it is finite.
Json number(double value);
Json ends(const Range& range);
Json jsonOf(const Line& line);
Json jsonOf(const Estimate& estimate);
/// An object for each row. Text in the columns named `flags` becomes true or false.
Json jsonOf(const Table& table, const std::vector<std::string>& flags = {});
Json jsonOf(const Value& value);
/// Indented, with a final line end. Bytes that are not UTF-8, as in some file names, are replaced.
std::string toText(const Json& json);

} // namespace drover
