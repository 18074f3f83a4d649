#include "ui/panes/calibrate_pane.h"

#include "analysis/calibrate/free_parameters.h"
#include "analysis/figures/calibration_figures.h"
#include "analysis/stages/calibration_stage.h"
#include "analysis/study/facts.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/herds/herd_registry.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

namespace drover {
namespace {

std::vector<std::string> withoutSection(std::vector<std::string> keys) {
    for (std::string& key : keys) key.erase(0, key.find('.') + 1);
    return keys;
}

} // namespace

CalibratePane::CalibratePane(Document& edited)
    : StagePane(edited, "calibrateSentences"),
      parameters_(
          new TickList("calibrate.parameters", tr("The model's numbers to fit. The law's input is fitted with them"))),
      measures_(new TickList("calibrate.measures", tr("The measures to match"))),
      heldOut_(new TickList("calibrate.hold_out", tr("Trials that take no part in the fit, and judge it"))),
      rivals_(new TickList("calibrate.rivals", tr("Other models to calibrate and rank with this one"))),
      start_(makeButton(tr("Calibrate"), tr("Fit the herd model to the recording. Stopping keeps the best so far"),
                        "calibrate")),
      use_(makeButton(tr("Show it beside the real herd"),
                      tr("Make the calibrated herd the scenario, beside the recording"), "useCalibration")),
      gallery_(new Gallery("calibration")), values_(new TableView("fittedValues", tr("The fitted numbers"))) {
    add(rowOf({start_, use_}));
    add(gallery_, 1);
    add(values_);
    values_->setMinimumHeight(260);
    addControls(tr("Trials to hold out"), {heldOut_});
    addControls(tr("Numbers to fit"), {withSearch(parameters_)}, false);
    addControls(tr("Measures to match"), {measures_}, false);
    addControls(tr("Other models to try"), {rivals_}, false);
    addControls(tr("Effort and method"), {new ParameterForm(edited, ParameterForm::section("calibrate."))}, false);
    for (TickList* list : {parameters_, measures_, heldOut_, rivals_})
        connect(list, &TickList::edited, this, [this, list] {
            const bool none = list == parameters_ && list->ticked().empty();
            document().set(list->objectName().toStdString(), none ? "none" : joined(list->ticked(), ","));
        });
    connect(start_, &QPushButton::clicked, this, [this] {
        evaluation().isWorkingOn(calibrationStage()) ? document().jobs().interrupt(calibrationStage().name)
                                                     : document().calibrate();
    });
    connect(use_, &QPushButton::clicked, this, [this] {
        document().useFitted(document().evaluator().fresh(calibrationStage())->result.scenario,
                             tr("Use the calibration"));
    });
}

void CalibratePane::showChoices() {
    const Study& study = document().study();
    const auto settings = readSettings<CalibrateSettings>(study.settings);
    std::vector<std::string> keys;
    const Catalog fittable = fittableParameters(study.scenario);
    keys.reserve(fittable.size());
    for (const Parameter& parameter : fittable) keys.push_back(parameter.key);
    parameters_->showNames(
        withoutSection(keys),
        withoutSection(settings.parameters.empty()
                           ? usuallyFitted(study.scenario, settings.method == CalibrationMethod::best)
                           : namesIn(settings.parameters)),
        [&](const std::string& name) { return labelOf(fittable, "herd." + name); });
    std::vector<std::string> measures = namesOf(measureEntries());
    measures.emplace_back("law");
    measures_->showNames(measures, namesIn(settings.measures), inWords);
    heldOut_->showNames(document().data() ? document().data().tracks().trials : std::vector<std::string>(),
                        namesIn(settings.holdOut));
    std::vector<std::string> models = namesOf(herdModels());
    std::erase(models, study.scenario.model().name);
    rivals_->showNames(models, namesIn(settings.rivals));
}

void CalibratePane::refresh(bool /*shown*/) {
    showChoices();
    const auto calibration = document().evaluator().fresh(calibrationStage());
    const bool busy = evaluation().isWorkingOn(calibrationStage());
    const auto growing = evaluation().soFar(calibrationStage());
    const ModelFit soFar = growing && busy ? growing->fit : ModelFit();
    start_->setText(busy ? tr("Stop, and keep the best") : tr("Calibrate"));
    enable(*start_, busy || !document().dataIsStale());
    enable(*use_, calibration != nullptr);
    const std::pair now{calibration, busy ? soFar.history.size() + soFar.rounds.size() + 1 : 0};
    if (std::exchange(drawn_, now) == now) return;
    values_->setVisible(calibration != nullptr || !soFar.values.empty());
    if (!calibration) {
        answer().say(busy ? "Calibrating… The values so far are below."
                          : "Drover can fit the numbers of a herd model to the recording, each with an interval. That "
                            "takes a few minutes. "
                            "Hold out some trials, and the fit is judged on those.");
        gallery_->showFigures(soFar.history.empty() ? std::vector<Figure>() : std::vector{searchFigure(soFar)});
        values_->showTable(realValuesTable(soFar));
        return;
    }
    const Chapter chapter = chapterOf(calibrationStage());
    answer().say(chapter);
    gallery_->showFigures(chapter.figures);
    values_->showTable(chapter.reportTables.front());
}

} // namespace drover
