#include "ui/window/steps.h"

#include "analysis/law/sentences.h"
#include "analysis/optimise/candidates.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/calibration_stage.h"
#include "analysis/stages/learn_stage.h"
#include "analysis/stages/optimise_stage.h"

namespace drover {
namespace {

using Mark = StepState::Mark;

StepState waiting(Document& document) {
    return {Mark::toDo, document.jobs().current() != nullptr ? QObject::tr("Working…") : QObject::tr("Out of date")};
}

StepState stateOfData(Document& document) {
    if (document.dataIsStale()) return waiting(document);
    if (document.study().data.empty()) return {Mark::toDo, QObject::tr("A simulated sample")};
    const AnalysedRecording data = document.data();
    return {data.recording->warnings.empty() ? Mark::done : Mark::needsCare,
            QString::fromStdString(data.recording->title())};
}

StepState stateOfLaw(Document& document) {
    if (document.shownIsStale()) return waiting(document);
    const AnalysedRecording subject = document.shown();
    const std::optional<Fit>& law = subject.analysis->law;
    if (!law) return {Mark::needsCare, QObject::tr("No fit")};
    if (document.study().data.empty() && document.subject() == Subject::recording)
        return {Mark::toDo, QObject::tr("Of the sample only")};
    if (const auto checks = document.evaluator().fresh(checksStage(document.shownStage()));
        checks && !checks->disagreements(*subject.analysis).empty())
        return {Mark::needsCare, QObject::tr("%1; see Checks").arg(QString::fromStdString(verdictTitle(*law)))};
    return {law->verdict && !law->provisional() ? Mark::done : Mark::needsCare,
            QString::fromStdString(verdictTitle(*law))};
}

StepState stateOfModel(Document& document) {
    if (document.evaluation().isWorkingOn(learnStage()) || document.evaluation().isWorkingOn(calibrationStage()))
        return waiting(document);
    const bool learned = document.study().learns && document.evaluator().isFresh(learnStage());
    const bool calibrated = document.study().calibrationStart && document.evaluator().isFresh(calibrationStage());
    if (learned) return {Mark::done, calibrated ? QObject::tr("Learned and calibrated") : QObject::tr("Rules learned")};
    return calibrated ? StepState{Mark::done, QObject::tr("Calibrated")}
                      : StepState{Mark::toDo, QObject::tr("Not fitted yet")};
}

StepState stateOfHerding(Document& document) {
    if (document.evaluation().isWorkingOn(optimiseStage())) return waiting(document);
    if (const auto found = document.study().optimisationStart ? document.evaluator().fresh(optimiseStage()) : nullptr) {
        if (!differOnlyInDogs(found->best, document.study().scenario))
            return {Mark::toDo, QObject::tr("Searched in another field")};
        return {found->warnings.empty() ? Mark::done : Mark::needsCare, QString::fromStdString(teamOf(found->best))};
    }
    return {Mark::toDo, QObject::tr("No search for dogs yet")};
}

} // namespace

QString titleOf(WorkStep step) {
    return std::array{QObject::tr("Data"), QObject::tr("Law"), QObject::tr("Model"),
                      QObject::tr("Herding")}[static_cast<std::size_t>(step)];
}

StepState stateOf(WorkStep step, Document& document) {
    return std::array{stateOfData, stateOfLaw, stateOfModel, stateOfHerding}[static_cast<std::size_t>(step)](document);
}

} // namespace drover
