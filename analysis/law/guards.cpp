#include "analysis/law/guards.h"

#include "analysis/law/checked_part.h"
#include "analysis/law/corrected_slopes.h"
#include "analysis/law/detector_error.h"
#include "analysis/law/ground.h"
#include "analysis/law/least_squares.h"
#include "analysis/law/solid_bodies.h"
#include "analysis/measure/persistence.h"
#include "core/base/text.h"
#include "core/space/centroid.h"

#include <fmt/format.h>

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
        const std::string advice =
            "so some animals may have been detected twice; delete the doubled tracks, or raise clean.min_confidence";
        if (const double share = shareUnder(0.004); share > 0.04)
            causes_.push_back(fmt::format("{:.0f} % of the samples have a neighbour on almost the same spot, {}",
                                          100 * share, advice));
        if (shareUnder(0.04) > 0.08)
            judge({"doubles", "animals that are detected twice",
                   "without the animals that stand oddly close to another", slopeWithoutDoubles(tracks_, analysis_)},
                  advice);
    }

    void againstFaultyPaths() {
        if (courses_.empty() || analysis_.rows.ofBodies()) return;
        judge({"swaps", "swapped ids", "without the sudden jumps in the tracks",
               slopeWithoutSwaps(tracks_, analysis_, courses_)},
              "so the ids of close animals may have been swapped; mend the tracks, or cut them at the jumps with "
              "clean.max_speed");
        if (!usesOwnVelocities(tracks_, analysis_.rows.estimator))
            judge({"jitter", "jitter in the positions", "corrected for jitter",
                   slopeWithoutJitter(tracks_, analysis_, courses_)},
                  "so jitter in the positions is the likely cause, as it turns a slow animal's heading more; lengthen "
                  "analysis.window");
    }

    void againstChance() {
        if (analysis_.rows.estimator.reference == Reference::herd)
            judge({"reference", "an animal's share in its own reference",
                   "with each animal left out of its own reference",
                   slopeBeyond(analysis_, anglesFromOthers(analysis_.rows))},
                  "so it may come from the number of animals in a frame; set analysis.reference to others");
        if (courses_.empty() || analysis_.rows.ofBodies())
            exceed(
                {"pictures", "pictures that differ", "beyond what the angles give when shuffled within each picture"},
                samplesByFrame(samples_), "so it may come from pictures that differ as wholes; record more flights");
        if (courses_.empty()) return;
        const std::string advice = "so it may come from animals that differ, or from a tilted camera; check that the "
                                   "camera looks straight down, and record more trials";
        // A body keeps its place and its axis for long, so shifting it in time tests little.
        if (!analysis_.rows.ofBodies() && shareWithin(courses_, analysis_) >= leastShareWithin)
            exceed({"animals", "animals or clips that differ",
                    "beyond what each animal's angles give when shifted in time"},
                   courses_, advice);
        else
            judge({"animals", "animals that differ", "with single animals as the units",
                   slopeOverAnimals(analysis_, courses_)},
                  advice);
    }

    void againstPlaceAndSpeed() {
        std::vector<double> fromCentre;
        for (const Course& picture : samplesByFrame(samples_)) {
            const Vec2 centre = centroidOf(tracks_.herdOf(tracks_.frames[samples_[picture[0]].frame]), tracks_.period);
            for (const std::uint32_t i : picture)
                fromCentre.push_back(length(shortest(tracks_.position[samples_[i].row] - centre, tracks_.period)));
        }
        const Strata rings = strataOf(std::move(fromCentre));
        hold({"centre", "the distance from the herd's centre", "with the distance from the herd's centre held fixed"},
             {rings},
             "so it may be the herd's edge that matters, or ground that bends paths there; record herds that are both "
             "tight and loose, on even ground");
        if (analysis_.rows.ofBodies()) return;
        // The others' way over a spot is a rough measure of the ground, and the distance from the centre is another.
        hold({"ground", "ground that bends all paths",
              "with the others' way over the same spot and the distance from the centre held fixed"},
             {rings, strataOf(bendsOfGround(tracks_, analysis_))},
             "so ground that bends all paths may make near animals parallel; record on even ground");
        hold({"place", "a tilted camera", "with the place in the field held fixed"}, {areasOf(tracks_, analysis_)},
             "so it may come from a tilted camera or from the ground; correct the perspective, or choose one even "
             "area with analysis.region");
        hold({"speed", "speed", "with speed held fixed"}, {strataOf(valuesOf(samples_, &Sample::speed))},
             "so crowding may act only through speed, as it would if the headings of slow animals were mostly "
             "jitter; lengthen analysis.window or raise analysis.slow_share");
    }

    /// Gives `law` what is left of its slope.
    void againstBodies(bool areDetected, Fit& law, Progress& progress) {
        if (!analysis_.rows.ofBodies()) return;
        const double ofDetector =
            areDetected && !tracks_.body.empty() ? slopeOfDetectorError(tracks_, analysis_) : missing;
        if (!std::isnan(ofDetector)) {
            // The correction rests on two clips of sheep, so it is taken to be uncertain by half its size.
            law.withoutDetectorError = {law.line.slope - ofDetector, std::hypot(law.slope().margin, ofDetector / 2)};
            judge(
                {"detector", "the detector's errors", "corrected for the detector's errors", law.withoutDetectorError},
                "so the detector, which turns crowded bodies towards each other, may be the cause; film from lower "
                "down");
        }
        if (slope_ > 0) {
            hold({"touching", "axes that are lost where bodies touch",
                  "with the distance to the nearest animal held fixed"},
                 {strataOf(valuesOf(
                     samples_, [&](const Sample& one) { return analysis_.rows.crowding.nearestNeighbour[one.row]; }))},
                 "so axes may have been measured badly where bodies touch; look at the detections there");
            return;
        }
        if (analysis_.rows.estimator.reference == Reference::neighbours) return; // it changes with each trade
        const SampleAngles solid = headingsOfSolidBodies(tracks_, analysis_, angles_, progress);
        if (solid.empty()) return;
        law.beyondBodies = slopeBeyond(analysis_, angles_, solid);
        if (ofDetector < 0)
            law.beyondBodies = {law.beyondBodies.value - ofDetector,
                                std::hypot(law.beyondBodies.margin, ofDetector / 2)};
        judge({"bodies", "solid bodies that touch", "beyond what solid bodies that touch must give", law.beyondBodies},
              "so the animals may lie side by side only because they cannot overlap", 0);
    }

    const std::vector<Guard>& guards() const { return guards_; }
    /// Empty if the law stands.
    std::string doubt() const {
        if (!causes_.empty()) return causes_[0];
        return weaknesses_.empty() ? "" : weaknesses_[0];
    }

