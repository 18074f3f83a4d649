#include "ui/panes/sweep_editor.h"

#include "analysis/sweep/sweep_file.h"
#include "core/base/text.h"
#include "core/sim/plausible_herds.h"
#include "ui/controls/widgets.h"

#include <QFormLayout>
#include <QGridLayout>

namespace drover {
namespace {

/// Some values to start from: every choice, or half to twice the present value.
SweepAxis suggestedAxis(const Scenario& scenario, const std::string& key) {
    const Parameter parameter = sweptParameter(scenario, key);
    if (key == "dogs.strategy") {
        const auto dogs = scenario.read<DogSettings>();
        // An arc of one dog is the straight dog.
        std::vector<std::string> names{"straight", "side-to-side", "collect-drive",
                                       dogs.count > 1 ? "arc" : "farthest"};
        const StrategyEntry& own = scenario.strategy();
        if (std::ranges::count(names, own.name) == 0 && !own.playedByHand && !own.followsRecording)
            names.push_back(own.name);
        return typedAxis(scenario, key, joined(names));
    }
    if (parameter.kind == Kind::flag) return listedAxis(parameter, {false, true});
    if (!parameter.choices.empty()) return listedAxis(parameter, {parameter.choices.begin(), parameter.choices.end()});
    const Settings values = scenario.complete();
    const double now = values.contains(key) ? std::get<double>(checked({}, values.at(key))) : 0;
    const Range range = now > 1 ? Range{std::floor(now / 2) + 0.0, std::ceil(2 * now)}
                                : Range{now, now + (parameter.kind == Kind::integer ? 3 : 1)};
    return rangedAxis(parameter, {parameter.range.clamp(range.low), parameter.range.clamp(range.high)}, 4, false);
}

} // namespace

SweepEditor::SweepEditor(Document& document)
    : document_(document), sweeps_(makeList("sweeps", tr("The study's sweeps"))),
      new_(makeList("newSweep", tr("Add a sweep to the study"))), base_(makeText("sweepBase")),
      rebase_(makeButton(tr("Use the scenario on view"), tr("Have this sweep run the scenario as it is now"),
                         "rebaseSweep")) {
    sweeps_->setPlaceholderText(tr("No sweep yet"));
    new_->setPlaceholderText(tr("New sweep…"));
    QPalette inviting; // a grey placeholder would look disabled
    inviting.setColor(QPalette::PlaceholderText, palette().color(QPalette::Highlight));
    new_->setPalette(inviting);
    new_->addItem(tr("Of the present scenario"));
    for (const BuiltInScenario& example : builtInSweeps()) {
        new_->addItem(tr("Example: %1").arg(QString::fromStdString(lowered(inWords(example.name))).replace('-', ' ')));
        new_->setItemData(new_->count() - 1, QString::fromStdString(example.summary), Qt::ToolTipRole);
    }
    QPushButton* remove = makeButton(tr("Remove"), tr("Take this sweep out of the study"), "removeSweep");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(new_, 0, 0, 1, 2);
    grid->addWidget(sweeps_, 1, 0);
    grid->addWidget(remove, 1, 1);
    grid->addWidget(body_ = makeBody(), 2, 0, 1, 2);
    connect(rebase_, &QPushButton::clicked, this,
            [this] { change([this](Sweep& sweep) { sweep.scenario = document_.study().scenario; }); });
    grid->setColumnStretch(0, 1);
    connect(new_, &QComboBox::activated, this, &SweepEditor::add);
    connect(sweeps_, &QComboBox::activated, this, &SweepEditor::showStudy);
    connect(remove, &QPushButton::clicked, this, [this] {
        if (current() != nullptr)
            document_.edit(tr("Remove the sweep"),
                           [this](Study& study) { std::erase(study.requests, Request::of(*current())); });
    });
    connect(&document, &Document::studyChanged, this, &SweepEditor::showStudy);
    showStudy();
}

QWidget* SweepEditor::makeBody() {
    QWidget* body = columnOf({base_, rebase_, makeLabel(tr("Vary"))});
    for (int row = 0; std::cmp_less(row, rows_.size()); ++row) {
        const AxisRow controls = rows_[row] = {
            makeList(QString("sweepKey%1").arg(row), tr("A setting to vary. Type to search")), new QLineEdit};
        describe(*controls.values, QString("sweepValues%1").arg(row),
                 tr("Its values: a list such as 1, 2, 5, or a range such as 0.5 to 5 in 4"));
        makeSearchable(*controls.key);
        body->layout()->addWidget(controls.key);
        body->layout()->addWidget(controls.values);
        connect(controls.key, &QComboBox::activated, this, [this, row] { takeAxis(row, true); });
        connect(controls.values, &QLineEdit::editingFinished, this, [this, row] {
            if (rows_[row].values->isModified()) takeAxis(row, false);
        });
    }
    auto* sizes = new QWidget;
    body->layout()->addWidget(sizes);
    form_ = addForm(*sizes);
    for (const Parameter& parameter : parametersOf<SweepSettings>()) {
        const ParameterEditor editor = editors_[parameter.key] =
            makeEditor(parameter, false, [this, key = parameter.key](const std::optional<Value>& value) {
                change([&](Sweep& sweep) {
                    Settings settings;
                    writeSettings(sweep.settings, settings);
                    settings.erase(key);
                    if (value) assign(settings, parametersOf<SweepSettings>(), {key, *value});
                    sweep.settings = readSettings<SweepSettings>(settings);
                });
            });
        addRow(*form_, parameter, editor);
    }
    return body;
}

const Sweep* SweepEditor::current() const {
    return sweeps_->currentIndex() >= 0 && std::cmp_less(sweeps_->currentIndex(), listed_.size())
               ? &listed_[sweeps_->currentIndex()]
               : nullptr;
}

void SweepEditor::add(int choice) {
    new_->setCurrentIndex(-1);
    document_.edit(tr("Add a sweep"), [&](Study& study) {
        study.add(
            choice > 0
                ? loadSweep(builtInSweeps()[choice - 1].name)
                : Sweep{study.scenario.name, study.scenario, {}, {suggestedAxis(study.scenario, "dogs.strategy")}});
    });
}

void SweepEditor::change(const std::function<void(Sweep&)>& edit) {
    if (current() == nullptr) return;
    shown_.reset(); // so that a refused edit is taken back
    document_.edit(tr("Change the sweep"), [&](Study& study) {
        Sweep changed = *current();
        edit(changed);
        study.ask(Request::of(changed));
        for (const SweepAxis& axis : changed.axes)
            sweptParameter(changed.scenario, axis.key); // it may be of another model
        const SweepPlan withinTheLimit(changed);
    });
}

void SweepEditor::takeAxis(std::size_t row, bool newKey) {
    const std::string key = rows_[row].key->currentData().toString().toStdString();
    const std::string text = rows_[row].values->text().toStdString();
    rows_[row].values->setModified(false);
    change([&](Sweep& sweep) {
        if (newKey && row < sweep.axes.size() && sweep.axes[row].key == key) return;
        if (row < sweep.axes.size()) sweep.axes.erase(sweep.axes.begin() + static_cast<std::ptrdiff_t>(row));
        if (key.empty()) return;
        if (std::ranges::count(sweep.axes, key, &SweepAxis::key) > 0) throw UsageError(key + " is already varied.");
        sweep.axes.insert(sweep.axes.begin() + static_cast<std::ptrdiff_t>(std::min(row, sweep.axes.size())),
                          newKey ? suggestedAxis(sweep.scenario, key) : typedAxis(sweep.scenario, key, text));
    });
}

void SweepEditor::showStudy() {
    const std::vector<Sweep>& sweeps = listed_ = document_.study().sweeps();
    const auto count = static_cast<int>(sweeps.size());
    const int index = count > sweeps_->count() ? count - 1 : std::min(sweeps_->currentIndex(), count - 1);
    sweeps_->clear();
    for (const Sweep& sweep : sweeps) sweeps_->addItem(QString::fromStdString(sweep.name));
    sweeps_->setCurrentIndex(index);
    const Sweep* sweep = current();
    body_->setVisible(sweep != nullptr);
    if (sweep != nullptr) {
        const bool same = sweep->scenario == document_.study().scenario;
        base_->setText(same ? tr("It runs the scenario on view.")
                            : tr("It runs its own copy of “%1”, which is not the scenario on view.")
                                  .arg(QString::fromStdString(sweep->scenario.name)));
        rebase_->setVisible(!same);
        if (std::exchange(shown_, *sweep) != *sweep) showSweep(*sweep);
    }
    Q_EMIT chosen();
}

void SweepEditor::showSweep(const Sweep& sweep) {
    Catalog choices = sweep.scenario.parameters();
    std::erase_if(choices, [](const Parameter& one) {
        return one.shown == Shown::never || one.kind >= Kind::pair || one.key == "run.seed";
    });
    for (const SweepAxis& axis : sweep.axes)
        if (findParameter(choices, axis.key) == nullptr) choices.push_back(sweptParameter(sweep.scenario, axis.key));
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        const auto& [list, values] = rows_[row];
        const bool used = row < sweep.axes.size();
        list->clear();
        list->addItem(tr("(nothing)"));
        for (const Parameter& one : choices)
            list->addItem(QString::fromStdString(labelOf(choices, one.key)), QString::fromStdString(one.key));
        list->setCurrentIndex(used ? list->findData(QString::fromStdString(sweep.axes[row].key)) : -1);
        values->setText(used ? QString::fromStdString(valuesText(sweep.axes[row])) : QString());
        for (QLineEdit* line : {values, list->lineEdit()}) line->setCursorPosition(0);
        list->setVisible(row <= sweep.axes.size());
        values->setVisible(used);
    }
    Settings settings;
    writeSettings(sweep.settings, settings);
    for (const auto& [key, editor] : editors_)
        editor.show(settings.contains(key) ? std::optional(settings.at(key)) : std::nullopt);
    const std::size_t herds = plausibleHerdCount(sweep.scenario);
    if (herds > 0)
        editors_.at("sweep.herds")
            .showAutomatic(std::to_string(
                SweepPlan({.scenario = sweep.scenario, .settings = {.replicates = sweep.settings.replicates}})
                    .herds()));
    form_->setRowVisible(editors_.at("sweep.herds").widget, herds > 0);
    form_->setRowVisible(editors_.at("sweep.samples").widget, sweep.settings.design == Design::latin);
}

} // namespace drover
