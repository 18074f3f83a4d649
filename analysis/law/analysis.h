#pragma once

#include "analysis/law/fit.h"
#include "analysis/read/recording.h"

namespace drover {

/// The keys of [analysis] besides the Estimator's.
struct MapAndFitSettings {
    static constexpr std::string_view section = "analysis";

    std::optional<double> cell;
    std::optional<double> herdCell;
    int bins = 20;
    int fewestSamples = 30;

    static void describe(Schema<MapAndFitSettings>& s);
};

/// Everything that is measured of one set of tracks, real or simulated.
struct Analysis {
    Measurements rows;
    GroupMeasures group;
    CellMap ground;
    CellMap herd;
    double correlationTime = missing;
    JackknifeUnits units;
    std::optional<Fit> law;
    std::optional<Fit> cellLaw;
    Warnings warnings;
    std::string whyNoLaw; ///< one of the warnings, if there is no law
    std::string whyNoCellLaw;

    const std::optional<Fit>& fit(LawFit kind) const { return kind == LawFit::local ? law : cellLaw; }
    const std::string& whyNoFit(LawFit kind) const { return kind == LawFit::local ? whyNoLaw : whyNoCellLaw; }
};

/// `settings` holds the analysis.… keys. What cannot be computed is left out, with a warning that says why.
Analysis analyse(const Tracks& tracks, const Settings& settings, Progress& progress);

/// A fit as a law that can be saved and applied.
DensityLaw lawFrom(const Fit& fit, const Analysis& analysis, const Recording& recording);

} // namespace drover
