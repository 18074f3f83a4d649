#include "analysis/law/guards.h"

#include "analysis/law/checked_part.h"
#include "analysis/law/corrected_slopes.h"
#include "analysis/law/held_fixed.h"
#include "analysis/law/null_band.h"
#include "analysis/measure/persistence.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// Puts a law to one guard after another, the most telling first.
class Guarding {
public:
    Guarding(const Tracks& tracks, const Analysis& analysis)
        : tracks_(tracks), analysis_(analysis), samples_(analysis.rows.samples), courses_(coursesOf(tracks, samples_)),
          slope_(analysis.law->line.slope) {}

    void againstDoubles() {
        const auto shareUnder = [&](double room) {
            return static_cast<double>(std::ranges::count_if(
                       samples_, [&](const Sample& one) { return roomOf(tracks_, analysis_, one) < room; })) /
                   static_cast<double>(samples_.size());
        };
        const std::string advice =
            "so some animals may have been detected twice; delete the doubled tracks, or raise clean.min_confidence";
        if (const double share = shareUnder(0.004); share > 0.04)
            causes_.push_back(fmt::format("{:.0f} % of the samples have a neighbour on almost the same spot, {}",
                                          100 * share, advice));
        if (shareUnder(0.04) > 0.08)
            judge("doubles", "without the animals that stand oddly close to another",
                  slopeWithoutDoubles(tracks_, analysis_), slope_, advice);
    }

    void againstFaultyPaths() {
        if (courses_.empty() || analysis_.rows.ofBodies()) return;
        judge("swaps", "without the sudden jumps in the tracks", slopeWithoutSwaps(tracks_, analysis_, courses_),
              slope_,
              "so the ids of close animals may have been swapped; mend the tracks, or cut them at the jumps with "
              "clean.max_speed");
        if (!usesOwnVelocities(tracks_, analysis_.rows.estimator))
            judge("jitter", "corrected for jitter", slopeWithoutJitter(tracks_, analysis_, courses_), slope_,
                  "so jitter in the positions is the likely cause, as it turns a slow animal's heading more; lengthen "
                  "analysis.window");
    }

    void againstDifferencesBetweenAnimals(Progress& progress) {
        const std::optional<NullBand> band = nullBandOf(tracks_, analysis_, progress);
        const std::string advice = "so it may come from animals that differ, or from a tilted camera; check that the "
                                   "camera looks straight down, and record more trials";
        if (band && band->isBlind) {
            judge("animals", "with single animals as the units", slopeOverAnimals(analysis_, courses_), slope_, advice);
        } else if (band && (slope_ < 0 ? slope_ >= band->slopes.low : slope_ <= band->slopes.high)) {
            (band->slopes.middle() / slope_ > 0.5 ? causes_ : weaknesses_)
                .push_back(fmt::format(
                    "the slope is no steeper than chance gives when each animal's angles are shifted in time, {}",
                    band->slopes.middle() / slope_ > 0.5 ? advice : "so it may be chance; record more trials"));
        }
    }

    void againstPlaceAndSpeed() {
        const double plain = slopeAmongAlike(analysis_, {}, 1).value;
        const auto along = [&](double Vec2::* axis) {
            return valuesOf(samples_, [&](const Sample& one) { return tracks_.position[one.row].*axis; });
        };
        const std::size_t sides =
            std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(static_cast<double>(samples_.size()) /
                                                                       (20.0 * analysis_.options.fewestSamples))),
                                    1, 5);
        if (sides > 1 && !analysis_.rows.ofBodies())
            judge("place", "with the place in the field held fixed",
                  slopeAmongAlike(analysis_, {along(&Vec2::x), along(&Vec2::y)}, sides), plain,
                  "so it may come from a tilted camera or from the ground; correct the perspective, or choose one even "
                  "area with analysis.region");
        if (sides > 1 && !analysis_.rows.ofBodies())
            judge("speed", "with speed held fixed",
                  slopeAmongAlike(analysis_, {valuesOf(samples_, &Sample::speed)},
                                  std::min<std::size_t>(10, sides * sides)),
                  plain,
                  "so crowding may act only through speed, as it would if the headings of slow animals were mostly "
                  "jitter; lengthen analysis.window or raise analysis.slow_share");
    }

    const std::vector<Guard>& guards() const { return guards_; }
    /// Empty if the law stands.
    std::string doubt() const {
        if (!causes_.empty()) return causes_[0];
        return weaknesses_.empty() ? "" : weaknesses_[0];
    }

