#include "ui/document/findings.h"

#include <QDir>
#include <QStandardPaths>

namespace drover {

Findings::Findings(Document& document) : QObject(&document), document_(document) {
    connect(&document, &Document::resultsChanged, this, &Findings::changed);
    connect(&document.jobs(), &Jobs::changed, this, &Findings::changed);
}

Settings Findings::methodAnd(std::string_view prefix) const {
    Settings settings = document_.study().section("analysis.");
    settings.merge(document_.study().section(prefix));
    return settings;
}

Findings::CompareInputs Findings::compareInputs() const {
    const Study& study = document_.study();
    if (document_.dataIsStale() || (study.other.empty() && (!document_.likeRun() || document_.simulatedIsStale())))
        return {};
    return {document_.data().recording, study.other.empty() ? document_.likeRun().recording : nullptr, study.other,
            methodAnd("compare.")};
}

Findings::CalibrateInputs Findings::calibrateInputs() const {
    return {document_.dataIsStale() ? nullptr : document_.data().recording, document_.study().calibrationStart,
            methodAnd("calibrate.")};
}

std::shared_ptr<const LawChecks> Findings::checks() const {
    return checked_ == document_.shown() && !document_.shownIsStale() ? checks_ : nullptr;
}

std::shared_ptr<const Comparison> Findings::comparison() const {
    return compared_ == compareInputs() ? comparison_ : nullptr;
}

std::shared_ptr<const Calibration> Findings::calibration() const {
    return calibrated_ == calibrateInputs() ? calibration_ : nullptr;
}

std::shared_ptr<const SweepResults> Findings::sweep(const Sweep& sweep) const {
    const auto found =
        std::ranges::find_if(sweeps_, [&](const auto& results) { return results->plan.sweep() == sweep; });
    return found != sweeps_.end() ? *found : nullptr;
}

Results Findings::results() const {
    Results results{document_.shownIsStale() ? AnalysedRecording() : document_.shown(), checks(),
                    document_.simulatedIsStale() ? nullptr : document_.simulated(), comparison(), calibration()};
    for (const Sweep& one : document_.study().sweeps)
        if (auto swept = sweep(one)) results.sweeps.push_back(std::move(swept));
    return results;
}

void Findings::wantChecks(bool again) {
    if (document_.shownIsStale() || (checked_ == document_.shown() && (checks_ || !again))) return;
    checked_ = document_.shown();
    checks_.reset();
    document_.jobs().start(Jobs::Lane::checks, [this, subject = checked_](Progress& progress) {
        return [this, result = checksOf(subject, progress)] { checks_ = result; };
    });
}

void Findings::wantComparison(bool again) {
    const CompareInputs inputs = compareInputs();
    if (!inputs.first || (compared_ == inputs && (comparison_ || !again))) return;
    compared_ = inputs;
    comparison_.reset();
    document_.jobs().start(Jobs::Lane::compare, [this, inputs, study = document_.study()](Progress& progress) {
        const auto second =
            inputs.second ? inputs.second : std::make_shared<const Recording>(readOther(study, progress));
        return [this, result = std::make_shared<const Comparison>(
                          compare(inputs.first, second, inputs.settings, progress))] { comparison_ = result; };
    });
}

void Findings::calibrate() {
    if (document_.dataIsStale()) return;
    document_.edit(tr("Calibrate"), [](Study& study) {
        // Calibrating a result again repeats the calibration that made it.
        if (!study.calibrationStart || study.scenario.name != "calibrated " + study.calibrationStart->model().name)
            study.calibrationStart = study.scenario;
    });
    calibrated_ = calibrateInputs();
    calibration_.reset();
    history_.clear();
    document_.jobs().start(Jobs::Lane::calibrate, [this, inputs = calibrated_](Progress& progress) {
        const auto& [recording, scenario, settings] = inputs;
        const auto watch = [this](const std::vector<Generation>& history) {
            document_.jobs().post([this, history] {
                history_ = history;
                Q_EMIT changed();
            });
        };
        return [this, result = std::make_shared<const Calibration>(drover::calibrate(
                          *recording, *scenario, settings, progress, watch))] { calibration_ = result; };
    });
}

void Findings::keep(std::shared_ptr<const SweepResults> results) {
    std::erase_if(sweeps_, [&](const auto& old) { return old->plan.sweep().name == results->plan.sweep().name; });
    sweeps_.push_back(std::move(results));
    Q_EMIT changed();
}

void Findings::runSweep(const Sweep& sweep) {
    const std::filesystem::path kept =
        QDir(QStandardPaths::writableLocation(QStandardPaths::CacheLocation)).filesystemPath() / "sweeps";
    document_.jobs().start(Jobs::Lane::sweep, [this, sweep, kept](Progress& progress) {
        const SweepPlan plan(sweep);
        Journal journal(plan, kept / fingerprintOf(sweep));
        const auto watch = [this](const SweepResults& soFar) {
            document_.jobs().post([this, copy = std::make_shared<const SweepResults>(soFar)] { keep(copy); });
        };
        return [this, result = std::make_shared<const SweepResults>(
                          drover::runSweep(plan, journal, {}, progress, watch))] { keep(result); };
    });
}

void Findings::replay(const SweepPlan& plan, std::size_t run) {
    document_.jobs().start(Jobs::Lane::replay, [this, plan, run](Progress& progress) {
        return [this, scenario = plan.scenarioOfRun(plan.scenarioOfCell(run / plan.replicates(), progress), run)] {
            document_.showScenario(scenario, tr("Replay a run"));
        };
    });
}

} // namespace drover
