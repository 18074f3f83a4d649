#pragma once

#include "analysis/figures/figure.h"
#include "analysis/study/study.h"
#include "ui/document/evaluation.h"
#include "ui/document/footage_frames.h"
#include "ui/document/herd_fitter.h"
#include "ui/document/jobs.h"
#include "ui/document/kept_runs.h"
#include "ui/document/live_run.h"
#include "ui/document/live_scenario.h"
#include "ui/document/recordings.h"
#include "ui/document/source_checksums.h"

#include <QUndoStack>

namespace drover {

/// Whose tracks the analysis panes show.
enum class Subject : std::uint8_t { recording, simulation };

/// What every form shows a part of.
struct ShownSettings {
    Catalog parameters; ///< those that have a control, in the units of the recording
    Settings values;
    std::map<std::string, std::string> automatic; ///< see automaticValues
};

/// A Study being edited, and the results that follow from it. Widgets only show this, and ask it for changes.
/// An edit that cannot be made is reported through `failed`, and changes nothing.
class Document : public QObject {
    Q_OBJECT

public:
    /// The built-in scenario of a new study.
    static constexpr const char* firstScenario = "sheepdog";

    /// It begins to open `data`, if that has files.
    explicit Document(Study study, const Opening& data = {});

    const Study& study() const { return study_; }
    QUndoStack& undoStack() { return undo_; }
    Jobs& jobs() { return jobs_; }
    Evaluation& evaluation() { return evaluation_; }
    HerdFitter& fitter() { return fitter_; }
    Recordings& recordings() { return recordings_; }
    const Recordings& recordings() const { return recordings_; }
    LiveRun& live() { return live_; }
    KeptRuns& keptRuns() { return keptRuns_; }
    FootageFrames& footage() { return footage_; }
    LiveScenario& running() { return running_; }
    const LiveScenario& running() const { return running_; }
    SourceChecksums& checksums() { return checksums_; }

    /// Every setting that has a value, with those of the recordings that the controls are for.
    Settings values() const;
    /// Made once for each change, however many forms ask.
    std::shared_ptr<const ShownSettings> shownSettings();
    /// Repeated edits of one key are one step of undo.
    void set(const std::string& key, const Value& value);
    void unset(const std::string& key);
    /// Applies `change` to a copy of the study, as one step of undo. False if it threw, or left an impossible scenario.
    bool edit(const QString& description, const std::function<void(Study&)>& change, const std::string& mergeKey = {});
    void openScenario(const std::string& nameOrFile);
    /// Runs `scenario` from its start, in its own field. The study keeps the one before it, if the user has worked on
    /// that.
    void showScenario(const Scenario& scenario, const QString& description);
    /// Takes the herd from beside the recording into its own field.
    void leaveTheRecording();
    /// Starts over with another study, with nothing to undo, and with the results that are cached beside its `file`.
    void replaceStudy(const Study& study, const std::filesystem::path& file = {});
    /// Saves the study, and its results in a cache beside it. Throws Error.
    void save(const std::filesystem::path& file);
    /// With the checksums of its sources as they were read.
    const Study& studyToSave() const { return evaluator().study(); }
    void openLaw(const std::filesystem::path& file);
    /// Gives the subject's fit to the simulation, which then runs like the recording if that is the subject.
    void applyFit(LawFit kind, std::optional<LawForm> form = {});

    /// Starts a stage anew, even if it has a result, which may have been cut short.
    void redo(const Stage& stage);
    /// Makes the simulation the subject; a live run is analysed as far as it has got.
    void analyseSimulation();
    void showRecording();
    /// Starts the work for every result that is stale, as after a cancel.
    void refresh();

    /// At most two ids of the recording, the older choice first. They stay selected from frame to frame.
    const std::vector<std::string>& selected() const { return selected_; }
    void select(std::vector<std::string> ids) {
        selected_ = std::move(ids);
        Q_EMIT selectionChanged();
    }

    /// Shows an animal of the recording closely, in one of its frames. Both are indices into its tracks.
    void goTo(std::size_t frame, std::uint32_t animal);

    Subject subject() const { return subject_; }
    const Evaluator& evaluator() const { return evaluation_.results(); }
    /// The analysis of the subject.
    StageOf<AnalysedRecording> shownStage() const;
    /// The stages of the study, with the subject in the place of its data.
    Results results() const;

    // These are the latest results, which may be empty or out of date.
    AnalysedRecording data() const;
    /// The run like the recording, while the study asks for one and it belongs to the data that is open.
    AnalysedRecording likeRun() const;
    AnalysedRecording shown() const;
    /// The other side of a run like the recording, with which `shown` shares its scales.
    AnalysedRecording peer() const;
    /// The run like the recording, or the short runs that found the law's input.
    std::shared_ptr<const Simulated> simulated() const;

    bool dataIsStale() const;
    bool shownIsStale() const { return !evaluator().isFresh(shownStage()); }
    bool simulatedIsStale() const;
    /// The scenario's law was measured on this recording, which now gives another.
    bool lawHasChanged() const;

Q_SIGNALS:
    void studyChanged();
    void resultsChanged();
    /// Someone wants to see the recording at this time on its playing clock.
    void momentWanted(double time);
    /// Someone wants to see this place of the recording closely.
    void placeWanted(drover::Vec2 place);
    void liveMomentWanted(double time);
    /// The view shows the recording at this time on its playing clock.
    void momentShown(double time);
    void selectionChanged();
    /// Something for the status bar.
    void said(const QString& message);
    void liveRestarted();
    void scenarioOpened();
    void studyReplaced();
    void simulationAnalysed();
    /// Someone wants to see the control of this setting.
    void controlWanted(const QString& key);
    void failed(const QString& message);

private:
    class Edit;

    void setStudy(const Study& study);
    /// Starts the work that every pane needs, and that which the cache can do.
    void advance();

    Study study_;
    LiveScenario running_{*this, study_.scenario};
    SourceChecksums checksums_;
    std::filesystem::path uncachedFile_; ///< of a study that was opened, until its sources are verified
    std::shared_ptr<const ShownSettings> shownSettings_;
    Subject subject_ = Subject::recording;
    std::vector<std::string> selected_;
    StageOf<Recording> liveTracks_;
    QUndoStack undo_;
    LiveRun live_;
    KeptRuns keptRuns_;
    FootageFrames footage_;
    Evaluation evaluation_{jobs_};
    HerdFitter fitter_{*this};
    Recordings recordings_{*this};
    Jobs jobs_; ///< last, so that its workers end before the rest is destroyed
};

} // namespace drover
