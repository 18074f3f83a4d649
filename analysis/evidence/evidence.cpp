#include "analysis/evidence/evidence.h"

#include "analysis/evidence/fit_settings.h"
#include "analysis/run/pieces.h"
#include "core/base/text.h"
#include "core/sim/mapped_field.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

constexpr std::size_t mostSimulatedRows = 250'000;
constexpr double leastShareInAnArena = 0.95;
constexpr double shortestCutClip = 60; // frames

double shareWithinReach(const Tracks& tracks) {
    return static_cast<double>(mostSimulatedRows) / static_cast<double>(tracks.herdObservations());
}

Tracks withinReach(const Tracks& tracks) {
    const double share = shareWithinReach(tracks);
    if (share >= 1) return tracks;
    return framesWhere(tracks, [&](std::size_t f) {
        const Clip& clip = tracks.clips[tracks.frames[f].clip];
        return static_cast<double>(f - clip.firstFrame) <
               std::max(shortestCutClip, share * static_cast<double>(clip.endFrame - clip.firstFrame));
    });
}

} // namespace

Catalog Evidence::parameters() {
    Catalog all = parametersOf<Estimator, SelectionSettings>();
    for (const Parameter& one : parametersOf<MapAndFitSettings>())
        if (one.key == "analysis.bins" || one.key == "analysis.min_samples" || one.key == "analysis.form")
            all.push_back(one);
    return all;
}

Evidence::Evidence(const Recording& recording, const Scenario& start, const Settings& settings,
                   const std::string& holdOutKey, Progress& progress)
    : name_(recording.name), rowsRead_(recording.tracks.position.size()),
      fitted_(selectedPart(recording.tracks, {recording.tracks, readSettings<SelectionSettings>(settings)})),
      measuring_(withoutSelection(settings)), warnings_(recording.warnings) {
    if (fitted_.herdObservations() == 0) throw Error(name_ + ": no animal is in the part that is selected.");
    judged_ = withinReach(fitted_);
    folds_ = Folds::of(judged_);
    if (judged_.frames.size() < fitted_.frames.size())
        warnings_.push_back(
            {"clips_shortened",
             fmt::format("Only the first {} % of each clip is simulated, to keep within {} observations.",
                         rounded(100 * shareWithinReach(fitted_), 2), withCommas(mostSimulatedRows))});

    const auto given = settings.find(holdOutKey);
    const std::vector<bool> named =
        trialsNamed(judged_, given != settings.end() ? std::get<std::string>(given->second) : "", holdOutKey);
    for (std::size_t t = 0; t < named.size(); ++t)
        if (named[t]) namedTrials_.push_back(judged_.trials[t]);
    if (namedTrials_.size() == named.size())
        throw UsageError(holdOutKey + " names every trial, which leaves none to fit to.");
    if (!namedTrials_.empty()) {
        folds_ = Folds::ofTrials(judged_, named);
        fitted_ = without(0);
    }

    progress.begin("Measuring the recording");
    const Measurements rows = measureRows(fitted_, readSettings<Estimator>(settings), progress);
    append(warnings_, rows.warnings);
    estimator_ = readSettings<Estimator>(settings);
    estimator_.orientation = rows.estimator.orientation;
    estimator_.reference = rows.estimator.reference;
    writeSettings(estimator_, measuring_);
    faults_ = RecordingFaults::of(fitted_);
    settleArena(start, readSettings<FitSettings>(settings).findArena);
}

void Evidence::settleArena(const Scenario& start, bool finds) {
    const auto field = (start.fieldGiven ? onTheGroundOf(fitted_.units, start) : start).read<FieldSettings>();
    const Arena given = Arena{field.arena, field.obstacles, field.origin, true}.nearItsOrigin();
    const double share = given.exists() ? given.shareWithin(fitted_) : 0;
    if (share >= leastShareInAnArena) {
        arena_ = given;
        return;
    }
    if (finds) arena_ = Arena::of(fitted_);
    if (!given.exists()) return;
    const auto [centre, size] = Box::around(fitted_.position);
    warnings_.push_back(
        {"arena_not_used",
         fmt::format("The scenario's arena holds only {} % of the recorded positions, so it is not taken to be the "
                     "recording's. Those have x from {:.7g} to {:.7g}, and y from {:.7g} to {:.7g}.",
                     rounded(100 * share, 2), centre.x - size.x / 2, centre.x + size.x / 2, centre.y - size.y / 2,
                     centre.y + size.y / 2),
         "field.arena"});
}

Tracks Evidence::without(std::uint32_t fold) const {
    std::vector<bool> heldOut(fitted_.frames.size());
    for (const Clip& clip : fitted_.clips) {
        const Clip& cut = *sameClipIn(judged_, fitted_, clip);
        // A trial is held out whole. Of a single one, what is too late to be simulated is never judged.
        for (std::size_t f = 0; f < clip.endFrame - clip.firstFrame; ++f)
            heldOut[clip.firstFrame + f] =
                folds_.areTrials ? folds_.ofFrame[cut.firstFrame] == fold
                                 : cut.firstFrame + f < cut.endFrame && folds_.ofFrame[cut.firstFrame + f] == fold;
    }
    return framesWhere(fitted_, [&](std::size_t f) { return !heldOut[f]; });
}

Tracks Evidence::heldOut(std::uint32_t fold) const {
    return framesWhere(judged_, [&](std::size_t f) { return folds_.ofFrame[f] == fold; });
}

bool Evidence::hasDog() const {
    return std::ranges::count(fitted_.animals, Role::dog, &Animal::role) > 0;
}

Target Evidence::targetOf(const Tracks& tracks, Progress& progress, std::optional<LikeData> like) const {
    Recording part{.tracks = withinReach(tracks)};
    part.name = part.tracks.position.size() == rowsRead_ ? name_ : "a part of " + name_;
    return {analyseRecording(std::make_shared<const Recording>(std::move(part)), measuring_, progress), faults_,
            std::move(like), progress};
}

} // namespace drover
