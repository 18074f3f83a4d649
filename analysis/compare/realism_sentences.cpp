#include "analysis/compare/realism.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <utility>

namespace drover {
namespace {

std::string withItsUnit(double value, const std::string& unit, int digits = 2) {
    return rounded(value, digits) + (unit.empty() || unit == "°" ? "" : " ") + unit;
}

/// The finding without its full stop.
std::string classifierFinding(const Realism& realism) {
    const auto& [first, second] = realism.sides;
    if (realism.tellsApart()) return fmt::format("The {} herd {}", second, realism.finding());
    if (realism.movesAlike()) return fmt::format("The {} herd could not be told from the {} one", second, first);
    if (realism.seemsUnlike())
        return fmt::format("There is too little data to be sure, but the {} herd seems unlike the {} one", second,
                           first);
    return fmt::format("There is too little data to say whether the {} herd looks and moves like the {} one", second,
                       first);
}

std::string classifierReasons(const Realism& realism) {
    if (realism.tests.empty())
        return " The classifier needs a dozen pictures of three animals or more that it has not learned from.";
    const ClassifierTest& best = realism.tests[0];
    std::string text = fmt::format(
        " A classifier scores {:.2f} (AUC; 95 % interval {:.2f} to {:.2f}), where 0.5 is chance and 1 is never wrong. "
        "That is on {} from {} that it had not seen.",
        realism.auc.value, realism.auc.interval.low, realism.auc.interval.high,
        best.duration > 0 ? fmt::format("windows of {} {}", rounded(best.duration, 2), realism.units.time)
                          : "single pictures",
        realism.unseenIs);
    if (realism.movesAlike()) return text;
    if (!realism.tellsApart())
        text += fmt::format(" The recording is worth only about {}, so two runs of one herd could score as high.",
                            counted(static_cast<std::size_t>(std::lround(best.auc.independent)), "independent sample"));
    if (!realism.giveaways().empty() && (realism.tellsApart() || realism.seemsUnlike()))
        return text + fmt::format(" In the {} herd, {}.", realism.sides[1], joined(realism.giveaways(), "; "));
    return realism.tellsApart() ? text + " No single measure gives it away." : text;
}

} // namespace

std::vector<std::string> Realism::giveaways() const {
    std::vector<std::string> clauses;
    for (const MotionMeasure& one : telling)
        if (clauses.size() < 3 && std::abs(one.auc - 0.5) > 0.06)
            clauses.push_back(fmt::format("{} is mostly {} (a mean of {} against {})", one.label,
                                          one.auc > 0.5 ? "higher" : "lower", withItsUnit(one.means[1], one.unit, 3),
                                          withItsUnit(one.means[0], one.unit, 3)));
    return clauses;
}

std::string Realism::finding() const {
    if (tellsApart())
        return fmt::format("{} from the {} one", auc.value > 0.85 ? "is easily told" : "can often be told", sides[0]);
    if (rejects())
        return fmt::format("{} the {} one", law.differs() || bouts.differs() ? "differs from" : "seems unlike",
                           sides[0]);
    return movesAlike() ? fmt::format("could not be told from the {} one", sides[0])
                        : "was judged on too little data to say how real it is";
}

std::string Realism::verdict() const {
    std::string text = classifierFinding(*this);
    const char* link = movesAlike() ? ", but" : ", and";
    if (law.differs()) text += fmt::format("{} its density law differs", std::exchange(link, ", and"));
    if (bouts.differs()) text += fmt::format("{} its bouts differ", link);
    text += "." + classifierReasons(*this);
    return law.exists() ? text + " " + law.sentence(sides) : text;
}

std::string Realism::forecastSentence() const {
    const auto shown = std::find_if(forecast.horizons.rbegin() + 2, forecast.horizons.rend(),
                                    [](const Forecast::Horizon& one) { return one.starts > 0; });
    if (shown == forecast.horizons.rend())
        return "There is no forecast, as that needs animals that keep their ids for some seconds, and a simulation "
               "that starts as the recording does.";
    const char* finding = shown->ratio() < 1 ? "better than" : "worse than";
    if (std::abs(shown->ratio() - 1) < 0.03) finding = "about as good as";
    return fmt::format("The forecast of the herd's centre after {} {} is {} going straight on: it misses by {}, "
                       "against {}, a ratio of {:.2f}. That is from {}{}.",
                       rounded(shown->time, 2), units.time, finding,
                       units.lengthInWords(shown->missed / shown->starts, 2),
                       units.lengthInWords(shown->missedStraightOn / shown->starts, 2), shown->ratio(),
                       forecast.fromManyStarts
                           ? counted(static_cast<std::size_t>(shown->starts), "real frame")
                           : "one run from the start of " + counted(static_cast<std::size_t>(shown->starts), "clip"),
                       shown->starts < 10 ? ", which is too few to rely on" : "");
}

} // namespace drover
