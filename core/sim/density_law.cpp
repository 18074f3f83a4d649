#include "core/sim/density_law.h"

#include "core/base/error.h"
#include "core/base/toml_file.h"
#include "core/sim/scenario_migration.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::string_view estimatorSection = "law.measured_with";
constexpr std::string_view lawFileTitle = "# A Drover density law.";
constexpr Range positive{1e-30, 1e30};
constexpr Range densities{0, 1e30};
constexpr Range slopes{-1e30, 1e30};

} // namespace

void DensityLaw::describe(Schema<DensityLaw>& s) {
    using L = DensityLaw;
    constexpr Shown never = Shown::never;
    s.add(&L::intercept, {.key = "intercept",
                          .label = "Spread at density 0",
                          .unit = units::degree,
                          .range = {-1e4, 1e4},
                          .unset = "no law",
                          .help = "The spread at density 0."});
    s.add(&L::slope,
          {.key = "slope", .range = slopes, .unset = "no law", .help = "Degrees for each animal per unit area."});
    s.add(&L::form, {.key = "form",
                     .choices = lawFormNames,
                     .shown = never,
                     .help = "spread = intercept + slope × ρ; intercept; intercept + slope × ρ^shape; or intercept + "
                             "slope × ρ / (ρ + shape)."});
    s.add(&L::shape, {.key = "shape",
                      .range = slopes,
                      .shown = never,
                      .help = "The exponent of a power law, or the density at which a saturating one is half way."});
    s.add(&L::fit, {.key = "fit",
                    .choices = {"local", "cells"},
                    .shown = never,
                    .help = "Fitted against local density, or against the occupancy of map cells."});
    s.add(&L::densityRange, {.key = "density_range",
                             .range = densities,
                             .shown = never,
                             .help = "The densities that were measured. Beyond them the law is level."});
    s.add(&L::medianDensity, {.key = "median_density",
                              .range = positive,
                              .shown = never,
                              .help = "The median over the samples, for applying the law by relative density."});
    s.add(&L::correlationTime, {.key = "correlation_time",
                                .range = {1e-6, 1e6},
                                .shown = never,
                                .help = "How long a deviation lasts, in the time unit; 0.5 s if not given."});
    s.add(&L::lengthUnit, {.key = "length_unit", .shown = never, .help = "The scenario's own, if not given."});
    s.add(&L::timeUnit,
          {.key = "time_unit", .choices = {"s", "frame"}, .shown = never, .help = "The scenario's own, if not given."});
    s.add(&L::slopeInterval,
          {.key = "slope_interval", .shown = never, .help = "The 95 % jackknife interval of the slope."});
    s.add(&L::verdict, {.key = "verdict",
                        .choices = {"inverse", "none", "direct"},
                        .shown = never,
                        .help = "On which side of zero that interval lies."});
    s.add(&L::provisional, {.key = "provisional", .shown = never, .help = "Whether the verdict needs more data."});
    s.add(&L::beyondBodies,
          {.key = "beyond_bodies",
           .range = slopes,
           .shown = never,
           .help =
               "The part of a straight law of body axes that is left beyond what solid bodies that touch must give."});
    s.add(&L::beyondBodiesInterval, {.key = "beyond_bodies_interval", .shown = never, .help = "Its 95 % interval."});
    s.add(&L::withoutDetectorError,
          {.key = "without_detector_error",
           .range = slopes,
           .shown = never,
           .help = "The slope of a straight law from footage, corrected for the detector's errors."});
    s.add(&L::source, {.key = "source", .shown = never, .help = "The recording that was measured."});
}

