#include "ui/panes/fit_pane.h"

#include "analysis/calibrate/free_parameters.h"
#include "analysis/fit/fit_herd.h"
#include "analysis/fit/fit_method.h"
#include "analysis/stages/fit_stage.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/herds/herd_registry.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QComboBox>
#include <QPushButton>

namespace drover {
namespace {

std::vector<std::string> withoutSection(std::vector<std::string> keys) {
    for (std::string& key : keys) key.erase(0, key.find('.') + 1);
    return keys;
}

} // namespace

FitPane::FitPane(Document& edited)
    : StagePane(edited, "fitSentences"), method_(makeList("fitMethod", tr("How the herd is fitted"))),
      heldOut_(new TickList("fit.hold_out", tr("Trials that take no part in the fit, and judge it. With none ticked, "
                                               "each part of the recording is held out in turn"))),
      parameters_(
          new TickList("calibrate.parameters", tr("The model's numbers to fit. The law's input is fitted with them"))),
      measures_(new TickList("calibrate.measures", tr("The measures to match"))),
      rivals_(new TickList("calibrate.rivals",
                           tr("Other models to calibrate and rank with this one, if that method is chosen"))),
      start_(makeButton({}, tr("Fit a herd to the recording, and run it beside that. Stopping keeps the best so far"),
                        "fit")),
      topic_(new QComboBox), gallery_(new Gallery("fitted")),
      values_(new TableView("fittedValues", tr("What was fitted"))) {
    method_->addItem(tr("Try all that suit, and keep the best"), QString());
    for (const FitMethod& one : fitMethods())
        method_->addItem(QString::fromStdString(one.summary), QString::fromStdString(one.name));
    describe(*topic_, "fitTopic", tr("What to show of the fitted herd"));
    topic_->addItems({tr("Against the real herd"), tr("What was fitted")});
    add(rowOf({start_}));
    add(topic_);
    add(gallery_, 1);
    add(values_);
    values_->setMinimumHeight(260);
    addControls(tr("Method"), {method_});
    addControls(tr("Trials to hold out"), {heldOut_});
    addControls(tr("Learning rules"),
                {new ParameterForm(edited, ParameterForm::section("learn.")),
                 new ParameterForm(edited, ParameterForm::section("fit."))},
                false);
    addControls(tr("Numbers to calibrate"), {withSearch(parameters_)}, false);
    addControls(tr("Measures to match"), {measures_}, false);
    addControls(tr("Other models to try"), {rivals_}, false);
    addControls(tr("Effort"), {new ParameterForm(edited, ParameterForm::section("calibrate."))}, false);

    for (TickList* list : {parameters_, measures_, rivals_})
        connect(list, &TickList::edited, this, [this, list] {
            const bool none = list == parameters_ && list->ticked().empty();
            document().set(list->objectName().toStdString(), none ? "none" : joined(list->ticked(), ","));
        });
    connect(heldOut_, &TickList::edited, this, [this] {
        document().set(holdOutKeyOf(method(), document().study().settings), joined(heldOut_->ticked(), ","));
    });
    for (const QComboBox* list : {method_, topic_})
        connect(list, &QComboBox::activated, this, [this] { refresh(false); });
    connect(start_, &QPushButton::clicked, this, &FitPane::press);
}

std::string FitPane::method() const {
    return method_->currentData().toString().toStdString();
}

void FitPane::press() {
    if (document().fitter().isWorking())
        document().jobs().interrupt(latestFitStage(document().study()).name);
    else
        document().fitter().fit(method());
}

void FitPane::showChoices() {
    const Study& study = document().study();
    const auto settings = readSettings<CalibrateSettings>(study.settings);
    std::vector<std::string> keys;
    const Catalog fittable = fittableParameters(study.scenario);
    keys.reserve(fittable.size());
    for (const Parameter& parameter : fittable) keys.push_back(parameter.key);
    parameters_->showNames(
        withoutSection(keys),
        withoutSection(settings.parameters.empty() ? usuallyFitted(study.scenario) : namesIn(settings.parameters)),
        [&](const std::string& name) { return labelOf(fittable, "herd." + name); });
    std::vector<std::string> measures = namesOf(measureEntries());
    measures.emplace_back("law");
    measures_->showNames(measures, namesIn(settings.measures), [](const std::string& name) { return inWords(name); });
    const auto heldOut = study.settings.find(holdOutKeyOf(method(), study.settings));
    heldOut_->showNames(document().data() ? document().data().tracks().trials : std::vector<std::string>(),
                        namesIn(heldOut != study.settings.end() ? std::get<std::string>(heldOut->second) : ""));
    std::vector<std::string> models = namesOf(herdModels());
    std::erase(models, study.scenario.model().name);
    rivals_->showNames(models, namesIn(settings.rivals));
}

void FitPane::refresh(bool /*shown*/) {
    const std::vector<Request> fits = document().study().requestsFor(Request::fit);
    if (!fits.empty() && std::exchange(asked_, fits.back().name) != fits.back().name)
        method_->setCurrentIndex(method_->findData(QString::fromStdString(asked_)));
    showChoices();

    const bool asked = !document().study().requestsFor(Request::fit, method()).empty();
    const auto herd = asked ? document().evaluator().fresh(fitStage(method())) : nullptr;
    const bool busy = document().fitter().isWorking();
    const bool isAway = document().fitter().hasFinished(method());
    const bool isOnView = isAway && fitOnView(document().evaluator()) == herd && document().study().likeData;
    start_->setText(isAway ? tr("Show it beside the real herd") : tr("Fit a herd"));
    if (busy) start_->setText(tr("Stop, and keep the best"));
    enable(*start_, busy || !document().dataIsStale());
    start_->parentWidget()->setVisible(busy || !isOnView);

    const std::tuple now{herd, topic_->currentIndex(), busy};
    if (std::exchange(drawn_, now) == now && herd) return;
    topic_->setVisible(herd && !busy);
    values_->setVisible(false);
    if (herd && !busy) {
        showHerd(chapterOf(fitStage(method())));
        return;
    }
    gallery_->showFigures({});
    if (busy)
        answer().say("Fitting a herd… A first one appears beside the recording in some seconds, and the verdict in a "
                     "minute or a few.");
    else if (asked)
        answer().say("There is no verdict for the recording and the settings as they are now. Fit a herd again.");
    else
        answer().say(
            "Drover can fit a simulated herd to the recording, and test whether the two can be told apart. It "
            "tries the methods that suit the data, judges each on parts that it has not seen, and keeps the best.");
}

void FitPane::showHerd(const Chapter& chapter) {
    answer().say(chapter);
    std::vector<Figure> figures;
    for (std::size_t f = 0; f < chapter.figures.size(); ++f)
        if ((f < chapter.leadingFigures) == (topic_->currentIndex() == 0))
            figures.emplace_back(chapter.figures[f]).name.insert(0, chapter.figurePrefix);
    gallery_->showFigures(figures);
    values_->setVisible(topic_->currentIndex() == 1 && !chapter.reportTables.empty());
    if (!chapter.reportTables.empty()) values_->showTable(chapter.reportTables.back());
}

} // namespace drover
