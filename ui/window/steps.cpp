#include "ui/window/steps.h"

#include "analysis/law/sentences.h"
#include "analysis/optimise/candidates.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/fit_stage.h"
#include "analysis/stages/optimise_stage.h"

namespace drover {
namespace {

using Mark = StepState::Mark;

StepState waiting(Document& document) {
    return {Mark::toDo, document.jobs().current() != nullptr ? QObject::tr("Working…") : QObject::tr("Out of date")};
}

StepState stateOfData(Document& document) {
    const std::vector<RecordingEntry>& all = document.study().recordings;
    std::size_t ready = 0;
    for (const RecordingEntry& one : all) {
        const RecordingState state = document.recordings().stateOf(one);
        if (!state.failure.isEmpty())
            return {Mark::needsCare, QObject::tr("%1 failed").arg(QString::fromStdString(one.label()))};
        ready += state.recording ? 1 : 0;
    }
    if (all.size() > 1 && ready < all.size())
        return {Mark::toDo, QObject::tr("%1 of %2 ready").arg(ready).arg(all.size())};
    if (document.dataIsStale()) return waiting(document);
    if (document.study().hasOnlyTheSample()) return {Mark::toDo, QObject::tr("A simulated sample")};
    const AnalysedRecording data = document.data();
    return {data.recording->warnings.empty() ? Mark::done : Mark::needsCare,
            QString::fromStdString(data.recording->title())};
}

StepState stateOfLaw(Document& document) {
    if (document.shownIsStale()) return waiting(document);
    const AnalysedRecording subject = document.shown();
    const std::optional<Fit>& law = subject.analysis->law;
    if (subject.recording->doubt() != nullptr) return {Mark::needsCare, QObject::tr("The animals are in doubt")};
    if (!law) return {Mark::needsCare, QObject::tr("No fit")};
    if (document.study().hasOnlyTheSample() && document.subject() == Subject::recording)
        return {Mark::toDo, QObject::tr("Of the sample only")};
    if (!document.evaluator().isFresh(checksStage(document.shownStage())))
        return {Mark::toDo,
                document.jobs().current() != nullptr ? QObject::tr("Checking…") : QObject::tr("Not checked")};
    if (const auto checks = document.evaluator().fresh(checksStage(document.shownStage()));
        checks && !checks->disagreements(*subject.analysis).empty())
        return {Mark::needsCare, QObject::tr("%1; see Checks").arg(QString::fromStdString(verdictTitle(*law)))};
    return {law->verdict && !law->provisional() ? Mark::done : Mark::needsCare,
            QString::fromStdString(verdictTitle(*law))};
}

StepState stateOfModel(Document& document) {
    if (document.fitter().isWorking()) return waiting(document);
    if (document.study().requestsFor(Request::fit).empty()) return {Mark::toDo, QObject::tr("Not fitted yet")};
    const auto herd = document.evaluator().fresh(latestFitStage(document.study()));
    if (!herd) return waiting(document);
    if (!herd->realism) return {Mark::needsCare, QObject::tr("Fitted, but not judged")};
    if (herd->realism->tellsApart()) return {Mark::needsCare, QObject::tr("Told from the real herd")};
    if (herd->realism->law.differs()) return {Mark::needsCare, QObject::tr("Its law differs")};
    if (herd->realism->bouts.differs()) return {Mark::needsCare, QObject::tr("Its bouts differ")};
    if (herd->realism->seemsUnlike()) return {Mark::needsCare, QObject::tr("Seems unlike the real herd")};
    return herd->realism->movesAlike() ? StepState{Mark::done, QObject::tr("Not told from the real herd")}
                                       : StepState{Mark::needsCare, QObject::tr("Too little data to judge")};
}

StepState stateOfHerding(Document& document) {
    if (document.evaluation().isWorkingOn(optimiseStage())) return waiting(document);
    if (const auto found = document.evaluator().fresh(optimiseStage())) {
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
