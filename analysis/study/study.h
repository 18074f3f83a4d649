#pragma once

#include "analysis/law/analysis.h"
#include "analysis/recording/recording.h"
#include "analysis/run/feedback.h"
#include "analysis/study/checksum.h"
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
    static constexpr std::string_view fit = "fit"; ///< named after its method; with no name, the best one
    static constexpr std::string_view optimise = "optimise";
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
    std::vector<std::filesystem::path> data; ///< empty for the built-in sample
    Settings settings;                       ///< the keys that were given, but for the scenario's
    Scenario scenario;
    bool likeData = false;                    ///< the simulation starts as the data's clips do
    std::vector<std::filesystem::path> other; ///< what the data is compared with; empty for the run that is like it
    std::vector<Scenario> kept;               ///< other scenarios, each with its law
    std::vector<Request> requests;
    std::vector<PaperFigure> figures;
    Checksums checksums; ///< of the sources, when they were last read

    /// Replaces a kept scenario of that name, or adds one.
    void keep(const Scenario& one);
    /// Under a name that no other has.
    void add(Sweep sweep);
    /// Replaces the request of that kind and name, or adds it.
    void ask(Request request);
    /// Of one kind, and of one name if that is given.
    std::vector<Request> requestsFor(std::string_view kind, const std::optional<std::string>& name = {}) const;
    std::vector<Sweep> sweeps() const;
    /// Every file and folder that it reads.
    std::vector<std::filesystem::path> sources() const;

    /// Every key that can be set, the scenario's included.
    Catalog parameters() const;
    /// Every setting that has a value, given or not.
    Settings complete() const;
    /// All or nothing. Throws UsageError for an unknown key or a value out of range.
    void assign(const std::vector<Assignment>& assignments);
    /// Returns one key to its default.
    void unset(const std::string& key);
    /// Drops the settings that suit only one recording: how to read and clean it, and the sizes of its cells.
    void forgetDataSettings();
    /// The video or the folder of images that it tracks, or that its tracks are tied to; empty if there is none.
    std::filesystem::path footage() const;
    /// Whether its data is footage that Drover tracks itself.
    bool tracksFootage() const;
    /// The file that one of `fileSettings` names; empty if it is not given.
    std::string fileSetting(const std::string& key) const;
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

/// Tracks the study's one piece of footage. Unlike `readData`, it does not clean the result.
Recording trackFootage(const Study& study, Progress& progress);
Recording readData(const Study& study, Progress& progress);
/// The last step of that: the study's unit of length and its cleaning recipe.
Recording prepared(Recording recording, const Study& study, Progress& progress);

/// The settings that name a file, each with the table that holds that file in a saved study.
inline constexpr std::array<std::pair<const char*, const char*>, 2> fileSettings{
    {{"video.file", "footage"}, {"video.model", "network"}}};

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
