#include "core/base/toml_file.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/toml_limits.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

namespace drover {
namespace {

constexpr std::uintmax_t largestTomlFile = 16U << 20U;
constexpr std::size_t longestKey = 1000;

/// The numbers of `node`, with nested lists laid end to end, so [[0, 0], [5, 0]] is 0, 0, 5, 0.
bool collectNumbers(const toml::node& node, std::vector<double>& numbers) {
    if (const auto* array = node.as_array())
        return std::ranges::all_of(*array, [&](const toml::node& item) { return collectNumbers(item, numbers); });
    if (node.is_number()) numbers.push_back(node.value_or(0.0));
    return node.is_number();
}

std::optional<Value> valueOf(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* integer = node.as_integer()) return integer->get();
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    const auto* array = node.as_array();
    if (array == nullptr) return std::nullopt;
    const bool nested = array->empty() || array->front().is_array();
    Rows rows(nested ? array->size() : 1);
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (!collectNumbers(nested ? (*array)[i] : node, rows[i])) return std::nullopt;
    if (!nested && rows[0].size() == 2) return Pair{rows[0][0], rows[0][1]};
    return rows;
}

/// By line and column.
using Ordered = std::multimap<std::pair<std::uint32_t, std::uint32_t>, Assignment>;

void flatten(const toml::node& node, const std::string& key, const std::string& name, Lists lists, Ordered& byLine) {
    if (key.size() > longestKey)
        throw Error(fmt::format("{}, line {}: the key {} is longer than the limit of {} bytes.", name,
                                node.source().begin.line, inQuotes(key), withCommas(longestKey)));
    if (const auto* table = node.as_table()) {
        for (const auto& [word, inner] : *table)
            flatten(inner, key + (key.empty() ? "" : ".") + lowered(trimmed(word.str())), name, lists, byLine);
        return;
    }
    const std::string place = fmt::format("{}, line {}", name, node.source().begin.line);
    const std::optional<Value> value = valueOf(node);
    const auto* array = lists == Lists::numbered ? node.as_array() : nullptr;
    const bool listsValues =
        key.find("vary.") != std::string::npos && key.find('#', key.find("vary.")) == std::string::npos;
    if (array != nullptr && !array->empty() && (!value || listsValues)) {
        for (std::size_t i = 0; i < array->size(); ++i)
            flatten((*array)[i], fmt::format("{}.#{}", key, i), name, lists, byLine);
        return;
    }
    if (!value)
        throw Error(fmt::format("{}: {} must be a number, text, true, false or a list of numbers.", place, key));
    byLine.emplace(std::pair{node.source().begin.line, node.source().begin.column}, Assignment{key, *value, place});
}

/// What a person most often meant by a line that is not TOML.
std::string hintFor(std::string_view line) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) return line.starts_with('[') ? "" : " Write each setting as key = value.";
    const std::string_view value = trimmed(split(line.substr(equals + 1), '#').front());
    if (value.starts_with("“") || value.starts_with("‘") || value.starts_with("„"))
        return " Use straight quotes: \"…\".";
    if (value.find(',') != std::string_view::npos && parseNumber(value, ','))
        return " Write numbers with a decimal point.";
    if (value.starts_with("−") || value.starts_with("–")) return " Write a minus sign as the hyphen, -.";
    if (value.empty() || value.starts_with('"') || value.starts_with('[')) return "";
    return " Write a number plainly, such as 0.5, and put text in quotes.";
}

/// Text that went through a web page or a word processor has no-break spaces. Those in quotes are the user's own.
std::string withPlainSpaces(std::string text) {
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (quoted && text[at] == '\\')
            ++at;
        else
            quoted = text[at] != '\n' && quoted != (text[at] == '"');
        if (!quoted && text.compare(at, 2, "\u00A0") == 0) text.replace(at, 2, "  ");
    }
    return text;
}

std::int64_t checkFormat(const Assignment& format) {
    const Parameter about{.key = "format", .range = {1, 1e9}, .kind = Kind::integer};
    Settings read;
    assign(read, {about}, format);
    const auto version = std::get<std::int64_t>(read.at("format"));
    if (version > fileFormat)
        throw Error(fmt::format("{}: this file is in format {}, from a newer Drover; this one reads up to format {}.",
                                format.place, version, fileFormat));
    return version;
}

