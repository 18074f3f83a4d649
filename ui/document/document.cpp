#include "ui/document/document.h"

#include "analysis/figures/quality_figure.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/breakdown_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/study/study_file.h"
#include "core/base/text.h"
#include "core/sim/scenario_checks.h"
#include "core/sim/scenario_file.h"
#include "ui/document/automatic_values.h"

namespace drover {
namespace {

/// The live run as far as it has got, which is out of date once the scenario is another.
StageOf<Recording> liveStage(std::vector<LiveRun::Shot> snapshots, const Scenario& running) {
    static int stretches = 0;
    return {{.name = "live run",
             .inputs =
                 [stretch = ++stretches](const Study& study) {
                     return Inputs{.study = {.scenario = study.scenario}, .other = std::to_string(stretch)};
                 },
             .compute =
                 [snapshots = shared(std::move(snapshots)), running](const Work& work) {
                     return shared(Recording{.tracks = tracksOf(*snapshots, running, work.progress),
                                             .name = running.name,
                                             .format = "simulation",
                                             .timeSource = "the simulation"});
                 }}};
}

template <class Result>
Result orEmpty(const std::shared_ptr<const Result>& result) {
    return result ? *result : Result();
}

} // namespace

/// The one undo command: a whole study before and after, which is small, as it holds no tracks.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& description, Study after, std::string mergeKey)
        : QUndoCommand(description), document_(document), before_(document.study_), after_(std::move(after)),
          mergeKey_(std::move(mergeKey)) {}

    void undo() override { document_.setStudy(before_); }
    void redo() override { document_.setStudy(after_); }
    int id() const override { return mergeKey_.empty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto& later = dynamic_cast<const Edit&>(*command);
        if (later.mergeKey_ != mergeKey_) return false;
        after_ = later.after_;
        setObsolete(before_ == after_);
        return true;
    }

private:
    Document& document_;
    Study before_;
    Study after_;
    std::string mergeKey_;
};

Document::Document(Study study, const Opening& data) : study_(std::move(study)), liveTracks_(liveStage({}, {})) {
    // These are connected first, so they come before any form.
    const auto forgetShown = [this] { shownSettings_.reset(); };
    connect(this, &Document::studyChanged, this, forgetShown);
    connect(this, &Document::resultsChanged, this, forgetShown);
    connect(&recordings_, &Recordings::chosenChanged, this, forgetShown);
    connect(&jobs_, &Jobs::failed, this, &Document::failed);
    connect(&evaluation_, &Evaluation::finished, this, &Document::advance);
    live_.restart(running_.scenario());
    connect(this, &Document::studyReplaced, &keptRuns_, &KeptRuns::clear);
    connect(&jobs_, &Jobs::interrupted, &evaluation_, &Evaluation::stopWaiting);
    if (!data.files.empty()) recordings_.open(data);
    advance();
}

bool Document::edit(const QString& description, const std::function<void(Study&)>& change,
                    const std::string& mergeKey) {
    Study changed = study_;
    try {
        change(changed);
        if (changed.scenario != study_.scenario) checkScenario(changed.scenario);
    } catch (const std::exception&) {
        Q_EMIT failed(currentErrorMessage());
        Q_EMIT studyChanged(); // the control that was edited goes back to its value
        return false;
    }
    if (changed != study_) undo_.push(new Edit(*this, description, std::move(changed), mergeKey));
    return true;
}

Settings Document::values() const {
    Settings all = recordings_.values();
    all.merge(study_.complete());
    return all;
}

std::shared_ptr<const ShownSettings> Document::shownSettings() {
    if (shownSettings_) return shownSettings_;
    Catalog parameters = study_.parameters();
    std::erase_if(parameters, [](const Parameter& parameter) { return parameter.shown == Shown::never; });
    if (const AnalysedRecording recording = data())
        for (Parameter& parameter : parameters)
            if (Unit& unit = parameter.unit; unit.ofData) unit.symbol = recording.units().labelOf(unit.dimension);
    return shownSettings_ = shared(ShownSettings{std::move(parameters), values(), automaticValues(*this)});
}

