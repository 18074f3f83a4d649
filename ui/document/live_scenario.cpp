#include "ui/document/live_scenario.h"

#include "analysis/run/law_input.h"
#include "analysis/stages/simulation_stage.h"
#include "ui/document/document.h"

namespace drover {

bool LiveScenario::isLikeData() const {
    return document_.study().likeData && !replayTitle_;
}

void LiveScenario::restart() {
    document_.live().restart(scenario_);
    Q_EMIT document_.liveRestarted();
}

void LiveScenario::followStudy() {
    if (replayTitle_) return;
    const Evaluator& results = document_.evaluator();
    Scenario next = document_.study().scenario;
    // Until a new input has been found, the herd keeps the last one for the same law.
    const Simulated* found = results.latest(lawInputStage()).get();
    if (found != nullptr && next.usesLaw() && readLaw(found->scenario.given()).line() == readLaw(next.given()).line() &&
        !keepsInput(next) && (!next.read<LawUse>().input() || results.isFresh(lawInputStage())))
        next.write(found->scenario.read<LawUse>());
    if (next == scenario_) return;
    // A run that is set against kept ones has the same settings throughout.
    const bool restarts = scenario_.restartsFor(next) || !document_.keptRuns().all().empty();
    scenario_ = next;
    if (restarts)
        restart();
    else
        document_.live().retune(next);
}

void LiveScenario::replay(const Scenario& replayed, const QString& title) {
    scenario_ = replayed;
    replayTitle_ = title;
    restart();
    announce();
    Q_EMIT document_.scenarioOpened();
}

void LiveScenario::endReplay() {
    if (!dropReplay()) return;
    followStudy();
    announce();
    restart();
}

void LiveScenario::announce() {
    Q_EMIT document_.studyChanged();
    Q_EMIT document_.resultsChanged();
}

} // namespace drover
