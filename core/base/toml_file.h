#pragma once

#include "core/base/parameter.h"

#include <filesystem>

namespace drover {

/// The version of the TOML files that this program writes.
inline constexpr std::int64_t fileFormat = 2;

/// What becomes of a list that holds more than numbers.
enum class Lists : std::uint8_t {
    refused,
    numbered, ///< its items, and the rows of a varied key, go under KEY.#0, KEY.#1, …
};

/// Every value of a TOML text under its dotted key in lower case, in the order written, without the `format` key.
/// Throws Error, with `name` and the line, for bad syntax or a newer format.
std::vector<Assignment> parseToml(std::string_view text, const std::string& name, Lists lists = Lists::refused);
std::vector<Assignment> readToml(const std::filesystem::path& file, Lists lists = Lists::refused);

struct VersionedValues {
    std::int64_t format = 1; ///< also of a file that names none
    std::vector<Assignment> values;
};

/// As `readToml`, for a kind of file that needs a migration.
VersionedValues readVersionedToml(const std::filesystem::path& file, Lists lists = Lists::refused);

/// None if it is no value. Throws UsageError if it is nested too deeply.
std::optional<Value> parseTomlValue(const std::string& text);
std::string toToml(const Value& value);
/// The same, but text is not quoted.
std::string plainText(const Value& value);
/// A line each, with the whole key in quotes.
std::string toTomlLines(const Settings& settings);

/// The settings that `catalog` names, in its order, each with its help as a comment. `prefix` is cut from the keys.
std::string toToml(const Settings& settings, const Catalog& catalog, std::string_view prefix = {});

} // namespace drover