private:
    void hold(Guard guard, const std::vector<Strata>& traits, const std::string& advice) {
        guard.slope = slopeHolding(analysis_, traits);
        judge(std::move(guard), advice);
    }

    /// By what the slope exceeds the centre of a null that deals the angles anew within each of the `groups`. That is
    /// nearly the slope within them, times the share of the density's variance that lies there, and has its interval.
    void exceed(Guard guard, std::span<const Course> groups, const std::string& advice) {
        Strata strata(samples_.size(), static_cast<std::uint32_t>(groups.size()));
        for (std::uint32_t g = 0; g < groups.size(); ++g)
            for (const std::uint32_t i : groups[g]) strata[i] = g;
        const Estimate within = slopeHolding(analysis_, {&strata, 1});
        const double share = shareWithin(groups, analysis_);
        guard.slope = {slopeBeyond(analysis_, angles_, meansWithin(groups, angles_)).value, share * within.margin};
        judge(std::move(guard), advice, share);
    }

    /// A true law would keep the share `kept` of its slope. No correction is complete, so one that keeps under half of
    /// that is taken to be gone.
    void judge(Guard guard, const std::string& advice, double kept = 1) {
        const Estimate& slope = guard.slope;
        const bool isClear = std::abs(slope.value) > slope.margin;
        const bool shrinks = !(slope.value / slope_ >= kept / 2) || (kept == 0 && !isClear);
        if (std::isnan(slope.value + slope.margin))
            weaknesses_.push_back(fmt::format("too little is left to find the slope {}, {}", guard.how, advice));
        else if (shrinks)
            causes_.push_back(
                fmt::format("{} the slope is {} in place of {}, {}", guard.how, slope.text(), rounded(slope_), advice));
        else if (!isClear)
            weaknesses_.push_back(
                fmt::format("{} the slope is {}, which may be zero; record more trials", guard.how, slope.text()));
        guard.holds = !shrinks && isClear;
        guards_.push_back(std::move(guard));
    }

    const Tracks& tracks_;
    const Analysis& analysis_;
    const std::vector<Sample>& samples_;
    std::vector<Course> courses_;
    SampleAngles angles_;
    double slope_;
    std::vector<Guard> guards_;
    std::vector<std::string> causes_;     ///< each would explain the law
    std::vector<std::string> weaknesses_; ///< the law may be real, but is not shown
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
