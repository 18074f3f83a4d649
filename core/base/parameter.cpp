#include "core/base/parameter.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

#include <cmath>

namespace drover {
namespace {

[[noreturn]] void refuse(const Parameter& parameter, const Value& value, const std::string& wanted,
                         const std::string& hint = {}) {
    const auto* text = std::get_if<std::string>(&value);
    throw UsageError(fmt::format("{} is {}, but must be {}.{}", parameter.key,
                                 text != nullptr ? inQuotes(*text) : toToml(value), wanted, hint));
}

std::optional<double> asNumber(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return static_cast<double>(*integer);
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? parseNumber(trimmed(*text)) : std::nullopt;
}

Value checkedFlag(const Parameter& parameter, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    const std::string word = lowered(text != nullptr ? std::string(trimmed(*text)) : toToml(value));
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    refuse(parameter, value, "true or false");
}

Value checkedNumber(const Parameter& parameter, const Value& value) {
    const bool whole = parameter.kind == Kind::integer;
    const double number = asNumber(value).value_or(missing);
    if (std::isfinite(number) && parameter.range.contains(number) && (!whole || number == std::floor(number)))
        return whole ? Value(static_cast<std::int64_t>(number)) : Value(number);
    const std::string allowed = allowedValues(parameter);
    const auto* text = std::get_if<std::string>(&value);
    const bool decimalComma = text != nullptr && std::isnan(number) && parseNumber(*text, ',');
    refuse(parameter, value,
           fmt::format("a {}number{}{}", whole ? "whole " : "", allowed.empty() ? "" : " from ", allowed),
           decimalComma ? " Write it with a decimal point and no commas." : "");
}

Value checkedText(const Parameter& parameter, const Value& value) {
    const auto* given = std::get_if<std::string>(&value);
    std::string text = given != nullptr ? *given : toToml(value);
    if (parameter.choices.empty()) return text;
    std::string choice = lowered(trimmed(text));
    if (std::ranges::find(parameter.choices, choice) != parameter.choices.end()) return choice;
    refuse(parameter, text, "one of " + joined(parameter.choices), suggestion(text, parameter.choices));
}

Value checkedList(const Parameter& parameter, const Value& value) {
    Value list = value;
    if (const auto* text = std::get_if<std::string>(&value))
        list = parseTomlValue(text->starts_with('[') ? *text : "[" + *text + "]").value_or(value);
    Rows rows;
    if (const auto* pair = std::get_if<Pair>(&list))
        rows = {{(*pair)[0], (*pair)[1]}};
    else if (const auto* given = std::get_if<Rows>(&list))
        rows = *given;

    const bool wantsPair = parameter.kind == Kind::pair;
    if (wantsPair && !std::holds_alternative<Pair>(list)) refuse(parameter, value, "two numbers, such as [10, 20]");
    if (rows.empty() && !std::holds_alternative<Rows>(list))
        refuse(parameter, value, "a list of lists of numbers, such as [[10, 20], [30, 20]]");
    for (const auto& row : rows)
        for (const double number : row)
            if (!std::isfinite(number) || !parameter.range.contains(number))
                refuse(parameter, number, "numbers from " + allowedValues(parameter));
    if (parameter.ordered && rows[0][0] > rows[0][1]) refuse(parameter, value, "a range with its lower end first");
    if (parameter.checkShapes != nullptr) parameter.checkShapes(parameter.key, rows);
    return wantsPair ? list : Value(rows);
}

} // namespace

const Parameter* findParameter(const Catalog& catalog, std::string_view key) {
    const auto found = std::ranges::find(catalog, key, &Parameter::key);
    return found == catalog.end() ? nullptr : &*found;
}

Meaning meaningOf(const Catalog& catalog, std::string_view key) {
    const Parameter* parameter = findParameter(catalog, key);
    return parameter != nullptr ? parameter->meaning : Meaning::plain;
}

std::string labelOf(const Catalog& catalog, std::string_view key) {
    const Parameter* parameter = findParameter(catalog, key);
    if (parameter == nullptr) return inWords(key.substr(key.find('.') + 1));
    const bool isShared = std::ranges::any_of(catalog, [&](const Parameter& other) {
        return &other != parameter && other.label == parameter->label && other.shown != Shown::never;
    });
    const std::string_view section = key.substr(0, key.find('.'));
    const bool namesAThing = isAmong(section, "herd dogs field goal law");
    return isShared && namesAThing ? fmt::format("{} of the {}", parameter->label, section) : parameter->label;
}

Value checked(const Parameter& parameter, const Value& value) {
    switch (parameter.kind) {
    case Kind::flag: return checkedFlag(parameter, value);
    case Kind::integer:
    case Kind::number: return checkedNumber(parameter, value);
    case Kind::text: return checkedText(parameter, value);
    default: return checkedList(parameter, value);
    }
}

void assign(Settings& settings, const Catalog& catalog, const Assignment& assignment) {
    try {
        const Parameter* parameter = findParameter(catalog, assignment.key);
        if (parameter == nullptr) {
            std::vector<std::string> keys;
            for (const Parameter& known : catalog) keys.push_back(known.key);
            throw UsageError(
                fmt::format("There is no setting {}.{}", inQuotes(assignment.key), suggestion(assignment.key, keys)));
        }
        settings.insert_or_assign(assignment.key, checked(*parameter, assignment.value));
    } catch (const UsageError& error) {
        if (assignment.place.empty()) throw;
        throw Error(fmt::format("{}: {}", assignment.place, error.what()));
    }
}

Settings withDefaults(Settings settings, const Catalog& catalog) {
    for (const Parameter& parameter : catalog)
        if (parameter.fallback) settings.try_emplace(parameter.key, *parameter.fallback);
    return settings;
}

std::string allowedValues(const Parameter& parameter) {
    if (!parameter.choices.empty()) return joined(parameter.choices);
    if (parameter.range == Range()) return {};
    return fmt::format("{:.10g} to {:.10g}", parameter.range.low, parameter.range.high);
}

} // namespace drover
