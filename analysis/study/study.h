#pragma once

#include "analysis/figures/figure_settings.h"
#include "analysis/law/analysis.h"
#include "analysis/recording/recording.h"
#include "analysis/run/feedback.h"
#include "analysis/study/checksum.h"
#include "analysis/study/recording_entry.h"
#include "analysis/sweep/sweep.h"
#include "core/sim/scenario.h"

#include <filesystem>

namespace drover {

/// One or more figures on a sheet, as they were exported.
struct PaperFigure {
    std::string name;
    std::vector<std::string> panels;             ///< the figures' names
    Settings settings;                           ///< figure.… keys of the sheet and of its first panel
    std::map<std::size_t, Settings> laterPanels; ///< those of others, by their index from 0

    bool operator==(const PaperFigure&) const = default;
};

/// A result that a study asks for, besides its analysis and its simulation. Whatever its kind, it is saved, hashed and
/// undone by the same code.
struct Request {
    static constexpr std::string_view fit = "fit";           ///< named after its method; with no name, the best one
    static constexpr std::string_view optimise = "optimise"; ///< one with a name only adds its herd
    static constexpr std::string_view sweeping = "sweep";
    static constexpr std::array kinds{fit, optimise, sweeping};

    std::string kind;
    std::string name;  ///< tells apart those of one kind
    Scenario scenario; ///< as it was when this was asked for
    SweepSettings design;
    std::vector<SweepAxis> axes; ///< what is varied, if anything

    static Request of(std::string_view kind, Scenario scenario, std::string name = {}) {
        return {std::string(kind), std::move(name), std::move(scenario)};
    }
    static Request of(const Sweep& sweep) {
        return {std::string(sweeping), sweep.name, sweep.scenario, sweep.settings, sweep.axes};
    }
    Sweep sweep() const { return {name, scenario, design, axes}; }
    bool operator==(const Request&) const = default;
};

/// Every source and setting, as a plain value. A command builds one from its arguments, the window edits one,
/// and both hand it to an Evaluator.
struct Study {
    std::vector<RecordingEntry> recordings{RecordingEntry()}; ///< at least one, which may be the built-in sample
    Settings settings; ///< the keys that were given, but for the scenario's and the recordings'
    Scenario scenario;
    bool likeData = false;             ///< the simulation starts as the data's clips do
    std::vector<RecordingEntry> other; ///< what the data is compared with; empty for the run that is like it
    std::vector<Scenario> kept;        ///< other scenarios, each with its law
    std::vector<Request> requests;
    std::vector<PaperFigure> figures;
    Checksums checksums; ///< of the sources, when they were last read

    /// Replaces a kept scenario of that name, or adds one.
    void keep(const Scenario& one);
    /// Before its scenario is replaced by `next`: keeps that under a name of its own, if it holds work that is nowhere
    /// else.
    void keepUnlessIn(const Scenario& next);
    /// Under a name that no other has.
    void add(Sweep sweep);
    /// Replaces the request of that kind and name, or adds it.
    void ask(Request request);
    /// Of one kind, and of one name if that is given.
    std::vector<Request> requestsFor(std::string_view kind, const std::optional<std::string>& name = {}) const;
    std::vector<Sweep> sweeps() const;
    /// Every file and folder that it reads.
    Files sources() const;
    /// The picture of its ground; empty if it has none.
    std::filesystem::path ground() const { return readSettings<Site>(settings).ground; }
    /// With its site. They are `ofSheet` if that is given, and else its own.
    FigureSettings figureSettings(const Settings* ofSheet = nullptr) const;
    bool hasOnlyTheSample() const { return recordings.at(0).files.empty(); }

    /// Every key that can be set, the scenario's included.
    Catalog parameters() const;
    /// Every setting that has a value, given or not; for the recordings' keys, the default.
    Settings complete() const;
    /// All or nothing; see assignToRecordings. Throws UsageError for an unknown key or a value out of range.
    void assign(const std::vector<Assignment>& assignments);
    /// Returns one key to its default.
    void unset(const std::string& key);
    /// The given settings whose keys start with `prefix`.
    Settings section(std::string_view prefix) const;
    Settings settingsAmong(const Catalog& catalog) const;
    Settings sections(std::initializer_list<std::string_view> prefixes) const;

    bool operator==(const Study&) const = default;
};

/// A name of the user's as one harmless part of a path.
std::string fileNameOf(std::string_view name);

/// The keys that do not belong to a scenario.
Catalog studyParameters();

/// A scenario that is ready to run, and how its law fares.
struct Simulated {
    Scenario scenario;   ///< adapted to the data, and with the law's input
    Recording recording; ///< its warnings are those of the whole simulation
    Outcome outcome;
    std::string stateHash;
    std::optional<Feedback> feedback;
    Orientation orientation = Orientation::detect; ///< that its law, or the data that it is like, was measured by
    bool streamed = false; ///< its whole table is already written, and `recording` holds only some frames
};

/// Runs the study's scenario. `data` is needed only if the study is like its data.
Simulated simulate(const Study& study, const Tracks* data, Progress& progress, const Streaming& streaming = {});

/// Finds the input for the study's law, judged by short runs, for a simulation that someone else will step.
Simulated prepareLaw(const Study& study, Progress& progress);

} // namespace drover
