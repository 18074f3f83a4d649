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

// These limits are judgements, and follow from no error rate. The guards were developed on the simulated herds of
// `./dev validate false_laws`, and docs/validation.md gives how many false and true laws pass them.

/// The share of a true law's slope that must survive a correction. No correction is complete, so a slope that is only
/// clear of zero is not enough. A higher share would pass fewer false laws, and doubt more true ones.
constexpr double leastShareKept = 0.5;
/// Of what is kept at equal distances from the centre, the share that must also survive on equally bending ground. The
/// few others that crossed a spot measure its bend with much error, and holding a noisy covariate fixed removes only a
/// part of its effect. So a small fall of the slope is telling.
constexpr double leastShareKeptOnGround = 0.85;
/// A true law's slope within strata is taken as at least this share of the law's, and at most the whole. Bins that
/// zigzag could make it anything, and near zero it would ask nothing of the corrected slope.
constexpr double leastShareOfTrueLaw = 0.2;

/// More than a `share` of the samples have a scaledNeighbourArea under `area`. By chance, a share of about `area` do.
struct ClosePairLimit {
    double area = 0;
    double share = 0;
};
/// Ten times chance, on almost the same spot: the law is doubted at once.
constexpr ClosePairLimit doublesAreLikely{0.004, 0.04};
/// Twice chance: the slope is fitted again without close pairs. Animals that keep company can reach this too.
constexpr ClosePairLimit doublesArePossible{0.04, 0.08};

/// The detector's correction rests on two clips of sheep, too few for an interval. Its margin is taken as this share
/// of its size, and is added to the slope's in quadrature.
constexpr double detectorRelativeMargin = 0.5;
/// Halfway from the persistence of a random walk, 0, to that of position errors alone, about −0.4.
constexpr double persistenceOfNoise = -0.2;

// The order of the doubts. Between these two come the slopes that fall short, by the share of the needed that is left.
constexpr double rankOfTrackingFault = -1;
constexpr double rankOfWideInterval = 2;

/// Puts a law to one guard after another, the most telling first.
class Guarding {
public:
    Guarding(const Tracks& tracks, const Analysis& analysis)
        : tracks_(tracks), analysis_(analysis), samples_(analysis.rows.samples), courses_(coursesOf(tracks, samples_)),
          angles_(samples_.size()), slope_(analysis.law->line.slope) {
        std::ranges::transform(samples_, angles_.begin(), &Sample::heading);
    }

    void againstDoubles() {
        const auto shareUnder = [&](double scaledArea) {
            return static_cast<double>(std::ranges::count_if(
                       samples_,
                       [&](const Sample& one) { return scaledNeighbourArea(tracks_, analysis_, one) < scaledArea; })) /
                   static_cast<double>(samples_.size());
        };
        const std::string remedy = "delete the doubled tracks, or raise clean.min_confidence";
        if (const double share = shareUnder(doublesAreLikely.area); share > doublesAreLikely.share)
            doubts_.emplace(rankOfTrackingFault,
                            fmt::format("some animals may have been detected twice, as {:.0f} % of the samples have a "
                                        "neighbour on almost the same spot; {}",
                                        100 * share, remedy));
        if (shareUnder(doublesArePossible.area) > doublesArePossible.share)
            judge({"doubles", "animals that are detected twice",
                   "without the animals that stand oddly close to another", slopeWithoutDoubles(tracks_, analysis_),
                   leastShareKept * slope_},
                  remedy);
    }

    void againstFaultyPaths() {
        if (courses_.empty() || analysis_.rows.ofBodies()) return;
        judge({"swaps", "swapped ids", "without the sudden jumps in the tracks",
               slopeWithoutSwaps(tracks_, analysis_, courses_), leastShareKept * slope_},
              "mend the tracks, or cut them at the jumps with clean.max_speed");
        if (!usesOwnVelocities(tracks_, analysis_.rows.estimator))
            judge({"jitter", "jitter in the positions", "corrected for jitter",
                   slopeWithoutJitter(tracks_, analysis_, courses_), leastShareKept * slope_},
                  "lengthen analysis.window");
    }

    void againstChance() {
        if (analysis_.rows.estimator.reference == Reference::herd)
            judge({"reference", "an animal's share in its own reference",
                   "with each animal left out of its own reference",
                   slopeBeyond(analysis_, anglesFromOthers(analysis_.rows)), leastShareKept * slope_},
                  "set analysis.reference to others");
        if (courses_.empty() || analysis_.rows.ofBodies())
            testAgainstPermutation({"pictures", "pictures that differ",
                                    "beyond the slope of angles that are shuffled within each picture"},
                                   samplesByFrame(samples_), "record more flights");
        if (courses_.empty()) return;
        const std::string remedy = "check that the camera is not tilted, and record more trials";
        // A body keeps its place and its axis for long, so shifting it in time tests little.
        if (!analysis_.rows.ofBodies() && shareWithin(courses_, analysis_) >= leastShareWithin)
            testAgainstPermutation(
                {"animals", "animals that differ", "beyond the slope of angles that are shifted in time"}, courses_,
                remedy);
        else
            judge({"animals", "animals that differ", "with single animals as the units",
                   slopeOverAnimals(analysis_, courses_), leastShareKept * slope_},
                  remedy);
    }

