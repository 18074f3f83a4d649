#include "analysis/law/sentences.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

std::string shareInWords(const FitPoint& end, const Fit& fit) {
    const double share = end.samples / static_cast<double>(fit.samples);
    return share < 0.125 ? "tenth" : fmt::format("{:.0f} %", 100 * share);
}

/// What is left of a law of body axes, with a space before it.
std::string bodiesSentence(const Fit& fit) {
    const auto inPercent = [&](const Estimate& slope) {
        const Estimate share{100 * slope.value / fit.line.slope, std::abs(100 * slope.margin / fit.line.slope)};
        return fmt::format("{:.0f} % of the slope is left ({} to {} %)", std::max(0.0, share.value),
                           rounded(std::round(share.interval().low)), rounded(std::round(share.interval().high)));
    };
    const bool isCorrected = !std::isnan(fit.withoutDetectorError.margin);
    std::string text =
        isCorrected ? fmt::format(" Corrected for the detector's errors, {}.", inPercent(fit.withoutDetectorError))
                    : "";
    if (!std::isnan(fit.beyondBodies.margin))
        return text + fmt::format(" Beyond {}what solid bodies that touch must give, {}.",
                                  isCorrected ? "those, and " : "", inPercent(fit.beyondBodies));
    return fit.verdict == Verdict::inverse
               ? text + " Long bodies that touch have to lie side by side, and that may be the whole cause."
               : text;
}

} // namespace

std::string effectSentence(const Fit& fit) {
    const std::string loosest = shareInWords(fit.ends[0], fit);
    const std::string densest = shareInWords(fit.ends[1], fit);
    std::string text =
        fmt::format("The spread goes from {:.0f}° in the loosest {} of the samples to {:.0f}° in the densest{}.",
                    fit.ends[0].spread, loosest, fit.ends[1].spread, densest == loosest ? "" : " " + densest);
    const Range change = fit.change().interval();
    if (!fit.verdict) return text;
    if (fit.findsALaw())
        return text + fmt::format(" The fitted line {} by {}° between them, with a 95 % interval from {}° to {}°.",
                                  change.low > 0 ? "rises" : "falls", rounded(std::abs(change.middle()), 2),
                                  rounded(std::min(std::abs(change.low), std::abs(change.high)), 2),
                                  rounded(std::max(std::abs(change.low), std::abs(change.high)), 2));
    return text + fmt::format(" Between them, the data rules out a steady fall of more than {}° and a steady rise of "
                              "more than {}°, with 95 % confidence.",
                              rounded(-change.low, 2), rounded(change.high, 2));
}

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
    if (!fit.verdict || !fit.slopeInterval)
        return fmt::format("There is no verdict: {}. {}", joined(fit.doubts, ". Also, "), effectSentence(fit));
    const bool bodies = fit.orientation == Orientation::body;
    constexpr std::array local{"{0} vary more where animals are loosely packed.",
                               "The data does not show that the spread of {1} changes with local density.",
                               "{0} vary more where animals are tightly packed."};
    constexpr std::array cells{"{0} vary more in cells that are seldom occupied.",
                               "The data does not show that the spread of {1} changes with a cell's occupancy.",
                               "{0} vary more in cells that are often occupied."};
    const auto which = static_cast<std::size_t>(*fit.verdict);
    std::string sentence = fmt::format(fmt::runtime((fit.kind == LawFit::local ? local : cells)[which]),
                                       bodies ? "Body axes" : "Headings", bodies ? "body axes" : "headings") +
                           " " + effectSentence(fit);
    if (units.inMetres() || units.length == bodyLengthUnit)
        sentence += fmt::format(" The slope is {}° per animal/{}² ({} to {}).", rounded(fit.line.slope),
                                units.lengthLabel(), rounded(fit.slopeInterval->low), rounded(fit.slopeInterval->high));
    if (bodies) sentence += bodiesSentence(fit);
    if (fit.provisional()) sentence += fmt::format(" This is provisional: {}.", joined(fit.doubts, ". Also, "));
    return sentence;
}

std::string guardsSentence(std::span<const Guard> guards) {
    std::array<std::vector<std::string>, 2> causes;
    for (const Guard& guard : guards) causes[guard.holds ? 1 : 0].push_back(guard.cause);
    std::string open = causes[0].empty() ? "" : "These could still have made the law: " + joined(causes[0], "; ") + '.';
    if (causes[1].empty()) return open;
    return fmt::format("{}{}These are ruled out as the law's cause: {}.", open, open.empty() ? "" : " ",
                       joined(causes[1], "; "));
}

std::string disagreementSentence(const std::optional<Fit>& law, const std::optional<Fit>& cellLaw) {
    if (!law || !cellLaw || !law->verdict || !cellLaw->verdict || law->verdict == cellLaw->verdict) return {};
    return "The fit by occupancy disagrees. It can, because occupancy is not crowding: one animal that stands for a "
           "minute "
           "fills a cell, and a tight herd that runs through leaves it nearly empty. Local density is what an animal "
           "senses.";
}

} // namespace drover
