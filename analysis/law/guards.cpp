#include "analysis/law/guards.h"

#include "analysis/law/checked_part.h"
#include "analysis/law/corrected_slopes.h"
#include "analysis/law/detector_error.h"
#include "analysis/law/ground.h"
#include "analysis/law/least_squares.h"
#include "analysis/law/solid_bodies.h"
#include "analysis/measure/persistence.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>

namespace drover {
namespace {

/// Puts a law to one guard after another, the most telling first.
class Guarding {
public:
    Guarding(const Tracks& tracks, const Analysis& analysis)
        : tracks_(tracks), analysis_(analysis), samples_(analysis.rows.samples), courses_(coursesOf(tracks, samples_)),
          angles_(samples_.size()), slope_(analysis.law->line.slope) {
        std::ranges::transform(samples_, angles_.begin(), &Sample::heading);
    }

    void againstDoubles() {
        const auto shareUnder = [&](double room) {
            return static_cast<double>(std::ranges::count_if(
                       samples_, [&](const Sample& one) { return roomOf(tracks_, analysis_, one) < room; })) /
                   static_cast<double>(samples_.size());
        };
        const std::string remedy = "delete the doubled tracks, or raise clean.min_confidence";
        if (const double share = shareUnder(0.004); share > 0.04)
            doubts_.emplace(-1,
                            fmt::format("some animals may have been detected twice, as {:.0f} % of the samples have a "
                                        "neighbour on almost the same spot; {}",
                                        100 * share, remedy));
        if (shareUnder(0.04) > 0.08)
            judge({"doubles", "animals that are detected twice",
                   "without the animals that stand oddly close to another", slopeWithoutDoubles(tracks_, analysis_),
                   slope_ / 2},
                  remedy);
    }

    void againstFaultyPaths() {
        if (courses_.empty() || analysis_.rows.ofBodies()) return;
        judge({"swaps", "swapped ids", "without the sudden jumps in the tracks",
               slopeWithoutSwaps(tracks_, analysis_, courses_), slope_ / 2},
              "mend the tracks, or cut them at the jumps with clean.max_speed");
        if (!usesOwnVelocities(tracks_, analysis_.rows.estimator))
            judge({"jitter", "jitter in the positions", "corrected for jitter",
                   slopeWithoutJitter(tracks_, analysis_, courses_), slope_ / 2},
                  "lengthen analysis.window");
    }

    void againstChance() {
        if (analysis_.rows.estimator.reference == Reference::herd)
            judge({"reference", "an animal's share in its own reference",
                   "with each animal left out of its own reference",
                   slopeBeyond(analysis_, anglesFromOthers(analysis_.rows)), slope_ / 2},
                  "set analysis.reference to others");
        if (courses_.empty() || analysis_.rows.ofBodies())
            exceed({"pictures", "pictures that differ",
                    "beyond the slope of angles that are shuffled within each picture"},
                   samplesByFrame(samples_), "record more flights");
        if (courses_.empty()) return;
        const std::string remedy = "check that the camera is not tilted, and record more trials";
        // A body keeps its place and its axis for long, so shifting it in time tests little.
        if (!analysis_.rows.ofBodies() && shareWithin(courses_, analysis_) >= leastShareWithin)
            exceed({"animals", "animals that differ", "beyond the slope of angles that are shifted in time"}, courses_,
                   remedy);
        else
            judge({"animals", "animals that differ", "with single animals as the units",
                   slopeOverAnimals(analysis_, courses_), slope_ / 2},
                  remedy);
    }

    void againstPlaceAndSpeed() {
        std::vector<Strata> traits{strataOf(distancesFromCentre(tracks_, analysis_))};
        const double keptInRings =
            hold({"centre", "the distance from the herd's centre", "at equal distances from the herd's centre"}, traits,
                 "record herds that are both tight and loose, on even ground");
        if (analysis_.rows.ofBodies()) return;
        // The few others that crossed a spot show its bend only roughly, so a small fall of the slope is telling.
        traits.push_back(strataOf(bendsOfGround(tracks_, analysis_)));
        hold({"ground", "ground that bends all paths", "on equally bending ground, at equal distances from the centre"},
             traits, "record on even ground", std::max(0.5, 0.85 * std::min(keptInRings, 1.0)));
        hold({"place", "a tilted camera", "within single areas of the field"}, {areasOf(tracks_, analysis_)},
             "correct the perspective, or choose one even area with analysis.region");
        hold({"speed", "slow animals, whose headings are less sure", "at equal speeds"},
             {strataOf(valuesOf(samples_, &Sample::speed))}, "lengthen analysis.window or raise analysis.slow_share");
    }

