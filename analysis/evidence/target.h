#pragma once

#include "analysis/compare/distance.h"
#include "analysis/compare/recording_faults.h"
#include "analysis/run/like.h"
#include "analysis/run/probe.h"

namespace drover {

/// By the name of a group measure, and under "five_measure" and "law". The law's is the mean gap between the two lines
/// at the recording's 10th and 90th percentiles of density, as a share of the recording's spread.
using Distances = std::map<std::string, double, std::less<>>;

/// The distances of several seeds.
struct Score {
    std::vector<Distances> replicates;

    std::vector<double> valuesOf(std::string_view name) const;
    Estimate of(std::string_view name) const { return estimateOf(valuesOf(name)); }
    /// This less `other`, seed by seed.
    Estimate over(const Score& other, std::string_view name) const;
};

/// Some tracks with what is measured of their rows and their frames.
struct MeasuredRun {
    Tracks tracks;
    Measurements rows;
    std::vector<FrameMeasures> frames;

    std::vector<double> valuesOf(const MeasureEntry& measure) const {
        return pooledValues(measure, tracks, rows, frames, false).values;
    }
    /// With no interval.
    std::optional<Fit> law(const MapAndFitSettings& options) const;
};

/// A part of a recording, measured once, for many simulations to be held against. Evidence makes it.
class Target {
public:
    Target(AnalysedRecording measured, const RecordingFaults& faults, std::optional<LikeData> like, Progress& progress);

    const AnalysedRecording& measured() const { return measured_; }
    const LikeData& like() const { return like_; }
    /// The 10th and 90th percentiles of density.
    const std::array<double, 2>& anchors() const { return anchors_; }
    const Pool& poolOf(std::string_view measure) const;

    /// One run of an adapted scenario, with the tracker's errors of position, measured as the recording is. A `quick`
    /// one may have only some of the frames.
    MeasuredRun runOf(const Scenario& scenario, std::uint64_t seed, bool quick) const;
    /// By how much a run's law lies above the recording's at the anchors, as shares of the recording's spread. NaN if
    /// either has no law.
    std::array<double, 2> lawGapsOf(const MeasuredRun& run) const;
    std::array<double, 2> lawGapsOf(const Line& line) const;
    Distances distancesOf(const Scenario& scenario, std::uint64_t seed, bool quick) const;
    Score scoreOf(const Scenario& scenario, std::uint64_t seed, int replicates, Progress& progress) const;

private:
    AnalysedRecording measured_;
    RecordingFaults faults_;
    LikeData like_;
    std::vector<Pool> pools_; ///< in the order of measureEntries
    std::array<double, 2> anchors_;
};

} // namespace drover
