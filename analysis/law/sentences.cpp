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
    const bool bodies = fit.orientation == Orientation::body;
    constexpr std::array local{"{0} vary more where animals are loosely packed.",
                               "The data does not show that the spread of {1} changes with local density.",
                               "{0} vary more where animals are tightly packed."};
    constexpr std::array cells{"{0} vary more in cells that are seldom occupied.",
                               "The data does not show that the spread of {1} changes with a cell's occupancy.",
                               "{0} vary more in cells that are often occupied."};
    const auto which = static_cast<std::size_t>(*fit.verdict);
    std::string sentence =
        fmt::format("{} {}, with a 95 % interval from {} to {}.",
                    fmt::format(fmt::runtime((fit.kind == LawFit::local ? local : cells)[which]),
                                bodies ? "Body axes" : "Headings", bodies ? "body axes" : "headings"),
                    slope, rounded(fit.slopeInterval->low), rounded(fit.slopeInterval->high));
    if (bodies && fit.verdict == Verdict::inverse)
        sentence += " Long bodies that touch have to lie side by side, and that may be the whole cause.";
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