    void againstPlaceAndSpeed() {
        std::vector<Strata> traits{strataOf(distancesFromCentre(tracks_, analysis_))};
        const double keptInRings = testStratified(
            {"centre", "the distance from the herd's centre", "at equal distances from the herd's centre"}, traits,
            "record herds that are both tight and loose, on even ground");
        if (analysis_.rows.ofBodies()) return;
        traits.push_back(strataOf(bendsOfGround(tracks_, analysis_)));
        testStratified(
            {"ground", "ground that bends all paths", "on equally bending ground, at equal distances from the centre"},
            traits, "record on even ground",
            std::max(leastShareKept, leastShareKeptOnGround * std::min(keptInRings, 1.0)));
        testStratified({"place", "a tilted camera", "within single areas of the field"}, {areasOf(tracks_, analysis_)},
                       "correct the perspective, or choose one even area with analysis.region");
        testStratified({"speed", "slow animals, whose headings are less sure", "at equal speeds"},
                       {strataOf(valuesOf(samples_, &Sample::speed))},
                       "lengthen analysis.window or raise analysis.slow_share");
    }

    /// Gives `law` what is left of its slope.
    void againstBodies(bool areDetected, Fit& law, Progress& progress) {
        if (!analysis_.rows.ofBodies()) return;
        const double ofDetector =
            areDetected && !tracks_.body.empty() ? slopeOfDetectorError(tracks_, analysis_) : missing;
        if (!std::isnan(ofDetector)) {
            law.withoutDetectorError = {law.line.slope - ofDetector,
                                        std::hypot(law.slope().margin, detectorRelativeMargin * ofDetector)};
            judge({"detector", "the detector's errors", "corrected for the detector's errors", law.withoutDetectorError,
                   leastShareKept * slope_},
                  "film from lower down");
        }
        if (slope_ > 0) {
            testStratified(
                {"touching", "axes that are lost where bodies touch", "at equal distances from the nearest animal"},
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
                                std::hypot(law.beyondBodies.margin, detectorRelativeMargin * ofDetector)};
        judge({"bodies", "solid bodies that touch", "beyond what solid bodies must give", law.beyondBodies,
               -law.beyondBodies.margin},
              "record more flights");
    }

    const std::vector<Guard>& guards() const { return guards_; }
    /// Empty if the law stands.
    std::string doubt() const { return doubts_.empty() ? "" : doubts_.begin()->second; }

private:
    /// The slope must keep the share `least` of what a true law would. Gives the share that it does keep.
    double testStratified(Guard guard, const std::vector<Strata>& traits, const std::string& remedy,
                          double least = leastShareKept) {
        const double ofTrueLaw = trueSlopeHolding(traits);
        const Estimate slope = guard.slope = slopeHolding(analysis_, traits);
        guard.needed = least * ofTrueLaw;
        judge(std::move(guard), remedy);
        return slope.value / ofTrueLaw;
    }

    double trueSlopeHolding(std::span<const Strata> traits) const {
        return slope_ * std::fmax(leastShareOfTrueLaw, std::fmin(slopeOfTrueLawHolding(analysis_, traits) / slope_, 1));
    }

    /// By what the slope exceeds the centre of a null that permutes the angles within each of the `groups`. That is
    /// nearly the slope within them, times the share of the density's variance that lies there, and has its interval.
    void testAgainstPermutation(Guard guard, std::span<const SampleIndices> groups, const std::string& remedy) {
        Strata strata(samples_.size(), static_cast<std::uint32_t>(groups.size()));
        for (std::uint32_t g = 0; g < groups.size(); ++g)
            for (const std::uint32_t i : groups[g]) strata[i] = g;
        const double share = shareWithin(groups, analysis_);
        guard.slope = {slopeBeyond(analysis_, angles_, meansWithin(groups, angles_)).value,
                       share * slopeHolding(analysis_, {&strata, 1}).margin};
        guard.needed = share * trueSlopeHolding({&strata, 1}) * leastShareKept;
        judge(std::move(guard), remedy);
    }

    /// A cause is ruled out if the slope is as steep as is needed, and its 95 % interval excludes zero.
    void judge(Guard guard, const std::string& remedy) {
        const Estimate& slope = guard.slope;
        const double kept = slope.value / guard.needed;
        guard.holds = kept >= 1 && std::abs(slope.value) > slope.margin;
        const bool isTracking = guard.name == "doubles" || guard.name == "swaps" || guard.name == "jitter";
        if (std::isnan(slope.value + slope.margin))
            doubts_.emplace(rankOfWideInterval,
                            fmt::format("too little is left to rule out {}; {}", guard.cause, remedy));
        else if (kept < 1)
            doubts_.emplace(isTracking ? rankOfTrackingFault : std::max(kept, 0.0),
                            fmt::format("it may come from {}, since {} the slope is {} and not {}; {}", guard.cause,
                                        guard.how, slope.text(), rounded(slope_), remedy));
        else if (!guard.holds)
            doubts_.emplace(
                rankOfWideInterval,
                fmt::format("it may come from {}, since {} the slope is {}, which may be zero; record more trials",
                            guard.cause, guard.how, slope.text()));
        guards_.push_back(std::move(guard));
    }

    const Tracks& tracks_;
    const Analysis& analysis_;
    const std::vector<Sample>& samples_;
    std::vector<SampleIndices> courses_;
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
    if (slope / fit.line.slope >= leastShareKept && std::abs(slope) > fit.slope().margin) return {};
    return "a cell with few visits shows too little spread, and " +
           (std::isnan(slope) ? "too few have enough to correct that; choose larger cells"
                              : "corrected for that the slope is " + Estimate{slope, fit.slope().margin}.text());
}

} // namespace

bool headingsAreNoise(const Tracks& tracks, const Measurements& rows) {
    if (rows.samples.empty() || rows.ofBodies() || usesOwnVelocities(tracks, rows.estimator)) return false;
    return persistenceOver(tracks, 2 * static_cast<std::size_t>(halfWindow(tracks, rows.estimator))) <
           persistenceOfNoise;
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