    /// Gives `law` what is left of its slope.
    void againstBodies(bool areDetected, Fit& law, Progress& progress) {
        if (!analysis_.rows.ofBodies()) return;
        const double ofDetector =
            areDetected && !tracks_.body.empty() ? slopeOfDetectorError(tracks_, analysis_) : missing;
        if (!std::isnan(ofDetector)) {
            // The correction rests on two clips of sheep, so it is taken to be uncertain by half its size.
            law.withoutDetectorError = {law.line.slope - ofDetector, std::hypot(law.slope().margin, ofDetector / 2)};
            judge({"detector", "the detector's errors", "corrected for the detector's errors", law.withoutDetectorError,
                   slope_ / 2},
                  "film from lower down");
        }
        if (slope_ > 0) {
            hold({"touching", "axes that are lost where bodies touch", "at equal distances from the nearest animal"},
                 {strataOf(valuesOf(
                     samples_, [&](const Sample& one) { return analysis_.rows.crowding.nearestNeighbour[one.row]; }))},
                 "look at the detections in a crowd");
            return;
        }
        if (analysis_.rows.estimator.reference == Reference::neighbours) return; // it changes with each trade
        const SampleAngles solid = headingsOfSolidBodies(tracks_, analysis_, angles_, progress);
        if (solid.empty()) return;
        law.beyondBodies = slopeBeyond(analysis_, angles_, solid);
        if (ofDetector < 0)
            law.beyondBodies = {law.beyondBodies.value - ofDetector,
                                std::hypot(law.beyondBodies.margin, ofDetector / 2)};
        judge({"bodies", "solid bodies that touch", "beyond what solid bodies must give", law.beyondBodies,
               -law.beyondBodies.margin},
              "record more flights");
    }

    const std::vector<Guard>& guards() const { return guards_; }
    /// Empty if the law stands.
    std::string doubt() const { return doubts_.empty() ? "" : doubts_.begin()->second; }

private:
    /// The slope must keep the share `least` of what a true law would. Gives the share that it does keep.
    double hold(Guard guard, const std::vector<Strata>& traits, const std::string& remedy, double least = 0.5) {
        const double ofTrueLaw = trueSlopeHolding(traits);
        const Estimate slope = guard.slope = slopeHolding(analysis_, traits);
        guard.needed = least * ofTrueLaw;
        judge(std::move(guard), remedy);
        return slope.value / ofTrueLaw;
    }

    /// Bins that zigzag could make it anything, so it is kept between a fifth of the law's slope and the whole.
    double trueSlopeHolding(std::span<const Strata> traits) const {
        return slope_ * std::fmax(0.2, std::fmin(slopeOfTrueLawHolding(analysis_, traits) / slope_, 1));
    }

    /// By what the slope exceeds the centre of a null that deals the angles anew within each of the `groups`. That is
    /// nearly the slope within them, times the share of the density's variance that lies there, and has its interval.
    void exceed(Guard guard, std::span<const Course> groups, const std::string& remedy) {
        Strata strata(samples_.size(), static_cast<std::uint32_t>(groups.size()));
        for (std::uint32_t g = 0; g < groups.size(); ++g)
            for (const std::uint32_t i : groups[g]) strata[i] = g;
        const double share = shareWithin(groups, analysis_);
        guard.slope = {slopeBeyond(analysis_, angles_, meansWithin(groups, angles_)).value,
                       share * slopeHolding(analysis_, {&strata, 1}).margin};
        guard.needed = share * trueSlopeHolding({&strata, 1}) / 2;
        judge(std::move(guard), remedy);
    }

