#include "analysis/measure/colour_scale.h"

#include "core/base/statistics.h"

#include <cmath>

namespace drover {

ColourScale::ColourScale(ScaleKind kind, const std::vector<double>& values, std::optional<double> midpoint,
                         std::optional<double> steepness, std::optional<Range> range)
    : kind_(kind) {
    std::vector<double> positives;
    std::vector<double> logarithms;
    for (const double value : values) {
        if (kind == ScaleKind::linear || value > 0) range_.include(value);
        if (!(value > 0)) continue;
        positives.push_back(value);
        logarithms.push_back(std::log(value));
    }
    if (range)
        range_ = {range->low > 0 || kind == ScaleKind::linear ? range->low : std::min(range_.low, 0.1),
                  std::max(range->high, 0.1)};
    if (range_.empty()) range_ = {1, 1};
    if (range_.size() <= 1e-9 * std::abs(range_.high))
        range_ = range_.low > 0 ? Range{range_.low / 2, 1.5 * range_.low} : Range{range_.low, range_.low + 1};
    const double deviation = summarise(logarithms).sd;
    midpoint_ = midpoint.value_or(positives.empty() ? 1 : median(positives));
    steepness_ = steepness.value_or(deviation > 1e-9 ? 2 / deviation : 1);
}

double ColourScale::transformed(double value) const {
    if (kind_ == ScaleKind::linear) return value;
    if (kind_ == ScaleKind::log) return std::log(value);
    return 1 / (1 + std::exp(-steepness_ * std::log(value / midpoint_)));
}

double ColourScale::position(double value) const {
    const double low = transformed(range_.low);
    const double span = transformed(range_.high) - low;
    return span > 0 ? (transformed(range_.clamp(value)) - low) / span : transformed(range_.low);
}

std::vector<double> ColourScale::ticks(double gap) const {
    std::vector<double> chosen;
    const auto offer = [&](double value) {
        const auto crowds = [&](double other) { return std::abs(position(other) - position(value)) < gap; };
        if (range_.contains(value) && std::ranges::none_of(chosen, crowds)) chosen.push_back(value);
    };
    const auto offerMultiples = [&](double step) {
        const double first = std::ceil(range_.low / step);
        for (int i = 0; i < 200; ++i) offer((first + i) * step);
    };
    if (kind_ == ScaleKind::linear) {
        offerMultiples(roundNumberAbove(gap * range_.size()));
    } else {
        // The roundest numbers have the first choice of places.
        double step = roundNumberBelow(range_.high);
        for (int level = 0; level < 60 && step > std::min(range_.low, range_.size()) / 20; ++level) {
            offerMultiples(step);
            step = roundNumberBelow(0.9 * step);
        }
    }
    std::ranges::sort(chosen);
    return chosen;
}

} // namespace drover