VersionedValues parseVersioned(std::string_view text, const std::string& name, Lists lists) {
    if (const auto line = lineTooDeep(text))
        throw Error(fmt::format("{}, line {}: a key has more parts, or a value more levels, than the limit of {}.",
                                name, *line, deepestToml));
    Ordered byLine;
    try {
        const toml::table table = toml::parse(text);
        // First, as a newer format may hold anything.
        if (const toml::node* format = table.get("format"); format != nullptr && format->is_integer())
            checkFormat({"format", *valueOf(*format), fmt::format("{}, line {}", name, format->source().begin.line)});
        flatten(table, "", name, lists, byLine);
    } catch (const toml::parse_error& error) {
        const auto lines = split(text, '\n');
        const std::size_t number = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
        const std::string_view line = trimmed(lines[number - 1]);
        throw Error(fmt::format("{}, line {}: cannot read {}. {}.{}", name, number, inQuotes(line), error.description(),
                                hintFor(line)));
    }
    VersionedValues file;
    for (auto& [line, assignment] : byLine) {
        if (assignment.key == "format")
            file.format = checkFormat(assignment);
        else
            file.values.push_back(std::move(assignment));
    }
    return file;
}

} // namespace

std::vector<Assignment> parseToml(std::string_view text, const std::string& name, Lists lists) {
    return parseVersioned(text, name, lists).values;
}

VersionedValues readVersionedToml(const std::filesystem::path& file, Lists lists) {
    const std::string text = withPlainSpaces(readText(file, largestTomlFile));
    if (text.find_first_not_of(" \t\n") == std::string::npos) throw Error(file.string() + ": the file is empty.");
    return parseVersioned(text, file.string(), lists);
}

std::vector<Assignment> readToml(const std::filesystem::path& file, Lists lists) {
    return readVersionedToml(file, lists).values;
}

std::optional<Value> parseTomlValue(const std::string& text) {
    if (lineTooDeep(text))
        throw UsageError(fmt::format("The value {} has more levels or dotted parts than the limit of {}.",
                                     inQuotes(text), deepestToml));
    try {
        const toml::table table = toml::parse("value = " + text);
        return valueOf(*table.get("value"));
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

std::string toToml(const Value& value) {
    return std::visit(
        []<class Held>(const Held& held) -> std::string {
            if constexpr (std::is_same_v<Held, std::string>) {
                std::ostringstream stream;
                stream << toml::toml_formatter(toml::value(held), toml::format_flags::allow_unicode_strings);
                return stream.str();
            } else if constexpr (std::is_same_v<Held, Pair>) {
                return fmt::format("[{}]", fmt::join(held, ", "));
            } else if constexpr (std::is_same_v<Held, Rows>) {
                std::vector<std::string> rows;
                rows.reserve(held.size());
                for (const auto& row : held) rows.push_back(fmt::format("[{}]", fmt::join(row, ", ")));
                return "[" + joined(rows) + "]";
            } else {
                return fmt::format("{}", held);
            }
        },
        value);
}

std::string toToml(const Settings& settings, const Catalog& catalog, std::string_view prefix) {
    std::string text = fmt::format("format = {}\n", fileFormat);
    std::string section;
    for (const Parameter& parameter : catalog) {
        const auto found = settings.find(parameter.key);
        if (found == settings.end()) continue;
        const std::string key = parameter.key.substr(prefix.size());
        const std::size_t dot = key.rfind('.');
        if (dot != std::string::npos && key.substr(0, dot) != section) {
            section = key.substr(0, dot);
            text += fmt::format("\n[{}]\n", section);
        }
        const std::string unit = parameter.unit.symbol.empty() ? "" : fmt::format("[{}] ", parameter.unit.symbol);
        const std::string line = fmt::format("{} = {}", key.substr(dot + 1), toToml(found->second));
        if (const auto* rows = std::get_if<Rows>(&found->second);
            rows != nullptr && rows->size() > 1 && line.size() > 1000) {
            text += fmt::format("{} = [ # {}{}\n", key.substr(dot + 1), unit, parameter.help);
            for (const auto& row : *rows) text += fmt::format("    [{}],\n", fmt::join(row, ", "));
            text += "]\n";
            continue;
        }
        text += fmt::format("{:<31} # {}{}\n", line, unit, parameter.help);
    }
    return text;
}

std::string plainText(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? *text : toToml(value);
}

std::string toTomlLines(const Settings& settings) {
    std::string text;
    for (const auto& [key, value] : settings) text += fmt::format("\"{}\" = {}\n", key, toToml(value));
    return text;
}

} // namespace drover
