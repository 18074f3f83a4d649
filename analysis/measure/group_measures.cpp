#include "analysis/measure/group_measures.h"

#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/space/centroid.h"

namespace drover {
namespace {

class Mean {
public:
    /// Ignores NaN.
    void add(double value) {
        if (std::isnan(value)) return;
        sum_ += value;
        ++count_;
    }
    double value() const { return count_ > 0 ? sum_ / count_ : missing; }

private:
    double sum_ = 0;
    double count_ = 0;
};

double elongationOf(std::span<const Vec2> herd, Vec2 centroid, Vec2 forward, Vec2 period) {
    Range along = Range::none();
    Range across = Range::none();
    for (const Vec2 position : herd) {
        const Vec2 offset = shortest(position - centroid, period);
        along.include(dot(offset, forward));
        across.include(cross(offset, forward));
    }
    return across.size() > 1e-9 * along.size() ? along.size() / across.size() : missing;
}

/// Appends the selected values of frame `f`, and returns their sum and their number.
Vec2 appendValues(std::vector<double>& values, const MeasureEntry& measure, const Tracks& tracks,
                  const Measurements& rows, const FrameMeasures& measured, std::size_t f) {
    const std::size_t before = values.size();
    double sum = 0;
    const auto add = [&](double value) {
        if (!std::isfinite(value)) return;
        values.push_back(value);
        sum += value;
    };
    if (measure.perRow == nullptr) {
        add(measure.of(measured));
    } else {
        const bool all = rows.selection.isEverything();
        for (std::size_t row = tracks.frames[f].begin, end = tracks.frames[f].herdEnd; row < end; ++row)
            if (all || rows.selection.has(f, tracks.position[row])) add(measure.perRow(rows, row));
    }
    return {sum, static_cast<double>(values.size() - before)};
}

} // namespace

FrameMeasures measureFrame(std::span<const Vec2> herd, std::span<const Vec2> velocities,
                           std::span<const double> nearest, std::span<const Vec2> dogs, Vec2 period) {
    if (herd.empty()) return {};
    const Vec2 centroid = centroidOf(herd, period);
    Mean distance;
    Mean speed;
    Mean spacing;
    Mean rotation;
    Vec2 velocitySum;
    Vec2 headingSum;
    double moving = 0;
    for (std::size_t i = 0; i < herd.size(); ++i) {
        const Vec2 offset = shortest(herd[i] - centroid, period);
        const double away = length(offset);
        const double pace = length(velocities[i]);
        distance.add(away);
        speed.add(pace);
        if (!nearest.empty()) spacing.add(nearest[i]);
        if (!(pace > 0)) continue;
        const Vec2 heading = 1 / pace * velocities[i];
        velocitySum += velocities[i];
        headingSum += heading;
        rotation.add(away > 0 ? cross(offset, heading) / away : 0);
        ++moving;
    }
    if (length(velocitySum) <= 1e-12 * moving * speed.value()) velocitySum = {}; // rounding has no direction
    FrameMeasures measures{.centroid = centroid,
                           .cohesion = herd.size() > 1 ? distance.value() : missing,
                           .polarization = moving > 0 && herd.size() > 1 ? length(headingSum) / moving : missing,
                           .milling = herd.size() > 2 ? std::abs(rotation.value()) : missing,
                           .elongation =
                               herd.size() > 2 ? elongationOf(herd, centroid, unit(velocitySum), period) : missing,
                           .speed = speed.value(),
                           .nearestNeighbour = spacing.value()};
    for (const Vec2 dog : dogs)
        measures.dogDistance = std::fmin(measures.dogDistance, length(shortest(dog - centroid, period)));
    for (const MeasureEntry& measure : measureEntries())
        if (measure.ofUser)
            measures.ofUser.push_back(measure.ofUser(herd, velocities.first(herd.size()), dogs, period));
    return measures;
}

FrameMeasures measureMoment(const Snapshot& moment, const NeighbourSearch& neighbours) {
    constexpr std::size_t mostProbed = 500;
    std::vector<Vec2> positions(moment.herd.size());
    std::vector<Vec2> velocities(moment.herd.size());
    std::vector<Vec2> dogs(moment.dogs.size());
    std::ranges::transform(moment.herd, positions.begin(), &Snapshot::Sheep::position);
    std::ranges::transform(moment.herd, velocities.begin(), &Snapshot::Sheep::velocity);
    std::ranges::transform(moment.dogs, dogs.begin(), &Dog::position);
    // Only the mean spacing is kept, so the order of these does not matter, and a sample will do.
    std::vector<double> spacings(positions.size(), missing);
    std::vector<Neighbour> nearest;
    for (std::size_t slot = 0; slot < spacings.size(); slot += spacings.size() / mostProbed + 1) {
        neighbours.nearest(slot, 1, nearest);
        if (!nearest.empty()) spacings[slot] = std::sqrt(nearest[0].distanceSquared);
    }
    return measureFrame(positions, velocities, spacings, dogs, neighbours.period());
}

double MeasureEntry::of(const FrameMeasures& frame) const {
    if (!ofUser) return frame.*perFrame;
    return frame.ofUser.empty() ? missing : frame.ofUser.rbegin()[&measureEntries().back() - this];
}

std::vector<MeasureEntry>& measureEntries() {
    static std::vector<MeasureEntry> entries{
        {"cohesion", "Cohesion", dimensions::length, &FrameMeasures::cohesion},
        {"polarization", "Polarization", dimensions::none, &FrameMeasures::polarization},
        {"elongation", "Elongation", dimensions::none, &FrameMeasures::elongation},
        {"milling", "Milling", dimensions::none, &FrameMeasures::milling},
        {"speed", "Speed", dimensions::speed, &FrameMeasures::speed,
         [](const Measurements& m, std::size_t row) { return length(m.velocity[row]); }},
        {"nearest_neighbour", "Nearest neighbour", dimensions::length, &FrameMeasures::nearestNeighbour,
         [](const Measurements& m, std::size_t row) { return m.crowding.nearestNeighbour[row]; }},
        {"dog_distance", "Dog distance", dimensions::length, &FrameMeasures::dogDistance},
    };
    return entries;
}

const Summary& GroupMeasures::summaryOf(std::string_view name) const {
    return summaries[static_cast<std::size_t>(&entryNamed(measureEntries(), name, "measure") -
                                              measureEntries().data())];
}

Framed pooledValues(const MeasureEntry& measure, const Tracks& tracks, const Measurements& rows,
                    std::span<const FrameMeasures> frames, bool withFrames) {
    Framed pooled;
    pooled.values.reserve(measure.perRow != nullptr ? tracks.position.size() : frames.size());
    for (std::size_t f = 0; f < frames.size(); ++f) {
        appendValues(pooled.values, measure, tracks, rows, frames[f], f);
        if (withFrames) pooled.frames.resize(pooled.values.size(), static_cast<std::uint32_t>(f));
    }
    return pooled;
}

std::vector<FrameMeasures> measureFrames(const Tracks& tracks, const Measurements& rows, Progress& progress) {
    std::vector<FrameMeasures> frames(tracks.frames.size());
    parallelFor(tracks.frames.size(), 64, [&](std::size_t begin, std::size_t end) {
        progress.check();
        std::vector<Vec2> dogs;
        for (std::size_t f = begin; f < end; ++f) {
            const Frame& frame = tracks.frames[f];
            dogs.clear();
            for (std::size_t row = frame.herdEnd; row < frame.end; ++row)
                if (tracks.roleOf(row) == Role::dog) dogs.push_back(tracks.position[row]);
            frames[f] =
                measureFrame(tracks.herdOf(frame), std::span(rows.velocity).subspan(frame.begin),
                             std::span(rows.crowding.nearestNeighbour).subspan(frame.begin), dogs, tracks.period);
            if (!rows.selection.has(f, frames[f].centroid)) frames[f] = {.centroid = frames[f].centroid};
        }
    });
    return frames;
}

GroupMeasures summariseFrames(const Tracks& tracks, const Measurements& rows, std::vector<FrameMeasures> frames,
                              Progress& progress) {
    GroupMeasures group{std::move(frames)};
    std::vector<double> values;
    values.reserve(tracks.position.size());
    for (const MeasureEntry& measure : measureEntries()) {
        progress.check();
        values.clear();
        std::vector<Vec2>& sums = group.sums.emplace_back();
        for (std::size_t f = 0; f < group.frames.size(); ++f)
            sums.push_back(appendValues(values, measure, tracks, rows, group.frames[f], f));
        parallelDo({[&] { group.summaries.push_back(summarise(values)); },
                    [&] { group.histograms.push_back(histogramOf(values, quantile(values, 0.999))); }});
    }
    return group;
}

GroupMeasures measureGroup(const Tracks& tracks, const Measurements& rows, Progress& progress) {
    return summariseFrames(tracks, rows, measureFrames(tracks, rows, progress), progress);
}

} // namespace drover