void LawUse::describe(Schema<LawUse>& s) {
    using U = LawUse;
    constexpr Shown never = Shown::never;
    s.add(&U::enabled, {.key = "enabled", .label = "Use the law", .help = "Turn each step by the law's wander."});
    s.add(&U::mode,
          {.key = "mode",
           .label = "Make it",
           .choices = {"matched", "direct"},
           .choiceLabels = {"what is measured", "the noise that is put in"},
           .help = "Find the input noise whose simulation measures as the law, or use the law as the input."});
    s.add(&U::inputIntercept, {.key = "input_intercept",
                               .unit = units::degree,
                               .range = slopes,
                               .shown = never,
                               .help = "Found by Drover: the input noise (σ) at density 0."});
    s.add(&U::inputSlope,
          {.key = "input_slope", .range = slopes, .shown = never, .help = "Found by Drover: the slope of σ."});
    s.add(&U::inputRange, {.key = "input_range",
                           .range = densities,
                           .shown = never,
                           .help = "Found by Drover: σ is level beyond these densities."});
    s.add(&U::inputCorrelationTime, {.key = "input_correlation_time",
                                     .range = positive,
                                     .shown = never,
                                     .help = "Found by Drover: the correlation time in the scenario's time unit."});
    s.add(&U::inputNeighbours, {.key = "input_neighbours",
                                .range = {2, 50},
                                .shown = never,
                                .help = "Found by Drover: the k with which an animal senses density."});
    s.add(&U::inputDensity, {.key = "input_density",
                             .choices = {"nearest", "radius", "voronoi"},
                             .shown = never,
                             .help = "Found by Drover: how an animal senses density, if not by its k-th neighbour."});
    s.add(&U::inputRadius, {.key = "input_radius",
                            .range = positive,
                            .shown = never,
                            .help = "Found by Drover: the radius within which it does."});
    s.add(&U::inputForm, {.key = "input_form",
                          .choices = lawFormNames,
                          .shown = never,
                          .help = "Found by Drover: the form of σ, if not affine."});
    s.add(&U::inputShape,
          {.key = "input_shape", .range = slopes, .shown = never, .help = "Found by Drover: the shape of that form."});
    s.add(&U::inputOrders,
          {.key = "input_orders",
           .shown = never,
           .help = "Found by Drover: where σ is negative, it turns animals towards the herd's heading."});
    s.add(&U::densityRatio,
          {.key = "density_ratio",
           .range = positive,
           .shown = never,
           .help = "Found by Drover: the law's median density over the simulation's, if applied by relative density."});
    s.add(&U::inputFor, {.key = "input_for",
                         .shown = never,
                         .help = "Marks the settings that σ was found for. If they change, it is found again."});
}

std::optional<SpreadCurve> LawUse::input() const {
    if (!enabled || !inputIntercept) return std::nullopt;
    return SpreadCurve{{*inputIntercept, inputSlope.value_or(0)},
                       inputRange.value_or(Range()),
                       {inputForm.value_or(LawForm::affine), inputShape.value_or(1)}};
}

Catalog lawParameters() {
    Catalog catalog = parametersOf<DensityLaw, LawUse>();
    for (Parameter parameter : Schema<Estimator>::get().parameters(estimatorSection)) {
        parameter.shown = Shown::never;
        parameter.fallback.reset();
        catalog.push_back(std::move(parameter));
    }
    return catalog;
}

DensityLaw readLaw(const Settings& settings) {
    auto law = readSettings<DensityLaw>(settings);
    if (law.form == LawForm::saturating && law.shape.value_or(1) <= 0)
        throw Error(fmt::format("law.shape is {}, but a saturating law needs a positive density there.", *law.shape));
    if (law.form == LawForm::power && std::abs(law.shape.value_or(1)) > 8)
        throw Error(fmt::format("law.shape is {}, but the exponent of a power law must be from -8 to 8.", *law.shape));
    const auto first = settings.lower_bound(estimatorSection);
    if (first != settings.end() && first->first.starts_with(estimatorSection))
        law.measuredWith = Schema<Estimator>::get().read(settings, estimatorSection, {});
    return law;
}

Settings lawSettings(const DensityLaw& law) {
    Settings settings;
    writeSettings(law, settings);
    if (law.measuredWith) Schema<Estimator>::get().write(*law.measuredWith, settings, estimatorSection);
    return settings;
}

Settings readLawFile(const std::filesystem::path& file) {
    const Catalog catalog = lawParameters();
    Settings settings;
    auto [format, values] = readVersionedToml(file);
    for (Assignment& assignment : values)
        if (!assignment.key.starts_with("law.")) assignment.key.insert(0, "law.");
    if (format == 1) migrateLawFrom1(values, "law.");
    for (const Assignment& assignment : values) assign(settings, catalog, assignment);
    for (const std::string key : {"intercept", "slope"})
        if (!settings.contains("law." + key))
            throw Error(file.string() + ": a law needs an intercept and a slope, and this file has no " + key + ".");
    return settings;
}

std::string lawFileText(const DensityLaw& law) {
    return fmt::format("{}\n{}", lawFileTitle, toToml(lawSettings(law), lawParameters(), "law."));
}

} // namespace drover
