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

#include <QGridLayout>

namespace drover {
namespace {

std::vector<std::string> withoutSection(std::vector<std::string> keys) {
    for (std::string& key : keys) key.erase(0, key.find('.') + 1);
    return keys;
}

} // namespace

CalibratePane::CalibratePane(Document& edited)
    : StagePane(edited),
      parameters_(
          new TickList("calibrate.parameters", tr("The model's numbers to fit. The law's input is fitted with them"))),
      measures_(new TickList("calibrate.measures", tr("The measures to match"))),
      heldOut_(new TickList("calibrate.hold_out", tr("Trials that take no part in the fit, and judge it"))),
      rivals_(new TickList("calibrate.rivals", tr("Other models to calibrate and rank with this one"))),
      start_(makeButton(tr("Calibrate"), tr("Fit the herd model to the recording. Stopping keeps the best so far"),
                        "calibrate")),
      use_(makeButton(tr("Use the result"), tr("Make the calibrated herd the scenario, beside the recording"),
                      "useCalibration")),
      sentences_(makeText("calibrateSentences")), gallery_(new Gallery("calibration")),
      values_(new TableView("fittedValues", tr("The fitted numbers"))) {
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(4);
    int column = 0;
    for (const auto& [title, list] : {std::pair{tr("Fit"), parameters_},
                                      {tr("To match"), measures_},
                                      {tr("Hold out"), heldOut_},
                                      {tr("Rank with"), rivals_}}) {
        grid->addWidget(makeHeading(title), 0, column);
        grid->addWidget(list, 1, column);
        grid->setColumnStretch(column, std::array{8, 8, 4, 6}[column]);
        ++column;
        connect(list, &TickList::edited, this, [this, changed = list] {
            const bool none = changed == parameters_ && changed->ticked().empty();
            document().set(changed->objectName().toStdString(), none ? "none" : joined(changed->ticked(), ","));
        });
    }
    auto* buttons = new QVBoxLayout;
    buttons->addWidget(start_);
    buttons->addWidget(use_);
    grid->addWidget(new ParameterForm(document(), ParameterForm::section("calibrate.")), 2, 0, 1, 2);
    grid->addLayout(buttons, 2, 2, 1, 2);
    grid->addWidget(gallery_, 3, 0, 1, 4);
    grid->addWidget(values_, 4, 0, 1, 4);
    grid->addWidget(sentences_, 5, 0, 1, 4);
    grid->setRowStretch(3, 1);
    values_->setMinimumHeight(200);

    connect(start_, &QPushButton::clicked, this, [this] {
        evaluation().isWorkingOn(calibrationStage()) ? document().jobs().interrupt(calibrationStage().name)
                                                     : document().calibrate();
    });
    connect(use_, &QPushButton::clicked, this, [this] {
        const Scenario result = document().evaluator().fresh(calibrationStage())->result.scenario;
        document().edit(tr("Use the calibration"), [&](Study& study) {
            study.scenario = result;
            study.keep(result);
            study.likeData = true;
        });
    });
}

void CalibratePane::showChoices() {
    const Study& study = document().study();
    const auto settings = readSettings<CalibrateSettings>(study.settings);
    std::vector<std::string> keys;
    for (const Parameter& parameter : fittableParameters(study.scenario)) keys.push_back(parameter.key);
    parameters_->showNames(
        withoutSection(keys),
        withoutSection(settings.parameters.empty()
                           ? usuallyFitted(study.scenario, settings.method == CalibrationMethod::best)
                           : namesIn(settings.parameters)));
    std::vector<std::string> measures = namesOf(measureEntries());
    measures.emplace_back("law");
    measures_->showNames(measures, namesIn(settings.measures));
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
    sentences_->clear();
    if (!calibration) {
        gallery_->showFigures({searchFigure(soFar)});
        values_->showTable(realValuesTable(soFar));
        return;
    }
    const Chapter chapter = chapterOf(calibrationStage());
    sentences_->setText(textOf(chapter));
    gallery_->showFigures(chapter.figures);
    values_->showTable(chapter.reportTables.front());
}

} // namespace drover