void Document::set(const std::string& key, const Value& value) {
    const auto change = [&](Study& study) {
        isReadingKey(key) ? recordings_.set(study, key, value) : study.assign({{key, value, {}}});
        // A field that is tried out in the window does not confine a run like the recording; one from a file does.
        study.scenario.fieldGiven = study_.scenario.fieldGiven;
        if (key != "law.intercept" && key != "law.slope") return;
        for (const char* measured : {"law.slope_interval", "law.verdict", "law.provisional", "law.source"})
            study.unset(measured);
    };
    edit(tr("Set %1").arg(QString::fromStdString(lowered(labelOf(study_.parameters(), key)))), change,
         key + (recordings_.chosen() != nullptr ? recordings_.chosen()->label() : ""));
}

void Document::unset(const std::string& key) {
    edit(tr("Clear %1").arg(QString::fromStdString(lowered(labelOf(study_.parameters(), key)))),
         [&](Study& study) { isReadingKey(key) ? recordings_.set(study, key, {}) : study.unset(key); });
}

void Document::openScenario(const std::string& nameOrFile) {
    try {
        showScenario(loadScenario(nameOrFile), tr("Open scenario"));
    } catch (const Error&) {
        Q_EMIT failed(currentErrorMessage());
    }
}

void Document::showScenario(const Scenario& scenario, const QString& description) {
    const bool opened = edit(description, [&](Study& study) {
        study.keepUnlessIn(scenario);
        study.scenario = scenario;
        study.likeData = false;
    });
    if (!opened) return;
    running_.endReplay();
    running_.restart();
    Q_EMIT scenarioOpened();
}

void Document::leaveTheRecording() {
    edit(tr("Put the herd in a field"), [](Study& study) { study.likeData = false; });
}

void Document::replaceStudy(const Study& study, const std::filesystem::path& file) {
    jobs_.cancelAll();
    undo_.clear();
    subject_ = Subject::recording;
    checksums_ = {};
    uncachedFile_ = file;
    evaluation_.retryAll();
    evaluation_.change().setCache({});
    for (const Stage& stage :
         {Stage(analysisStage()), Stage(simulationStage()), Stage(simulationAnalysisStage()), Stage(lawInputStage())})
        evaluation_.change().forget(stage);
    running_.dropReplay();
    setStudy(study);
    running_.restart();
    Q_EMIT scenarioOpened();
    Q_EMIT studyReplaced();
}

void Document::save(const std::filesystem::path& file) {
    saveStudy(studyToSave(), file);
    if (!checksums_.cover(study_)) uncachedFile_ = file;
    evaluation_.change().setCache(cacheOf(studyToSave(), file));
    jobs_.start(Jobs::writing, [saved = evaluator()](Progress& progress) {
        progress.begin("Keeping the results");
        for (const Stage& stage : stagesOf(saved.study())) saved.store(stage);
        return std::function<void()>();
    });
}

void Document::openLaw(const std::filesystem::path& file) {
    edit(tr("Open law"), [&](Study& study) { study.scenario.setLaw(readLawFile(file)); });
}

void Document::applyFit(LawFit kind, std::optional<LawForm> form) {
    const AnalysedRecording source = shown();
    const std::optional<Fit> fit = source ? source.analysis->fit(kind) : std::nullopt;
    if (!fit) return;
    const DensityLaw law = lawFrom(*fit, *source.analysis, *source.recording, form);
    if (subject_ == Subject::recording) {
        fitter_.simulateUnder(law);
        return;
    }
    edit(tr("Apply law"), [&](Study& study) { study.scenario.setLaw(lawSettings(law)); });
    refresh();
}

void Document::setStudy(const Study& study) {
    const bool endsReplay =
        (study.scenario != study_.scenario || study.likeData != study_.likeData) && running_.dropReplay();
    // A result's key does not say where its files are, so that a study can move. But a recording knows its folder.
    for (const RecordingEntry& one : study.recordings) {
        const auto old = std::ranges::find(study_.recordings, one.label(), &RecordingEntry::label);
        if (old == study_.recordings.end() || old->sources() == one.sources()) continue;
        evaluation_.change().forget(recordingStage(one.label()));
        evaluation_.change().forget(readStage());
    }
    study_ = study;
    advance();
    if (endsReplay) running_.restart();
    Q_EMIT studyChanged();
}

void Document::redo(const Stage& stage) {
    evaluation_.change().redo(stage);
    evaluation_.retry(stage);
    evaluation_.want(stage);
}

StageOf<AnalysedRecording> Document::shownStage() const {
    if (subject_ == Subject::recording) return analysisStage();
    return study_.likeData ? simulationAnalysisStage() : analysisStageOf(liveTracks_);
}