    /// No correction is complete, so a slope that is only clear of zero is not enough.
    void judge(Guard guard, const std::string& remedy) {
        const Estimate& slope = guard.slope;
        const double kept = slope.value / guard.needed;
        guard.holds = kept >= 1 && std::abs(slope.value) > slope.margin;
        const bool isTracking = guard.name == "doubles" || guard.name == "swaps" || guard.name == "jitter";
        if (std::isnan(slope.value + slope.margin))
            doubts_.emplace(2, fmt::format("too little is left to rule out {}; {}", guard.cause, remedy));
        else if (kept < 1)
            doubts_.emplace(isTracking ? -1 : std::max(kept, 0.0),
                            fmt::format("it may come from {}, since {} the slope is {} and not {}; {}", guard.cause,
                                        guard.how, slope.text(), rounded(slope_), remedy));
        else if (!guard.holds)
            doubts_.emplace(
                2, fmt::format("it may come from {}, since {} the slope is {}, which may be zero; record more trials",
                               guard.cause, guard.how, slope.text()));
        guards_.push_back(std::move(guard));
    }

    const Tracks& tracks_;
    const Analysis& analysis_;
    const std::vector<Sample>& samples_;
    std::vector<Course> courses_;
    SampleAngles angles_;
    double slope_;
    std::vector<Guard> guards_;
    /// The likeliest cause first: a fault of tracking, then that which leaves least, then those that leave too much
    /// doubt.
    std::multimap<double, std::string> doubts_;
};

std::string doubtOfLaw(const Tracks& tracks, Analysis& analysis, bool areDetected, Progress& progress) {
    if (analysis.hasWeakReference() && headingsAreNoise(tracks, analysis.rows))
        return "the headings are noise, as the animals move less than their positions shake; lengthen analysis.window";
    if (analysis.hasWeakReference())
        return "the animals share no one direction, so they may be two herds or a milling one; measure each herd "
               "alone, or set analysis.reference to neighbours";
    if (!analysis.law || !analysis.law->findsALaw()) return {};
    progress.begin("Looking for other causes of the law");
    const CheckedPart part(tracks, analysis, progress);
    if (!part.analysis().law || part.analysis().law->verdict != analysis.law->verdict)
        return "the law is too weak to be checked on a sample of this large recording; set analysis.checks to always";
    Guarding guarding(part.tracks(), part.analysis());
    guarding.againstDoubles();
    guarding.againstFaultyPaths();
    guarding.againstChance();
    guarding.againstPlaceAndSpeed();
    guarding.againstBodies(areDetected, *analysis.law, progress);
    analysis.guards = guarding.guards();
    return guarding.doubt();
}

/// Empty if the fit by occupancy keeps its slope when each cell's spread is corrected for its few visits.
std::string doubtOfCells(const Fit& fit, const CellMap& map) {
    std::vector<Vec2> points;
    for (const MapCell& cell : map.cells)
        if (cell.shown) points.push_back({cell.occupancy, cell.spread});
    const double slope = fitLine(points).value_or(LineFit{{missing, missing}}).line.slope;
    if (slope / fit.line.slope >= 0.5 && std::abs(slope) > fit.slope().margin) return {};
    return "a cell with few visits shows too little spread, and " +
           (std::isnan(slope) ? "too few have enough to correct that; choose larger cells"
                              : "corrected for that the slope is " + Estimate{slope, fit.slope().margin}.text());
}

} // namespace

bool headingsAreNoise(const Tracks& tracks, const Measurements& rows) {
    if (rows.samples.empty() || rows.ofBodies() || usesOwnVelocities(tracks, rows.estimator)) return false;
    return persistenceOver(tracks, 2 * static_cast<std::size_t>(halfWindow(tracks, rows.estimator))) < -0.2;
}

void guardLaw(const Tracks& tracks, Analysis& analysis, bool areDetected, Progress& progress) {
    std::string doubt = doubtOfLaw(tracks, analysis, areDetected, progress);
    if (!doubt.empty() && analysis.law && analysis.law->findsALaw()) {
        analysis.law->doubts.insert(analysis.law->doubts.begin(), doubt);
        doubt = "what casts doubt on the law of local density may act here too";
    }
    if (!analysis.cellLaw || !analysis.cellLaw->findsALaw()) return;
    if (doubt.empty()) doubt = doubtOfCells(*analysis.cellLaw, analysis.classicGround());
    if (!doubt.empty()) analysis.cellLaw->doubts.push_back(doubt);
}

} // namespace drover
