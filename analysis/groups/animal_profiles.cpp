#include "analysis/groups/animal_profiles.h"

#include "analysis/compare/leadership.h"
#include "analysis/law/bin_finder.h"
#include "analysis/law/least_squares.h"
#include "core/base/parallel.h"

#include <map>

namespace drover {
namespace {

class RunningMean {
public:
    void add(double value) {
        if (std::isfinite(value)) sum_ += Vec2{value, 1};
    }
    void add(const RunningMean& more) { sum_ += more.sum_; }
    double value() const { return sum_.y > 0 ? sum_.x / sum_.y : missing; }

private:
    Vec2 sum_;
};

struct AnimalSums {
    std::size_t observations = 0;
    AngleSums angles;
    std::vector<AngleSums> byBin;
    RunningMean density, speed, spacing, fromCentre, frontness, led;

    void add(const AnimalSums& more) {
        observations += more.observations;
        angles += more.angles;
        byBin.resize(std::max(byBin.size(), more.byBin.size()));
        for (std::size_t bin = 0; bin < more.byBin.size(); ++bin) byBin[bin] += more.byBin[bin];
        for (const auto mean : {&AnimalSums::density, &AnimalSums::speed, &AnimalSums::spacing, &AnimalSums::fromCentre,
                                &AnimalSums::frontness, &AnimalSums::led})
            (this->*mean).add(more.*mean);
    }
};
using SumsByAnimal = std::map<std::pair<std::uint32_t, std::uint32_t>, AnimalSums>; // by animal, then trial

SumsByAnimal sumsByAnimalOf(const AnalysedRecording& data, Progress& progress) {
    const Tracks& tracks = data.tracks();
    const Measurements& rows = data.analysis->rows;
    const std::optional<Fit>& law = data.analysis->law;
    const std::optional<BinFinder> binOf = law ? std::optional(BinFinder(law->bins)) : std::nullopt;
    SumsByAnimal all;
    std::vector<std::pair<std::uint32_t, AnimalSums*>> latest(tracks.animals.size()); // with its trial
    auto sample = rows.samples.begin();
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        progress.advance(f, tracks.frames.size());
        const std::uint32_t trial = tracks.clips[tracks.frames[f].clip].trial;
        const Vec2 forward =
            rows.reference[f] == Vec2{} || rows.estimator.isAxial() ? Vec2{missing, missing} : rows.forwardIn(f);
        for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].herdEnd; ++row) {
            const Sample* own = sample != rows.samples.end() && sample->row == row ? &*sample++ : nullptr;
            const std::uint32_t animal = tracks.animal[row];
            if (tracks.animals[animal].id.empty() || !rows.selection.has(f, tracks.position[row])) continue;
            if (latest[animal].second == nullptr || latest[animal].first != trial)
                latest[animal] = {trial, &all[{animal, trial}]};
            AnimalSums& sums = *latest[animal].second;
            const Vec2 offset = shortest(tracks.position[row] - data.analysis->group.frames[f].centroid, tracks.period);
            ++sums.observations;
            sums.speed.add(length(rows.velocity[row]));
            sums.spacing.add(rows.crowding.nearestNeighbour[row]);
            sums.density.add(rows.crowding.density[row]);
            sums.fromCentre.add(length(offset));
            sums.frontness.add(dot(offset, forward));
            if (own == nullptr) continue;
            sums.angles += own->sums();
            if (!binOf) continue;
            const std::size_t bin = (*binOf)(own->density);
            if (bin >= sums.byBin.size()) sums.byBin.resize(bin + 1);
            sums.byBin[bin] += own->sums();
        }
    }
    return all;
}

AnimalProfile profileOf(std::uint32_t animal, std::optional<std::uint32_t> trial, const AnimalSums& sums,
                        const Analysis& analysis) {
    const bool axial = analysis.rows.estimator.isAxial();
    std::vector<Vec2> points;
    for (std::size_t bin = 0; bin < sums.byBin.size(); ++bin)
        if (sums.byBin[bin].count >= analysis.options.fewestSamples)
            points.push_back({analysis.law->bins.medians[bin], sums.byBin[bin].spread(axial)});
    return {animal,
            trial,
            sums.observations,
            static_cast<std::size_t>(sums.angles.count),
            sums.angles.count > 1 ? sums.angles.spread(axial) : missing,
            fitLine(points).value_or(LineFit{{missing, missing}}).line,
            sums.density.value(),
            sums.speed.value(),
            sums.spacing.value(),
            sums.fromCentre.value(),
            sums.frontness.value(),
            sums.led.value()};
}

} // namespace

AnimalProfiles profilesOf(const AnalysedRecording& data, Progress& progress) {
    SumsByAnimal all;
    Leadership leadership;
    parallelDo({[&] { all = sumsByAnimalOf(data, progress); },
                [&] { leadership = leadershipOf(data.tracks(), data.analysis->rows, progress); }});
    for (const Leadership::Standing& one : leadership.standings)
        if (const auto found = all.find({one.animal, data.tracks().clips[one.clip].trial}); found != all.end())
            found->second.led.add(one.led);
    AnimalProfiles profiles;
    for (auto next = all.begin(); next != all.end();) {
        const std::uint32_t animal = next->first.first;
        AnimalSums pooled;
        for (; next != all.end() && next->first.first == animal; ++next) {
            profiles.byTrial.push_back(profileOf(animal, next->first.second, next->second, *data.analysis));
            pooled.add(next->second);
        }
        profiles.pooled.push_back(profileOf(animal, {}, pooled, *data.analysis));
    }
    return profiles;
}

} // namespace drover
