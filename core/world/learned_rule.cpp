#include "core/world/learned_rule.h"

#include "core/base/error.h"
#include "core/base/row_shape.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

namespace drover {

namespace {

const std::vector<Assignment>& publicSheepRules() {
    const auto builtIn = [](const char* name, std::string_view toml) { return parseToml(toml, name); };
    static const std::vector<std::vector<Assignment>> files{
#include "built_in_rules.inc"
    };
    return files.front();
}

} // namespace

Catalog catalogOf(const RuleTable& table, std::string_view section) {
    Catalog catalog;
    for (const RulePart& part : table) {
        Parameter& parameter = catalog.emplace_back(part.about);
        parameter.label = inWords(parameter.key);
        parameter.key = fmt::format("{}.{}", section, parameter.key);
        parameter.kind = part.size == 1 ? Kind::number : Kind::rows;
        parameter.shown = part.size == 1 && part.topic != Topic::scale ? part.about.shown : Shown::never;
        if (parameter.range == Range()) parameter.range = {-100, 100};
        const auto usual = std::ranges::find(publicSheepRules(), parameter.key, &Assignment::key);
        if (usual != publicSheepRules().end()) parameter.fallback = checked(parameter, usual->value);
    }
    return catalog;
}

LearnedRule::LearnedRule(const RuleTable& table) : table_(&table) {
    for (const RulePart& part : table) {
        offsets_.push_back(values_.size());
        values_.resize(values_.size() + part.size);
    }
}

LearnedRule::LearnedRule(const RuleTable& table, const Catalog& catalog, const Settings& settings, Scale scale)
    : LearnedRule(table) {
    for (std::size_t part = 0; part < table.size(); ++part) {
        const Parameter& about = catalog[part];
        const auto given = settings.find(about.key);
        const Value& value = given != settings.end() ? given->second : about.fallback.value();
        const std::vector<double> numbers =
            about.kind == Kind::number ? std::vector{std::get<double>(value)} : endToEnd(std::get<Rows>(value));
        if (numbers.size() != table[part].size)
            throw Error(fmt::format("{} has {}, but needs {}.", about.key, counted(numbers.size(), "number"),
                                    table[part].size));
        std::ranges::transform(
            numbers, list(part).begin(),
            [factor = scale.factorFor(about.unit.dimension)](double number) { return factor * number; });
    }
}

Vec2 LearnedRule::responseTo(std::span<const Vec2> terms) const {
    Vec2 sum;
    for (std::size_t term = 0; term < terms.size(); ++term) sum += values_[term] * terms[term];
    return sum;
}

double LearnedRule::noiseAt(std::size_t part, std::span<const double> covariates) const {
    double exponent = 0;
    for (std::size_t c = 0; c < covariates.size(); ++c) exponent += values_[offsets_[part + 1] + c] * covariates[c];
    return (*this)[part] * std::clamp(std::exp(exponent), 0.2, 5.0);
}

} // namespace drover
