#include "analysis/states/starts.h"

#include "analysis/law/jackknife.h"
#include "core/base/text.h"
#include "core/space/neighbour_search.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostChancesToStart = 400'000;
constexpr double fewestStarts = 20;

/// The chances to start, and the starts, without a neighbour's start just before and with one.
struct StartCounts {
    std::array<double, 2> chances{};
    std::array<double, 2> starts{};

    void add(bool follows, bool hasStarted) {
        ++chances[follows ? 1 : 0];
        starts[follows ? 1 : 0] += hasStarted ? 1 : 0;
    }
    /// What it adds above and below the line of Mantel and Haenszel's ratio.
    Vec2 terms() const {
        return Vec2{starts[1] * chances[0], starts[0] * chances[1]} / std::max(1.0, chances[0] + chances[1]);
    }
};

/// Follows a recording step by step, and remembers when each animal last started.
class StartWatch {
public:
    StartWatch(const Tracks& tracks, const States& states, double window)
        : tracks_(tracks), states_(states), window_(window), latest_(tracks.animals.size(), {UINT32_MAX, 0}) {}

    /// Those of one step, which are also added to `all`.
    StartCounts count(const Frame& frame, const Frame& next, StartCounts& all) {
        search_.rebuild(tracks_.herdOf(frame), std::span(tracks_.animal).subspan(frame.begin, frame.herdSize()),
                        tracks_.period);
        const auto hasJustStarted = [&](const Neighbour& other) {
            const auto [clip, time] = latest_[tracks_.animal[frame.begin + search_.order()[other.slot]]];
            return clip == frame.clip && frame.time - time < window_;
        };
        StartCounts now;
        std::vector<Neighbour> nearest;
        for (std::size_t slot = 0; slot < search_.size(); ++slot) {
            const std::uint8_t after = stateAfter(frame, next, frame.begin + search_.order()[slot]);
            if (after == States::none) continue;
            search_.nearest(slot, 3, nearest);
            for (StartCounts* counts : {&now, &all})
                counts->add(std::ranges::any_of(nearest, hasJustStarted), after > 0);
        }
        return now;
    }

    void noteStarts(const Frame& frame, const Frame& next) {
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            if (const std::uint8_t after = stateAfter(frame, next, row); after > 0 && after != States::none)
                latest_[tracks_.animal[row]] = {frame.clip, next.time};
    }

private:
    /// None unless it is in the slowest state now.
    std::uint8_t stateAfter(const Frame& frame, const Frame& next, std::size_t row) const {
        const auto later = states_.ofRow[row] == 0 ? tracks_.followRow(frame, row, next) : std::nullopt;
        return later ? states_.ofRow[*later] : States::none;
    }

    const Tracks& tracks_;
    const States& states_;
    double window_;
    std::vector<std::pair<std::uint32_t, double>> latest_; ///< by animal: a clip and a time
    NeighbourSearch search_;
};

Estimate logRatioOver(std::vector<Vec2> units) {
    std::erase(units, Vec2{});
    const Vec2 all = std::accumulate(units.begin(), units.end(), Vec2{});
    const std::vector<double> without =
        valuesOf(units, [&](Vec2 unit) { return std::log((all - unit).x / (all - unit).y); });
    if (without.size() < 3 || !std::ranges::all_of(without, [](double one) { return std::isfinite(one); })) return {};
    return {std::log(all.x / all.y), jackknifeMargin(without)};
}

std::string timesInWords(const Estimate& logarithm) {
    return fmt::format("{:.1f} times ({} to {})", std::exp(logarithm.value),
                       rounded(std::exp(logarithm.interval().low), 2), rounded(std::exp(logarithm.interval().high), 2));
}

} // namespace

Starts Starts::of(const Tracks& tracks, const Selection& selection, const States& states) {
    if (states.all.size() < 2) return {};
    Starts found{
        std::fmax(3 * states.stepTime, std::fmin(states.all[0].meanBout.value, states.all[1].meanBout.value) / 3)};
    const std::vector<std::uint32_t> unitOf = unitsOfFrames(tracks, selection);
    std::vector<StartCounts> ofUnits(std::ranges::max(unitOf) + 1);
    std::vector<Vec2> ofMoments(ofUnits.size());
    const auto steps = static_cast<std::size_t>(std::max<std::int64_t>(1, states.frames / cadenceOf(tracks).stride));
    const std::size_t every = tracks.position.size() / steps / mostChancesToStart + 1;
    StartWatch watch(tracks, states, found.window);
    for (std::size_t f = 0, met = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        const Frame* next = tracks.findFrame(tracks.clips[frame.clip], frame.number + states.frames);
        if (next == nullptr || !startsAStep(tracks, frame, states.frames)) continue;
        if (met++ % every == 0 && frame.herdSize() > 1)
            ofMoments[unitOf[f]] += watch.count(frame, *next, ofUnits[unitOf[f]]).terms();
        watch.noteStarts(frame, *next);
    }
    if (states.all[0].bouts < fewestStarts) return found;
    found.atOneMoment = logRatioOver(ofMoments);
    std::ranges::transform(ofUnits, ofMoments.begin(), &StartCounts::terms);
    found.overall = logRatioOver(ofMoments);
    return found;
}

std::string Starts::sentence(const Units& units) const {
    if (std::isnan(window)) return {};
    if (std::isnan(overall.margin))
        return "There are too few starts to say whether one animal's start makes others start.";
    const std::string ratio =
        fmt::format("Within {} of a near neighbour's start, an animal in the slowest state is {} as likely to start.",
                    durationInWords(window, units.time), timesInWords(overall));
    if (!comeTogether()) return "The data does not show that one animal's start makes others start. " + ratio;
    if (spread())
        return fmt::format(
            "One animal's start makes others start. {} It is {} as likely as the rest of its herd at that "
            "moment, so nothing that reaches them all alike explains this.",
            ratio, timesInWords(atOneMoment));
    return "The animals start together, but the data cannot tell whether they follow each other or something that "
           "reaches them all. " +
           ratio;
}

} // namespace drover