Results Document::results() const {
    Results results{evaluator(), stagesOf(study_)};
    results.stages.front() = checksStage(shownStage());
    if (!study_.likeData) results.stages.insert(results.stages.begin() + 1, lawInputStage());
    return results;
}

AnalysedRecording Document::data() const {
    return orEmpty(evaluator().latest(analysisStage()));
}

AnalysedRecording Document::shown() const {
    return orEmpty(evaluator().latest(shownStage()));
}

AnalysedRecording Document::likeRun() const {
    const bool belongs =
        study_.likeData && evaluator().shareSource(simulationAnalysisStage(), analysisStage(), readStage());
    return belongs ? *evaluator().latest(simulationAnalysisStage()) : AnalysedRecording();
}

AnalysedRecording Document::peer() const {
    if (!likeRun()) return {};
    return subject_ == Subject::recording ? likeRun() : data();
}

std::shared_ptr<const Simulated> Document::simulated() const {
    if (study_.likeData) return evaluator().latest(simulationStage());
    return study_.scenario.usesLaw() ? evaluator().latest(lawInputStage()) : nullptr;
}

bool Document::dataIsStale() const {
    return !evaluator().isFresh(analysisStage());
}

bool Document::simulatedIsStale() const {
    return study_.likeData ? !evaluator().isFresh(simulationAnalysisStage())
                           : study_.scenario.usesLaw() && !evaluator().isFresh(lawInputStage());
}

bool Document::lawHasChanged() const {
    const DensityLaw law = readLaw(study_.scenario.given());
    const AnalysedRecording now = data();
    if (!now || !study_.scenario.usesLaw() || law.source != now.recording->title()) return false;
    const std::optional<Fit>& fit = now.analysis->fit(law.fit);
    if (dataIsStale() || !fit) return true;
    const Line line = lawFrom(*fit, *now.analysis, *now.recording, law.form).line();
    const auto differ = [](double a, double b) { return std::abs(a - b) > 1e-6 * std::abs(a); };
    return differ(line.intercept, law.line().intercept) || differ(line.slope, law.line().slope);
}

void Document::refresh() {
    checksums_.retry();
    evaluation_.retryAll();
    advance();
}

void Document::advance() {
    const Study current = checksums_.stamped(study_);
    evaluation_.change().setStudy(current);
    running_.followStudy();
    if (!checksums_.cover(study_)) {
        checksums_.verify(study_, jobs_, [this](const Warnings& warnings) {
            if (!warnings.empty()) Q_EMIT failed(QString::fromStdString(joined(warnings)));
            advance();
        });
    } else if (data() || !recordings_.isOpening()) {
        if (!uncachedFile_.empty()) evaluation_.change().setCache(cacheOf(current, std::exchange(uncachedFile_, {})));
        evaluation_.want(analysisStage());
        if (study_.likeData)
            evaluation_.want(simulationAnalysisStage());
        else
            evaluation_.cancel(simulationStage());
        if (!study_.likeData && study_.scenario.usesLaw())
            evaluation_.want(lawInputStage());
        else
            evaluation_.cancel(lawInputStage());
        for (const Stage& stage : stagesOf(study_))
            if (evaluator().isCached(stage) && !evaluator().isFresh(stage)) evaluation_.want(stage);
    }
    if (evaluator().isFresh(liveTracks_)) evaluation_.want(analysisStageOf(liveTracks_));
    // The step Law rests on the checks, so they do not wait for their page.
    if (evaluator().isFresh(analysisStage())) evaluation_.want(breakdownStage(analysisStage()));
    if (evaluator().isFresh(shownStage())) evaluation_.want(checksStage(shownStage()));
    Q_EMIT resultsChanged();
}

void Document::analyseSimulation() {
    subject_ = Subject::simulation;
    if (!study_.likeData) {
        liveTracks_ = liveStage(live_.snapshots(), running_.scenario());
        evaluation_.want(liveTracks_);
    }
    refresh();
    Q_EMIT simulationAnalysed();
}

void Document::goTo(std::size_t frame, std::uint32_t animal) {
    const AnalysedRecording recording = data();
    const Tracks& tracks = recording.tracks();
    Q_EMIT momentWanted(playingTimes(tracks)[frame]);
    select({tracks.animals[animal].id});
    if (const auto row = tracks.findRow(tracks.frames[frame], animal)) Q_EMIT placeWanted(tracks.position[*row]);
}

void Document::showRecording() {
    subject_ = Subject::recording;
    Q_EMIT resultsChanged();
}

} // namespace drover
