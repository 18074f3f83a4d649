#pragma once

#include "analysis/measure/samples.h"
#include "core/base/statistics.h"
#include "core/base/unit.h"
#include "core/sim/snapshot.h"

namespace drover {

/// The herd in one frame. NaN where a measure does not exist.
struct FrameMeasures {
    Vec2 centroid{missing, missing};
    double cohesion = missing;         ///< mean distance to the centroid, so more is looser
    double polarization = missing;     ///< |mean unit velocity| (Couzin et al. 2002)
    double milling = missing;          ///< |mean of unit offset from the centroid × unit velocity| (the same)
    double elongation = missing;       ///< extent along the mean velocity over extent across it
    double speed = missing;            ///< mean over the animals
    double nearestNeighbour = missing; ///< mean over the animals
    double dogDistance = missing;      ///< from the centroid to the nearest dog
    std::vector<double> ofUser;        ///< those that a script has added, in their order
};

/// `velocities` and `nearest` go with `herd`, and may hold NaN.
FrameMeasures measureFrame(std::span<const Vec2> herd, std::span<const Vec2> velocities,
                           std::span<const double> nearest, std::span<const Vec2> dogs, Vec2 period);

/// Of a simulation, whose search is `neighbours`. The spacing of a large herd is taken from a sample.
FrameMeasures measureMoment(const Snapshot& moment, const NeighbourSearch& neighbours);

struct MeasureEntry {
    std::string name; ///< the JSON key and the table column
    std::string label;
    Dimension dimension;
    double FrameMeasures::* perFrame;
    /// For a measure that is pooled over animals and not over frames, its value for one row.
    double (*perRow)(const Measurements&, std::size_t row) = nullptr;
    /// In place of both, for one that a script has added.
    std::function<double(std::span<const Vec2> herd, std::span<const Vec2> velocities, std::span<const Vec2> dogs,
                         Vec2 period)>
        ofUser;

    /// For an entry that is in the registry.
    double of(const FrameMeasures& frame) const;
    std::string unit(const Units& units) const { return units.labelOf(dimension); }
};

/// Only a script adds to it, at its end, and only while nothing runs.
std::vector<MeasureEntry>& measureEntries();
inline bool hasUserMeasures() {
    return measureEntries().back().ofUser != nullptr;
}

struct GroupMeasures {
    std::vector<FrameMeasures> frames;
    std::vector<Summary> summaries;      ///< in the order of measureEntries
    std::vector<Histogram> histograms;   ///< likewise
    std::vector<std::vector<Vec2>> sums; ///< likewise; for each frame, the sum of its values and their number

    const Summary& summaryOf(std::string_view name) const;
};

GroupMeasures measureGroup(const Tracks& tracks, const Measurements& rows, Progress& progress);

/// The first step of that. A frame counts if the selection has its centroid.
std::vector<FrameMeasures> measureFrames(const Tracks& tracks, const Measurements& rows, Progress& progress);

/// The second.
GroupMeasures summariseFrames(const Tracks& tracks, const Measurements& rows, std::vector<FrameMeasures> frames,
                              Progress& progress);

/// Values, each with the index of its frame.
struct Framed {
    std::vector<double> values;
    std::vector<std::uint32_t> frames;

    /// Leaves out a value that does not exist.
    void add(double value, std::size_t frame) {
        if (!std::isfinite(value)) return;
        values.push_back(value);
        frames.push_back(static_cast<std::uint32_t>(frame));
    }
};

/// Every selected value of one measure.
Framed pooledValues(const MeasureEntry& measure, const Tracks& tracks, const Measurements& rows,
                    std::span<const FrameMeasures> frames, bool withFrames = true);

} // namespace drover
