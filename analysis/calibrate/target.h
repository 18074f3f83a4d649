#pragma once

#include "analysis/compare/distance.h"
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

/// Some trials of a recording, measured once, for many simulations to be held against.
class Target {
public:
    /// Throws Error, which calls the tracks `what`, if they are too few.
    Target(Tracks tracks, const Settings& settings, const std::string& what, Progress& progress);

    const AnalysedRecording& measured() const { return measured_; }
    const LikeData& like() const { return like_; }
    /// The 10th and 90th percentiles of density.
    const std::array<double, 2>& anchors() const { return anchors_; }

    /// Of one run of an adapted scenario. A `quick` one measures only some of the frames.
    Distances distancesOf(const Scenario& scenario, std::uint64_t seed, bool quick) const;
    /// Of one quick run, with their signs: four quantiles of each measure less the recording's, in its standard
    /// deviations, and for "law" the two gaps between the lines. Each is compressed by asinh.
    std::vector<double> misfitsOf(const Scenario& scenario, std::uint64_t seed,
                                  std::span<const std::string> measures) const;
    /// How those depend on which trials were recorded: the sum of their outer products is the jackknife's covariance.
    std::vector<std::vector<double>> wobblesOf(std::span<const std::string> measures) const;
    Score scoreOf(const Scenario& scenario, std::uint64_t seed, int replicates, Progress& progress) const;

private:
    struct Run;

    Run runOf(const Scenario& scenario, std::uint64_t seed, bool quick) const;
    /// NaN if either has no law.
    std::array<double, 2> lawGapsOf(const std::optional<Line>& line) const;
    std::array<double, 4> quantileGapsOf(const std::string& measure, std::vector<double> values) const;

    AnalysedRecording measured_;
    LikeData like_;
    std::vector<Pool> pools_; ///< in the order of measureEntries
    std::array<double, 2> anchors_;
};

} // namespace drover
