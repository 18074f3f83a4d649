#pragma once

#include "core/base/parameter.h"
#include "core/base/row_shape.h"
#include "core/base/text.h"
#include "core/base/unit.h"
#include "core/base/vec2.h"

#include <functional>
#include <type_traits>

namespace drover {

namespace detail {

template <class Member>
inline constexpr bool isOptional = false;
template <class Inner>
inline constexpr bool isOptional<std::optional<Inner>> = true;

template <class Member>
Value toValue(const Member& member, const Parameter& parameter) {
    if constexpr (isOptional<Member>)
        return toValue(member.value_or(typename Member::value_type()), parameter);
    else if constexpr (std::is_enum_v<Member>)
        return parameter.choices.at(static_cast<std::size_t>(member));
    else if constexpr (std::is_integral_v<Member> && !std::is_same_v<Member, bool>)
        return static_cast<std::int64_t>(member);
    else if constexpr (std::is_same_v<Member, Vec2>)
        return Pair{member.x, member.y};
    else if constexpr (std::is_same_v<Member, Range>)
        return Pair{member.low, member.high};
    else if constexpr (HoldsShapes<Member>)
        return toRows(member);
    else
        return member;
}

template <class Member>
Member fromValue(const Value& value, const Parameter& parameter) {
    if constexpr (isOptional<Member>)
        return fromValue<typename Member::value_type>(value, parameter);
    else if constexpr (std::is_enum_v<Member>)
        return static_cast<Member>(std::ranges::find(parameter.choices, std::get<std::string>(value)) -
                                   parameter.choices.begin());
    else if constexpr (std::is_same_v<Member, bool>)
        return std::get<bool>(value);
    else if constexpr (std::is_integral_v<Member>)
        return static_cast<Member>(std::get<std::int64_t>(value));
    else if constexpr (std::is_same_v<Member, Vec2> || std::is_same_v<Member, Range>)
        return {std::get<Pair>(value)[0], std::get<Pair>(value)[1]};
    else if constexpr (HoldsShapes<Member>)
        return fromRows<Member>(std::get<Rows>(value));
    else
        return std::get<Member>(value);
}

} // namespace detail

/// Ties the members of a plain struct to their keys. The struct has a `section` and a static `describe(Schema&)`.
template <class Struct>
class Schema {
public:
    static const Schema& get() {
        static const Schema schema;
        return schema;
    }

    template <class Member>
    void add(Member Struct::* member, Parameter parameter) {
        if (parameter.label.empty()) parameter.label = inWords(parameter.key);
        const Binding binding{
            .get = [member](const Struct& from, const Parameter& about) -> std::optional<Value> {
                if constexpr (detail::isOptional<Member>)
                    if (!(from.*member)) return std::nullopt;
                return detail::toValue(from.*member, about);
            },
            .set = [member](Struct& to, const Parameter& about,
                            const Value& value) { to.*member = detail::fromValue<Member>(value, about); }};
        const Struct defaults{};
        parameter.kind = static_cast<Kind>(detail::toValue(defaults.*member, parameter).index());
        parameter.ordered = std::is_convertible_v<Range, Member>;
        if constexpr (HoldsShapes<Member>) parameter.checkShapes = checkRows<Member>;
        parameter.fallback = binding.get(defaults, parameter);
        parameters_.push_back(std::move(parameter));
        bindings_.push_back(binding);
    }

    Catalog parameters(std::string_view section) const {
        Catalog catalog = parameters_;
        for (Parameter& parameter : catalog) parameter.key = fullKey(section, parameter);
        return catalog;
    }

    Struct read(const Settings& settings, std::string_view section, Scale scale) const {
        Struct result{};
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            const Parameter& parameter = parameters_[i];
            const auto found = settings.find(fullKey(section, parameter));
            std::optional<Value> value = found != settings.end() ? found->second : parameter.fallback;
            if (!value) continue;
            if (auto* number = std::get_if<double>(&*value)) *number *= scale.factorFor(parameter.unit.dimension);
            bindings_[i].set(result, parameter, *value);
        }
        return result;
    }

    void write(const Struct& from, Settings& settings, std::string_view section) const {
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            const std::string key = fullKey(section, parameters_[i]);
            if (auto value = bindings_[i].get(from, parameters_[i]))
                settings.insert_or_assign(key, std::move(*value));
            else
                settings.erase(key);
        }
    }

private:
    struct Binding {
        std::function<std::optional<Value>(const Struct&, const Parameter&)> get;
        std::function<void(Struct&, const Parameter&, const Value&)> set;
    };

    Schema() { Struct::describe(*this); }
    static std::string fullKey(std::string_view section, const Parameter& parameter) {
        return std::string(section) + '.' + parameter.key;
    }

    Catalog parameters_;
    std::vector<Binding> bindings_;
};

/// The parameters of one or more structs, each under its own section.
template <class... Structs>
Catalog parametersOf() {
    Catalog all;
    for (const Catalog& part : {Schema<Structs>::get().parameters(Structs::section)...})
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

template <class Struct>
Struct readSettings(const Settings& settings, Scale scale = {}) {
    return Schema<Struct>::get().read(settings, Struct::section, scale);
}

template <class Struct>
void writeSettings(const Struct& from, Settings& settings) {
    Schema<Struct>::get().write(from, settings, Struct::section);
}

} // namespace drover
