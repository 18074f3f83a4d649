#include "ui/document/herd_fitter.h"

#include "analysis/stages/fit_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "ui/document/document.h"

namespace drover {
namespace {

Scenario withoutItsLaw(Scenario scenario) {
    scenario.unset("law.");
    return scenario;
}

/// Fitting a result again repeats the fit that made it.
Scenario startOfFit(const Study& study) {
    const std::vector<Request> fits = study.requestsFor(Request::fit);
    const bool isResult =
        study.scenario.read<HerdSettings>().calibrated && std::ranges::any_of(study.kept, [&](const Scenario& one) {
            return withoutItsLaw(one) == withoutItsLaw(study.scenario);
        });
    return isResult && !fits.empty() ? fits.back().scenario : study.scenario;
}

/// A law of body axes needs animals that have them, and a herd that was fitted to another recording has another size.
bool mayShow(const Scenario& scenario, const DensityLaw& law) {
    if (law.measuredWith.value_or(Estimator()).orientation != Orientation::body) return true;
    const double densityRatio = readLaw(scenario.given()).medianDensity.value_or(0) / law.medianDensity.value_or(1);
    return scenario.traits().hasAxis &&
           (!scenario.read<HerdSettings>().calibrated ||
            (scenario.read<RunSettings>().lengthUnit == law.lengthUnit && std::abs(densityRatio - 1) < 0.05));
}

} // namespace

HerdFitter::HerdFitter(Document& document) : document_(document) {
    connect(&document.evaluation(), &Evaluation::advanced, this, &HerdFitter::follow);
    connect(&document.evaluation(), &Evaluation::finished, this, &HerdFitter::follow);
    connect(&document, &Document::studyReplaced, this, [this] {
        method_.reset();
        law_.reset();
    });
}

bool HerdFitter::isWorking() const {
    return document_.evaluation().isWorkingOn(latestFitStage(document_.study()));
}

bool HerdFitter::hasFinished(const std::string& method) const {
    const std::vector<Request> asked = document_.study().requestsFor(Request::fit, method);
    const auto herd = document_.evaluator().fresh(fitStage(method));
    return herd && !herd->fitted.interrupted && !asked.empty() &&
           withoutItsLaw(asked[0].scenario) == withoutItsLaw(startOfFit(document_.study()));
}

void HerdFitter::fit(const std::string& method, const std::optional<DensityLaw>& law) {
    if (document_.dataIsStale()) return;
    const bool finished = hasFinished(method);
    document_.edit(tr("Fit a herd"), [&](Study& study) {
        const Request request = finished ? study.requestsFor(Request::fit, method)[0]
                                         : Request::of(Request::fit, startOfFit(study), method);
        std::erase_if(study.requests,
                      [&](const Request& one) { return one.kind == request.kind && one.name == method; });
        study.ask(request); // which makes it the latest
    });
    method_ = method;
    law_ = law;
    shown_.reset();
    left_ = document_.study().scenario;
    finished ? follow() : document_.redo(fitStage(method));
}

void HerdFitter::simulateUnder(const DensityLaw& law) {
    if (isWorking() && method_) {
        law_ = law;
        return;
    }
    if (!mayShow(document_.study().scenario, law)) {
        fit({}, law);
        return;
    }
    document_.edit(tr("Apply law"), [&](Study& study) {
        const auto fitted = fitOnView(document_.evaluator());
        if (!fitted || readLaw(study.scenario.given()).line() != law.line()) study.scenario.setLaw(lawSettings(law));
        study.likeData = true;
    });
    method_.reset();
    law_ = law;
    left_ = document_.study().scenario;
    document_.refresh();
}

void HerdFitter::follow() {
    if (method_) {
        const auto herd = document_.evaluation().soFar(fitStage(*method_));
        const bool isFinal = herd && herd == document_.evaluator().fresh(fitStage(*method_));
        if (isFinal) method_.reset();
        if (herd && (std::exchange(shown_, herd) != herd)) show(herd->fitted.scenario, isFinal);
        if (isFinal) law_.reset();
        return;
    }
    // The study's own herd was tried first. If it cannot follow the law, one is fitted.
    const auto simulated = law_ ? document_.evaluator().fresh(simulationStage()) : nullptr;
    if (!simulated) return;
    const DensityLaw law = *std::exchange(law_, {});
    if (document_.study().scenario != left_ || left_.read<HerdSettings>().calibrated ||
        left_.read<LawUse>().mode != LawMode::matched || !simulated->feedback || !simulated->feedback->misses())
        return;
    fit({}, law);
}

void HerdFitter::show(Scenario scenario, bool isFinal) {
    const Scenario fitted = scenario;
    if (law_ && readLaw(scenario.given()).line() != law_->line()) scenario.setLaw(lawSettings(*law_));
    const bool untouched = document_.study().scenario == left_;
    document_.edit(
        tr("Show the fitted herd"),
        [&](Study& study) {
            if (isFinal) study.keep(fitted);
            if (!untouched) return;
            if (!study.scenario.read<HerdSettings>().calibrated) study.keepUnlessIn(scenario);
            study.scenario = scenario;
            study.likeData = true;
        },
        "fitted herd");
    if (untouched) left_ = scenario;
}

} // namespace drover
