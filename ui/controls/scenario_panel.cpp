#include "ui/controls/scenario_panel.h"

#include "analysis/law/forms.h"
#include "analysis/law/sentences.h"
#include "analysis/run/beyond_seen.h"
#include "core/sim/scenario_file.h"
#include "core/world/goal.h"
#include "ui/controls/fold.h"
#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace drover {

ScenarioPanel::ScenarioPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document),
      scenarios_(makeList("scenario", tr("Start from a built-in scenario, or one that the study keeps"))),
      summary_(makeText()), like_(new QCheckBox(tr("Start like the recording"))), formula_(makeText("lawFormula")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    for (const BuiltInScenario& scenario : builtInScenarios()) {
        scenarios_->addItem(QString::fromStdString(scenario.name));
        scenarios_->setItemData(scenarios_->count() - 1, QString::fromStdString(scenario.summary), Qt::ToolTipRole);
    }
    scenarios_->setMaxVisibleItems(30);
    connect(scenarios_, &QComboBox::activated, this, [this](int index) {
        if (const auto builtIn = std::ssize(builtInScenarios()); index >= builtIn)
            document_.showScenario(Scenario(document_.study().kept[index - builtIn]), tr("Open scenario"));
        else
            document_.openScenario(builtInScenarios()[index].name);
    });
    like_->setObjectName("like");
    like_->setToolTip(tr("Simulate each clip of the recording from its first frame"));
    connect(like_, &QCheckBox::clicked, this,
            [this](bool on) { document_.edit(like_->text(), [on](Study& study) { study.likeData = on; }); });
    column->addWidget(choice_ = Fold::section(tr("Scenario"), {scenarios_, summary_}));
    column->addWidget(like_);

    dogs_ = addSection(
        tr("Dogs"),
        [this](const Parameter& parameter) {
            const Study& study = document_.study();
            if (parameter.key == "dogs.recorded") return study.likeData;
            const bool fromRecording =
                parameter.restarts || study.scenario.read<DogSettings>().recorded == RecordedDogs::replay;
            return parameter.key.starts_with("dogs.") && !(fromRecording && study.likeData);
        },
        true);
    // A run like the recording takes its animals from the recording.
    addSection(
        tr("Herd"),
        [this](const Parameter& parameter) {
            const bool fromRecording = parameter.key == "herd.count" || parameter.meaning == Meaning::startPlace;
            return parameter.key.starts_with("herd.") && !(fromRecording && document_.study().likeData);
        },
        true);
    goal_ = addSection(
        tr("Goal"),
        [this](const Parameter& parameter) {
            return parameter.key.starts_with("goal.") &&
                   document_.study().scenario.read<GoalSettings>().uses(parameter.key);
        },
        false);
    field_ = addSection(tr("Field"), ParameterForm::section("field."), false);
    addSection(tr("Density law"), ParameterForm::section("law."), false, formula_);
    run_ = addSection(tr("Run"), ParameterForm::section("run."), false);

    connect(&document, &Document::studyChanged, this, &ScenarioPanel::showStudy);
    showStudy();
}

QWidget* ScenarioPanel::addSection(const QString& title, const ParameterForm::Filter& filter, bool open,
                                   QWidget* lead) {
    auto* form = new ParameterForm(document_, filter);
    Fold* section = Fold::section(title, {lead != nullptr ? columnOf({lead, form}) : form}, open);
    layout()->addWidget(section);
    return section;
}

void ScenarioPanel::setHerding(bool herding) {
    herding_ = herding;
    showStudy();
}

void ScenarioPanel::showStudy() {
    const Study& study = document_.study();
    const QString name = QString::fromStdString(study.scenario.name);
    while (scenarios_->count() > std::ssize(builtInScenarios())) scenarios_->removeItem(scenarios_->count() - 1);
    for (const Scenario& kept : study.kept) scenarios_->addItem(QString::fromStdString(kept.name));
    scenarios_->setPlaceholderText(name);
    scenarios_->setCurrentIndex(scenarios_->findText(name));
    if (study.likeData)
        summary_->setText(tr("The animals and their start come from the recording."));
    else
        summary_->setText(scenarios_->currentData(Qt::ToolTipRole).toString());
    if (const Warnings beyond = beyondWhatWasSeen(study.scenario); !beyond.empty() && !study.likeData)
        summary_->setText(QString::fromStdString("⚠ " + joined(beyond)));
    summary_->setVisible(!summary_->text().isEmpty());
    like_->setChecked(study.likeData);

    choice_->setVisible(herding_);
    dogs_->setVisible(herding_ || study.likeData);
    goal_->setVisible(herding_ && !study.likeData);
    field_->setVisible(herding_ && (!study.likeData || study.scenario.fieldGiven));
    run_->setVisible(herding_ || study.likeData);

    const DensityLaw law = readLaw(study.scenario.given());
    if (!law.exists())
        formula_->setText(tr("None yet. Apply a fit, or type a line."));
    else
        formula_->setText(QString::fromStdString(formulaOf(law.curve()) +
                                                 (law.source ? ", from " + *law.source : ", typed by hand")));
}

} // namespace drover
