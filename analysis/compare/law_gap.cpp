#include "analysis/compare/law_gap.h"

#include "analysis/run/feedback.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

double riseOf(const std::array<double, 2>& spreads) {
    return spreads[1] - spreads[0];
}

} // namespace

LawGap LawGap::of(const Fit& law, std::span<const Sample> samples, std::span<const Fit> others) {
    LawGap gap{{densityQuantile(samples, 0.1), densityQuantile(samples, 0.9)}};
    for (std::size_t end = 0; end < 2 && !others.empty(); ++end) {
        const double density = gap.densities[end];
        const Estimate other = others.size() > 1
                                   ? estimateOf(valuesOf(others, [&](const Fit& one) { return one.line.at(density); }))
                                   : Estimate{others[0].line.at(density), others[0].marginAt(density)};
        gap.first[end] = law.line.at(density);
        gap.second[end] = other.value;
        gap.margins[end] = std::hypot(std::fmax(0, law.marginAt(density)), std::fmax(0, other.margin));
    }
    return gap;
}

bool LawGap::differs() const {
    const auto differsAt = [&](std::size_t end) {
        return std::abs(second[end] - first[end]) > std::max(toleratedLawGap, margins[end]);
    };
    return differsAt(0) || differsAt(1) ||
           (riseOf(first) * riseOf(second) < 0 && std::abs(riseOf(first) - riseOf(second)) > 2 * toleratedLawGap);
}

std::string LawGap::sentence(const std::array<std::string, 2>& sides) const {
    if (!exists()) return {};
    std::string finding = fmt::format("The two density laws agree within {:.1f}°.", largest());
    if (differs())
        finding = fmt::format("The two density laws differ, by up to {}°.", rounded(largest(), 2));
    else if (largest() > toleratedLawGap)
        finding = fmt::format("The two density laws are up to {}° apart, which this much data cannot tell from chance.",
                              rounded(largest(), 2));
    if (differs() && ofOneRun) finding += " That is one run, and another seed may give another law.";
    if (!differs() && isFitted) finding += " That is no test, as the herd was fitted to these very data.";
    const auto courseOf = [](const std::array<double, 2>& spreads) {
        const char* course = riseOf(spreads) < 0 ? "falls" : "rises";
        return fmt::format("{} from {:.1f}° to {:.1f}°", std::abs(riseOf(spreads)) < 1 ? "goes" : course, spreads[0],
                           spreads[1]);
    };
    return fmt::format("{} From loose to dense places, the spread {} in the {} herd, and {} in the {} one.", finding,
                       courseOf(first), sides[0], courseOf(second), sides[1]);
}

} // namespace drover
