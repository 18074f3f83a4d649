#pragma once

#include "analysis/law/fit.h"
#include "analysis/law/forms.h"
#include "analysis/recording/recording.h"

#include <memory>

namespace drover {

struct SmoothMap;

enum class Checks : std::uint8_t { bySize, always, never };

/// The keys of [analysis] besides the Estimator's.
struct MapAndFitSettings {
    static constexpr std::string_view section = "analysis";

    std::optional<double> cell;
    std::optional<double> herdCell;
    int bins = 20;
    int fewestSamples = 30;
    LawForm form = LawForm::affine;
    Checks checks = Checks::bySize;
    bool writeSamples = false;
    double effect = 5; ///< degrees
    std::optional<int> states;

    static void describe(Schema<MapAndFitSettings>& s);
};

/// The law's slope with one other explanation of it taken out.
struct Guard {
    std::string name;  ///< the JSON key
    std::string cause; ///< what could have made the law, such as "jitter in the positions"
    std::string how;   ///< a clause, such as "corrected for jitter"
    Estimate slope;
    double needed = missing; ///< the slope that must be left at least
    bool holds = false;      ///< that cause is ruled out
};

/// Everything that is measured of one set of tracks, real or simulated.
struct Analysis {
    Measurements rows;
    GroupMeasures group;
    CellMap ground;
    CellMap herd;
    std::optional<CellMap> finerGround; ///< for the fit by occupancy, if its cells have too few visits for a map
    double correlationTime = missing;
    JackknifeUnits units;
    std::optional<Fit> law;
    std::optional<Fit> cellLaw;
    Warnings warnings;
    std::string whyNoLaw; ///< one of the warnings, if there is no law
    std::string whyNoCellLaw;
    MapAndFitSettings options;
    std::string selected;       ///< the settings that chose a part of the recording, in words
    std::vector<FormFit> forms; ///< of the local law, in the order of LawForm

    std::vector<Guard> guards;  ///< empty unless a law was found
    Memo<SmoothMap> smoothMaps; ///< see smoothMapOf

    /// Whether the herd's mean velocity is the reference, though the herd goes no one way.
    bool hasWeakReference() const;
    const CellMap& classicGround() const { return finerGround ? *finerGround : ground; }
    const CellMap& map(MapFrame frame) const { return frame == MapFrame::ground ? ground : herd; }

    const std::optional<Fit>& fit(LawFit kind) const { return kind == LawFit::local ? law : cellLaw; }
    const std::string& whyNoFit(LawFit kind) const { return kind == LawFit::local ? whyNoLaw : whyNoCellLaw; }
};

/// What is known of the detector that found the animals in footage.
struct DetectorState {
    bool isBuiltIn = false; ///< the built-in network, whose error is known
    bool isInDoubt = false;
};

/// `settings` holds the analysis.… keys. What cannot be computed is left out, with a warning that says why.
Analysis analyse(const Tracks& tracks, const Settings& settings, Progress& progress, DetectorState detector = {});

/// A fit as a law that can be saved and applied. The local law takes the `form`, or else that of analysis.form.
DensityLaw lawFrom(const Fit& fit, const Analysis& analysis, const Recording& recording,
                   std::optional<LawForm> form = {});

/// A recording with its analysis. Neither changes, so copies can go to any thread.
struct AnalysedRecording {
    std::shared_ptr<const Recording> recording;
    std::shared_ptr<const Analysis> analysis;

    explicit operator bool() const { return analysis != nullptr; }
    const Tracks& tracks() const { return recording->tracks; }
    const Units& units() const { return recording->tracks.units; }
    /// Of the reading, then of the analysis.
    Warnings warnings() const {
        Warnings all = recording->warnings;
        append(all, analysis->warnings);
        return all;
    }
    bool operator==(const AnalysedRecording&) const = default;
};

AnalysedRecording analyseRecording(std::shared_ptr<const Recording> recording, const Settings& settings,
                                   Progress& progress);

/// Without the keys that choose a part of one recording.
Settings withoutSelection(Settings settings);

} // namespace drover
