#pragma once

#include "analysis/figures/figure.h"
#include "analysis/study/study.h"
#include "ui/document/jobs.h"
#include "ui/document/live_run.h"

#include <QUndoStack>

namespace drover {

/// Whose tracks the analysis panes show.
enum class Subject : std::uint8_t { recording, simulation };

/// A Study being edited, and the results that follow from it. Widgets only show this, and ask it for changes.
/// An edit that cannot be made is reported through `failed`, and changes nothing.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Study study, QObject* parent = nullptr);

    const Study& study() const { return study_; }
    QUndoStack& undoStack() { return undo_; }
    Jobs& jobs() { return jobs_; }
    LiveRun& live() { return live_; }
    /// What the live run is running: the study's scenario, with the latest input found for its law.
    const Scenario& liveScenario() const { return liveScenario_; }

    bool isPlayedByHand() const { return !study_.likeData && liveScenario_.strategy().name == "manual"; }

    /// Repeated edits of one key are one step of undo.
    void set(const std::string& key, const Value& value);
    void unset(const std::string& key);
    /// Applies `change` to a copy of the study, as one step of undo. False if it threw, or left an impossible scenario.
    bool edit(const QString& description, const std::function<void(Study&)>& change, const std::string& mergeKey = {});
    /// The study takes the files only once they have been read. None means the built-in sample.
    /// `reading` holds their import.… settings, and perhaps video.file.
    void openData(const std::vector<std::filesystem::path>& files, const std::optional<Settings>& reading = {});
    void openScenario(const std::string& nameOrFile);
    /// Runs `scenario` from its start, in its own field.
    void showScenario(const Scenario& scenario, const QString& description);
    /// Starts over with another study, with nothing to undo.
    void replaceStudy(const Study& study);
    /// With the checksums of its sources as they were read.
    Study studyToSave() const;
    void openLaw(const std::filesystem::path& file);
    /// Gives the subject's fit to the simulation, which then runs like the recording if that is the subject.
    void applyFit(LawFit kind);

    void restartLive();
    /// Makes the simulation the subject; a live run is analysed as far as it has got.
    void analyseSimulation();
    void showRecording();
    /// Starts the work for every result that is stale, as after a cancel.
    void refresh();

    Subject subject() const { return subject_; }
    const AnalysedRecording& data() const { return data_.value; }
    /// The run like the recording, while the study asks for one and it belongs to the data that is open.
    AnalysedRecording likeRun() const;
    const AnalysedRecording& shown() const { return subject_ == Subject::recording ? data_.value : simulation_.value; }
    /// The other side of a run like the recording, with which `shown` shares its scales. May be empty.
    AnalysedRecording peer() const;
    /// The run like the recording, or the short runs that found the law's input. Null if there is neither.
    const std::shared_ptr<const Simulated>& simulated() const { return simulated_.value; }

    bool dataIsStale() const;
    bool shownIsStale() const;
    bool simulatedIsStale() const;

Q_SIGNALS:
    void studyChanged();
    void resultsChanged();
    void dataOpened();
    /// The files cannot be read until a setting says how.
    void importNeedsSettings(const std::vector<std::filesystem::path>& files, const drover::Settings& tried);
    /// Footage was opened, whether or not it could be tracked.
    void footageOpened();
    /// Someone wants to see the recording at this time on its playing clock.
    void momentWanted(double time);
    void liveMomentWanted(double time);
    /// Something for the status bar.
    void said(const QString& message);
    void liveRestarted();
    void scenarioOpened();
    void failed(const QString& message);

private:
    /// A result, and the study that it was computed for.
    template <class Held>
    struct Result {
        Held value;
        Study from;
    };
    class Edit;
    using RecordingSource = std::function<std::shared_ptr<const Recording>(Progress&)>;

    void setStudy(const Study& study);

    /// Whether the lane already works for a study that is the `same`. If not, the caller starts a job in it.
    bool isUnderWay(Jobs::Lane lane, bool (*same)(const Study&, const Study&));
    void refreshData();
    void refreshSimulated();
    void refreshSimulationAnalysis();
    void startSimulationAnalysis(const Study& study, const RecordingSource& source);
    void updateLive();
    void verifyNewSources();

    Study study_;
    Scenario liveScenario_;
    Checksums checksums_;
    std::vector<std::filesystem::path> verified_;
    Subject subject_ = Subject::recording;
    Result<AnalysedRecording> data_;
    Result<std::shared_ptr<const Simulated>> simulated_;
    Result<AnalysedRecording> simulation_;
    /// The studies that the running jobs were started for.
    std::map<Jobs::Lane, Study> requested_;
    QUndoStack undo_;
    LiveRun live_;
    Jobs jobs_;
};

} // namespace drover