private:
    /// No correction is complete, so a slope that falls to under half of the `plain` one is taken to be gone.
    void judge(const std::string& name, const std::string& how, const Estimate& slope, double plain,
               const std::string& advice) {
        const bool shrinks = !(slope.value / plain >= 0.5);
        const bool isClear = std::abs(slope.value) > slope.margin;
        guards_.push_back({name, how, slope, !shrinks && isClear});
        if (std::isnan(slope.value + slope.margin))
            weaknesses_.push_back(fmt::format("too little is left to find the slope {}, {}", how, advice));
        else if (shrinks)
            causes_.push_back(
                fmt::format("{} the slope is {} in place of {}, {}", how, slope.text(), rounded(plain), advice));
        else if (!isClear)
            weaknesses_.push_back(
                fmt::format("{} the slope is {}, which may be zero; record more trials", how, slope.text()));
    }

    const Tracks& tracks_;
    const Analysis& analysis_;
    const std::vector<Sample>& samples_;
    std::vector<Course> courses_;
    double slope_;
    std::vector<Guard> guards_;
    std::vector<std::string> causes_;     ///< each would explain the law
    std::vector<std::string> weaknesses_; ///< the law may be real, but is not shown
};

std::string doubtOfTracking(const Tracks& tracks, Analysis& analysis, Progress& progress) {
    if (analysis.hasWeakReference() && headingsAreNoise(tracks, analysis.rows))
        return "the headings are noise, as the animals move less than their positions shake; lengthen analysis.window";
    if (analysis.hasWeakReference())
        return "the animals share no one direction, so they may be two herds or a milling one; measure each herd "
               "alone, or set analysis.reference to neighbours";
    if (!analysis.law || !analysis.law->findsALaw()) return {};
    progress.begin("Looking for faults of tracking");
    const CheckedPart part(tracks, analysis, progress);
    if (!part.analysis().law || part.analysis().law->verdict != analysis.law->verdict)
        return "the law is too weak to be checked on a sample of this large recording; set analysis.checks to always";
    Guarding guarding(part.tracks(), part.analysis());
    guarding.againstDoubles();
    guarding.againstFaultyPaths();
    guarding.againstDifferencesBetweenAnimals(progress);
    guarding.againstPlaceAndSpeed();
    analysis.guards = guarding.guards();
    return guarding.doubt();
}

} // namespace

bool headingsAreNoise(const Tracks& tracks, const Measurements& rows) {
    if (rows.samples.empty() || rows.ofBodies() || usesOwnVelocities(tracks, rows.estimator)) return false;
    return persistenceOver(tracks, 2 * static_cast<std::size_t>(halfWindow(tracks, rows.estimator))) < -0.2;
}

void guardLaw(const Tracks& tracks, Analysis& analysis, Progress& progress) {
    const std::string doubt = doubtOfTracking(tracks, analysis, progress);
    if (doubt.empty()) return;
    if (analysis.law && analysis.law->findsALaw()) analysis.law->doubts.insert(analysis.law->doubts.begin(), doubt);
    if (analysis.cellLaw && analysis.cellLaw->findsALaw())
        analysis.cellLaw->doubts.emplace_back(analysis.law && analysis.law->findsALaw()
                                                  ? "what casts doubt on the law of local density may act here too"
                                                  : doubt);
}

} // namespace drover
