#include "analysis/law/sentences.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

std::string formulaOf(const Line& line) {
    return fmt::format("{}° {} {} ρ", rounded(line.intercept), line.slope < 0 ? "−" : "+",
                       rounded(std::abs(line.slope)));
}

std::string verdictTitle(const Fit& fit) {
    if (!fit.verdict) return "No verdict";
    constexpr std::array titles{"Inverse law", "No effect found", "Direct law"};
    return std::string(titles[static_cast<std::size_t>(*fit.verdict)]) + (fit.provisional() ? " (provisional)" : "");
}

std::string verdictSentence(const Fit& fit, const Units& units) {
    const std::string slope =
        fmt::format("The slope is {}° per animal/{}²", rounded(fit.line.slope), units.lengthLabel());
    if (!fit.verdict || !fit.slopeInterval) return fmt::format("{}, but {}.", slope, joined(fit.doubts, ", and "));
    constexpr std::array local{"Animals vary their heading more where they are loosely packed.",
                               "The data does not show that the spread of headings changes with local density.",
                               "Animals vary their heading more where they are tightly packed."};
    constexpr std::array cells{"Headings vary more in cells that are seldom occupied.",
                               "The data does not show that the spread of headings changes with a cell's occupancy.",
                               "Headings vary more in cells that are often occupied."};
    const auto which = static_cast<std::size_t>(*fit.verdict);
    std::string sentence =
        fmt::format("{} {}, with a 95 % interval from {} to {}.", (fit.kind == LawFit::local ? local : cells)[which],
                    slope, rounded(fit.slopeInterval->low), rounded(fit.slopeInterval->high));
    if (fit.provisional()) sentence += fmt::format(" This is provisional: {}.", joined(fit.doubts, ", and "));
    return sentence;
}

std::string disagreementSentence(const std::optional<Fit>& law, const std::optional<Fit>& cellLaw) {
    if (!law || !cellLaw || !law->verdict || !cellLaw->verdict || law->verdict == cellLaw->verdict) return {};
    return "The two fits disagree. They can, because occupancy is not crowding: one animal that stands for a minute "
           "fills "
           "a cell, and a tight herd that runs through leaves it nearly empty. Local density is what an animal senses.";
}

} // namespace drover
