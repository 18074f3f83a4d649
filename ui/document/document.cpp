#include "ui/document/document.h"

#include "analysis/run/law_input.h"
#include "analysis/study/study_file.h"
#include "core/base/text.h"
#include "core/sim/scenario_checks.h"
#include "core/sim/scenario_file.h"

namespace drover {
namespace {

using Lane = Jobs::Lane;

bool sameTracks(const Study& a, const Study& b) {
    return a.data == b.data && a.section("import.") == b.section("import.") &&
           a.section("clean.") == b.section("clean.") && a.section("video.") == b.section("video.");
}

bool sameMethod(const Study& a, const Study& b) {
    return a.section("analysis.") == b.section("analysis.");
}

bool sameData(const Study& a, const Study& b) {
    return sameTracks(a, b) && sameMethod(a, b);
}

bool sameSimulation(const Study& a, const Study& b) {
    return a.scenario == b.scenario && a.likeData == b.likeData && (!a.likeData || sameTracks(a, b)) &&
           readSettings<Estimator>(a.settings) == readSettings<Estimator>(b.settings);
}

AnalysedRecording readAndAnalyse(const Study& study, Progress& progress) {
    return analyseRecording(std::make_shared<const Recording>(readData(study, progress)), study.settings, progress);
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

Document::Document(Study study, QObject* parent)
    : QObject(parent), study_(std::move(study)), liveScenario_(study_.scenario) {
    connect(&jobs_, &Jobs::failed, this, &Document::failed);
    live_.restart(liveScenario_);
    const std::vector<std::filesystem::path> files = std::exchange(study_.data, {});
    if (!files.empty()) openData(files);
    refresh();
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

void Document::set(const std::string& key, const Value& value) {
    const auto change = [&](Study& study) {
        study.assign({{key, value, {}}});
        // A field that is tried out in the window does not confine a run like the recording; one from a file does.
        study.scenario.fieldGiven = study_.scenario.fieldGiven;
        if (key != "law.intercept" && key != "law.slope") return;
        for (const char* measured : {"law.slope_interval", "law.verdict", "law.provisional", "law.source"})
            study.unset(measured);
    };
    edit(tr("Set %1").arg(QString::fromStdString(key)), change, key);
}

void Document::unset(const std::string& key) {
    edit(tr("Clear %1").arg(QString::fromStdString(key)), [&](Study& study) { study.unset(key); });
}

void Document::openData(const std::vector<std::filesystem::path>& files, const std::optional<Settings>& reading) {
    // A frame rate, a recipe or a cell size belongs to the recording that it was given for.
    const auto take = [files, reading, replaces = data() && (!reading || files != study_.data)](Study& study) {
        study.data = files;
        study.likeData = false;
        if (replaces) study.forgetDataSettings();
        if (!reading) return;
        std::erase_if(study.settings, [](const auto& setting) { return setting.first.starts_with("import."); });
        for (const auto& [key, value] : *reading) study.settings.insert_or_assign(key, value);
    };
    Study wanted = study_;
    take(wanted);
    jobs_.start(Lane::open, [this, wanted, take](Progress& progress) -> std::function<void()> {
        try {
            return [this, wanted, take, result = readAndAnalyse(wanted, progress)] {
                jobs_.cancel(Lane::data);
                data_ = {result, wanted};
                subject_ = Subject::recording;
                checksums_.clear();
                verified_.clear();
                edit(tr("Open data"), take);
                verifyNewSources();
                Q_EMIT resultsChanged();
                Q_EMIT dataOpened();
                if (!wanted.footage().empty()) Q_EMIT footageOpened();
            };
        } catch (const NeedsSettings&) {
            return [this, wanted, take, message = currentErrorMessage()] {
                const bool tracks = wanted.data.size() == 1 && wanted.footage() == wanted.data[0];
                if (tracks) edit(tr("Open footage"), take); // the Video pane is where its animals can be pointed out
                Q_EMIT failed(message);
                Q_EMIT tracks ? footageOpened() : importNeedsSettings(wanted.data, wanted.section("import."));
            };
        }
    });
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
        study.scenario = scenario;
        study.likeData = false;
    });
    if (!opened) return;
    restartLive();
    Q_EMIT scenarioOpened();
}

void Document::replaceStudy(const Study& study) {
    jobs_.cancelAll();
    undo_.clear();
    subject_ = Subject::recording;
    simulated_ = {};
    simulation_ = {};
    if (!study.data.empty()) data_.from.data = {"?"}; // the same files may now hold other data
    checksums_ = study.checksums;
    verified_.clear();
    setStudy(study);
    restartLive();
    Q_EMIT scenarioOpened();
}

Study Document::studyToSave() const {
    Study study = study_;
    study.checksums = checksums_;
    return study;
}

void Document::verifyNewSources() {
    if (std::exchange(verified_, study_.sources()) == study_.sources() || verified_.empty()) return;
    jobs_.start(Lane::verify, [this, unverified = studyToSave()](Progress& progress) {
        Study study = unverified;
        const Warnings warnings = verifySources(study, progress);
        return [this, warnings, now = study.checksums] {
            checksums_ = now;
            if (!warnings.empty()) Q_EMIT failed(QString::fromStdString(joined(warnings, " ")));
        };
    });
}

void Document::openLaw(const std::filesystem::path& file) {
    edit(tr("Open law"), [&](Study& study) { study.scenario.setLaw(readLawFile(file)); });
}

void Document::applyFit(LawFit kind) {
    const AnalysedRecording source = shown();
    const std::optional<Fit> fit = source ? source.analysis->fit(kind) : std::nullopt;
    if (!fit) return;
    edit(tr("Apply law"), [&](Study& study) {
        study.scenario.setLaw(lawSettings(lawFrom(*fit, *source.analysis, *source.recording)));
        study.likeData = study.likeData || subject_ == Subject::recording;
    });
    refresh();
}

void Document::setStudy(const Study& study) {
    study_ = study;
    updateLive();
    refresh();
    Q_EMIT studyChanged();
}

void Document::restartLive() {
    live_.restart(liveScenario_);
    Q_EMIT liveRestarted();
}

void Document::updateLive() {
    Scenario next = study_.scenario;
    // Until a new input has been found, the herd keeps the last one for the same law.
    const Simulated* found = simulated_.from.likeData ? nullptr : simulated().get();
    if (found != nullptr && next.usesLaw() && readLaw(found->scenario.given()).line() == readLaw(next.given()).line() &&
        !keepsInput(next) && (!next.read<LawUse>().input() || !simulatedIsStale()))
        next.write(found->scenario.read<LawUse>());
    if (next == liveScenario_) return;
    const bool restarts = liveScenario_.restartsFor(next);
    liveScenario_ = next;
    if (restarts)
        restartLive();
    else
        live_.retune(next);
}

bool Document::dataIsStale() const {
    return !data() || !sameData(data_.from, study_);
}

bool Document::simulatedIsStale() const {
    return (study_.likeData || study_.scenario.usesLaw()) && (!simulated() || !sameSimulation(simulated_.from, study_));
}

bool Document::shownIsStale() const {
    if (subject_ == Subject::recording) return dataIsStale();
    return !shown() || !sameMethod(simulation_.from, study_) || !sameSimulation(simulation_.from, study_);
}

AnalysedRecording Document::likeRun() const {
    const bool belongs = study_.likeData && simulation_.from.likeData && sameTracks(simulation_.from, data_.from);
    return belongs ? simulation_.value : AnalysedRecording();
}

AnalysedRecording Document::peer() const {
    if (!likeRun()) return {};
    return subject_ == Subject::recording ? likeRun() : data();
}

bool Document::isUnderWay(Lane lane, bool (*same)(const Study&, const Study&)) {
    if (jobs_.busy(lane) && same(requested_[lane], study_)) return true;
    requested_[lane] = study_;
    return false;
}

void Document::refresh() {
    verifyNewSources();
    refreshData();
    refreshSimulated();
    refreshSimulationAnalysis();
    Q_EMIT resultsChanged();
}

void Document::refreshData() {
    if (!dataIsStale()) jobs_.cancel(Lane::data);
    if (!dataIsStale() || (!data() && jobs_.busy(Lane::open)) || isUnderWay(Lane::data, sameData)) return;
    const auto kept = data() && sameTracks(data_.from, study_) ? data().recording : nullptr;
    jobs_.start(Lane::data, [this, study = study_, kept](Progress& progress) {
        return [this, study,
                result = kept ? analyseRecording(kept, study.settings, progress) : readAndAnalyse(study, progress)] {
            data_ = {result, study};
            refresh();
        };
    });
}

void Document::refreshSimulated() {
    if (!study_.likeData && !study_.scenario.usesLaw()) simulated_ = {};
    const bool waitsForData = study_.likeData && (!data() || !sameTracks(data_.from, study_));
    if (!simulatedIsStale() || waitsForData) jobs_.cancel(Lane::law);
    if (!simulatedIsStale() || waitsForData || isUnderWay(Lane::law, sameSimulation)) return;
    jobs_.start(Lane::law, [this, study = study_, real = data().recording](Progress& progress) {
        const auto result = std::make_shared<const Simulated>(study.likeData ? simulate(study, &real->tracks, progress)
                                                                             : prepareLaw(study, progress));
        const AnalysedRecording like = study.likeData
                                           ? analyseRecording({result, &result->recording}, study.settings, progress)
                                           : AnalysedRecording();
        return [this, study, result, like] {
            simulated_ = {result, study};
            if (like) {
                jobs_.cancel(Lane::simulationAnalysis);
                simulation_ = {like, study};
            }
            updateLive();
            refresh();
        };
    });
}

void Document::refreshSimulationAnalysis() {
    if (!simulation_.value || sameMethod(simulation_.from, study_) || isUnderWay(Lane::simulationAnalysis, sameMethod))
        return;
    Study from = simulation_.from;
    std::erase_if(from.settings, [](const auto& setting) { return setting.first.starts_with("analysis."); });
    from.settings.merge(study_.section("analysis."));
    startSimulationAnalysis(from, [kept = simulation_.value.recording](Progress&) { return kept; });
}

void Document::startSimulationAnalysis(const Study& study, const RecordingSource& source) {
    jobs_.start(Lane::simulationAnalysis, [this, study, source](Progress& progress) {
        return [this, study, result = analyseRecording(source(progress), study.settingsForSimulation(), progress)] {
            simulation_ = {result, study};
            refresh();
        };
    });
}

void Document::analyseSimulation() {
    subject_ = Subject::simulation;
    if (!study_.likeData) {
        requested_[Lane::simulationAnalysis] = study_;
        simulation_.from.scenario.name.clear(); // the analysis of an earlier stretch is stale from now on
        startSimulationAnalysis(study_, [snapshots = live_.snapshots(), scenario = liveScenario_](Progress& progress) {
            return std::make_shared<const Recording>(Recording{.tracks = tracksOf(snapshots, scenario, progress),
                                                               .name = scenario.name,
                                                               .format = "simulation",
                                                               .timeSource = "the simulation"});
        });
    }
    refresh();
}

void Document::showRecording() {
    subject_ = Subject::recording;
    Q_EMIT resultsChanged();
}

} // namespace drover
