#include "analysis/fit/judge.h"

#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

Judge::Judge(const Evidence& evidence, int replicates, std::uint64_t seed, Progress& progress)
    : evidence_(evidence), replicates_(replicates), seed_(derivedSeed(seed, 0)), progress_(progress),
      whole_(evidence.targetOf(evidence.judged(), progress)) {
    if (!evidence.namedTrials().empty()) fitted_.emplace(evidence.targetOf(evidence.fitted(), progress));
    for (std::uint32_t fold = 0; fold < evidence.folds().count; ++fold) {
        const Tracks part = evidence.heldOut(fold);
        std::optional<LikeData> like = whole_.like().onlyAt(part);
        heldOut_.push_back(like ? std::optional(evidence.targetOf(part, progress, std::move(like))) : std::nullopt);
    }
}

Split Judge::split() const {
    const AnalysedRecording& real = whole_.measured();
    const Parts parts = Parts::of(real.tracks());
    const auto yardstickIn = [&](const std::string& name) {
        const MeasureEntry& measure = entryNamed(measureEntries(), name, "measure");
        return yardstickOf(pooledValues(measure, real.tracks(), real.analysis->rows, real.analysis->group.frames),
                           parts)
            .median;
    };
    Split split{evidence_.fitted().trials, evidence_.namedTrials(),
                "the held-out trials " + joined(evidence_.namedTrials()),
                momentsOf(valuesOf(fiveMeasures, yardstickIn)).mean, parts.description()};
    if (split.namedTrials.empty())
        split.judgedOn = evidence_.folds().areTrials
                             ? fmt::format("each of {} sets of trials in turn, under a herd that was fitted without it",
                                           evidence_.folds().count)
                             : "each quarter of the recording in turn, under a herd that was fitted without it";
    return split;
}

Score Judge::fittedScore(const Scenario& scenario) const {
    const Target& target = fitted_ ? *fitted_ : whole_;
    return target.scoreOf(target.like().adapt(scenario), seed_, replicates_, progress_);
}

Score Judge::heldOutScore(std::span<const Scenario> byFold) const {
    std::vector<Score> scores;
    for (std::size_t fold = 0; fold < byFold.size(); ++fold)
        if (const std::optional<Target>& target = heldOut_[fold])
            scores.push_back(target->scoreOf(target->like().adapt(byFold[fold]), seed_, replicates_, progress_));
    if (scores.empty()) return {};
    Score mean = scores[0];
    for (std::size_t r = 0; r < mean.replicates.size(); ++r)
        for (auto& named : mean.replicates[r])
            named.second =
                momentsOf(valuesOf(scores, [&](const Score& one) { return one.replicates[r].at(named.first); })).mean;
    return mean;
}

Realism Judge::realism(std::span<const Scenario> byFold) const {
    progress_.begin("Simulating like the recording");
    std::vector<Tracks> runs(byFold.size());
    forEachTask(runs.size(), [&](std::size_t fold) {
        runs[fold] =
            whole_.like().run(whole_.like().adapt(byFold[fold]), progress_, {.seed = derivedSeed(seed_, fold)}).tracks;
    });
    return realismOf(
        {evidence_.judged(), evidence_.folds(), static_cast<std::uint32_t>(runs.size()), runs, evidence_.faults()},
        progress_);
}

Forecast Judge::forecast(std::span<const Scenario> byFold) const {
    Forecast all;
    for (std::size_t fold = 0; fold < byFold.size(); ++fold)
        if (const std::optional<Target>& target = heldOut_[fold])
            all.add(Forecast::of(byFold[fold], target->measured().tracks(), target->like().estimator(), progress_));
    return all;
}

void Judge::compareLaws(FittedHerd& herd) const {
    const bool isUnseen = fitted_ && heldOut_[0] && heldOut_[0]->measured().analysis->law;
    const Target& target = isUnseen ? *heldOut_[0] : whole_;
    const Analysis& real = *target.measured().analysis;
    if (!real.law) return;
    const Scenario adapted = target.like().adapt(herd.fitted.scenario);
    // The law of one run varies far more than its distances do.
    std::vector<Fit> laws(3 * static_cast<std::size_t>(replicates_));
    forEachTask(laws.size(), [&](std::size_t r) {
        progress_.check();
        laws[r] = target.runOf(adapted, derivedSeed(seed_, r), false).law(real.options).value_or(Fit());
    });
    std::erase_if(laws, [](const Fit& law) { return law.points.empty(); });
    herd.realism->law = LawGap::of(*real.law, real.rows.samples, laws);
    herd.realism->law.ofOneRun = laws.size() == 1;
    herd.realism->law.isFitted = !isUnseen;
    herd.lawPoints = {real.law->points, {}};
    for (std::size_t bin = 0; !laws.empty() && bin < laws[0].points.size(); ++bin) {
        const auto over = [&](double FitPoint::* member) {
            return estimateOf(valuesOf(
                laws, [&](const Fit& law) { return bin < law.points.size() ? law.points[bin].*member : missing; }));
        };
        herd.lawPoints[1].push_back({.density = over(&FitPoint::density).value,
                                     .spread = over(&FitPoint::spread).value,
                                     .margin = over(&FitPoint::spread).margin});
    }
}

} // namespace drover
