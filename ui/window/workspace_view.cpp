#include "ui/window/workspace_view.h"

#include "ui/controls/scenario_panel.h"
#include "ui/controls/widgets.h"
#include "ui/field/field_pane.h"
#include "ui/panes/recording_table.h"
#include "ui/window/step_bar.h"
#include "ui/window/welcome_page.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabWidget>

namespace drover {
namespace {

const PageEntry& entryOf(PageId page) {
    return pageEntries()[static_cast<std::size_t>(page)];
}

int firstPageOf(WorkStep step) {
    return static_cast<int>(std::ranges::find(pageEntries(), step, &PageEntry::step) - pageEntries().begin());
}

} // namespace

WorkspaceView::WorkspaceView(Document& document)
    : document_(document), steps_(new StepBar(document)), field_(new FieldPane(document)),
      whichRecording_(makeRecordingChooser(document)), scenario_(new ScenarioPanel(document)),
      welcome_(new WelcomePage), answers_(new QStackedWidget),
      next_(makeButton({}, tr("Go on to the usual next thing"), "next")), parts_(new QSplitter),
      enlarged_(new FigureView("enlarged")) {
    for (const PageEntry& entry : pageEntries()) pages_.push_back(entry.make(document));
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine | QFrame::Sunken);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(steps_);
    column->addWidget(rule);
    column->addWidget(parts_, 1);
    column->addWidget(enlarged_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{makeControls(), field_, makeAnswers()})
        parts_->addWidget(part);
    parts_->setChildrenCollapsible(false);
    parts_->setStretchFactor(1, 1);
    parts_->setStretchFactor(2, 1);
    parts_->setSizes({280, 550, 536});

    connect(steps_, &StepBar::chosen, this, &WorkspaceView::openStep);
    connect(next_, &QPushButton::clicked, this, &WorkspaceView::goOn);
    connect(welcome_, &WelcomePage::recordingWanted, this, &WorkspaceView::recordingWanted);
    connect(welcome_, &WelcomePage::sampleWanted, this, [this] { openPage(PageId::law); });
    connect(welcome_, &WelcomePage::herdingWanted, this, [this] { openPage(PageId::field); });
    connectFigures();
    followTheDocument();
    openPage({});
}

QWidget* WorkspaceView::makeControls() {
    const auto samples = [](const Parameter& one) {
        static const Catalog estimator = parametersOf<Estimator>();
        return findParameter(estimator, one.key) != nullptr;
    };
    const auto part = ParameterForm::among(
        {"analysis.trials", "analysis.from", "analysis.to", "analysis.region", "analysis.region_in"});
    sampling_ =
        columnOf({Fold::section(tr("What is measured"), {new ParameterForm(document_, samples)}),
                  Fold::section(tr("Only a part of the recording"), {new ParameterForm(document_, part)}, false)});
    auto* controls = new QWidget;
    auto* column = new QVBoxLayout(controls);
    column->setContentsMargins(6, 6, 4, 6);
    column->setSpacing(4);
    column->addWidget(whichRecording_);
    for (const Page* page : pages_) column->addWidget(page->controls());
    column->addWidget(sampling_);
    column->addWidget(scenario_);
    column->addStretch();
    // Qt puts new controls at the end of the tab order.
    for (const ParameterForm* form : controls->findChildren<ParameterForm*>())
        connect(form, &ParameterForm::rebuilt, controls, [controls] { orderTabsByLayout(*controls); });
    orderTabsByLayout(*controls);
    return makeScrolling(controls);
}

QWidget* WorkspaceView::makeAnswers() {
    for (const WorkStep step : allSteps) {
        QTabWidget* tabs = tabs_[static_cast<std::size_t>(step)] = new QTabWidget;
        tabs->setObjectName("pages." + titleOf(step));
        tabs->setDocumentMode(true);
        for (std::size_t p = 0; p < pages_.size(); ++p)
            if (pageEntries()[p].step == step) tabs->addTab(makeScrolling(pages_[p]), pageEntries()[p].title);
        connect(tabs, &QTabWidget::currentChanged, this, [this, step] { openStep(step); });
        answers_->addWidget(tabs);
    }
    answers_->addWidget(welcome_);
    QPushButton* save =
        makeButton(tr("Export a figure…"), tr("Save a figure for a paper, with one panel or several"), "exportFigure");
    connect(save, &QPushButton::clicked, this, &WorkspaceView::exportFigureOnView);
    QPushButton* first = makeButton(
        tr("First figure…"), tr("Export the first figure of a paper: the footage or the paths, both maps and the law"),
        "exportFirstFigure");
    connect(first, &QPushButton::clicked, this, [this] { Q_EMIT namedExportWanted("first_figure"); });
    connect(this, &WorkspaceView::pageOpened, first,
            [this, first] { first->setVisible(step() == WorkStep::data || step() == WorkStep::law); });
    makeBold(*next_);
    footer_ = rowOf({first, save});
    footer_->setContentsMargins(10, 0, 10, 2);
    footer_->layout()->addWidget(next_);
    return columnOf({answers_, footer_});
}

void WorkspaceView::connectFigures() {
    enlarged_->takeAsEnlarged();
    for (FigureView* view : findChildren<FigureView*>()) {
        connect(view, &FigureView::exportRequested, this, [this, view] { Q_EMIT exportWanted(view->figure()); });
        connect(view, &FigureView::enlargeRequested, this,
                [this, view] { enlarge(view == enlarged_ ? nullptr : view); });
        connect(view, &FigureView::figureChanged, this, [this, view] {
            if (view == original_) enlarged_->setFigure(view->figure());
        });
    }
}

void WorkspaceView::followTheDocument() {
    const auto unlessIn = [this](std::vector<WorkStep> steps, PageId page) {
        return [this, steps = std::move(steps), page] {
            if (std::ranges::count(steps, step()) == 0) openPage(page);
        };
    };
    connect(&document_.jobs(), &Jobs::changed, this,
            [this] { welcome_->showOpening(document_.recordings().isOpening()); });
    connect(&document_.recordings(), &Recordings::opened, this, [this] {
        const std::vector<RecordingEntry>& all = document_.study().recordings;
        if (std::ranges::none_of(all, [](const RecordingEntry& one) { return !one.footage().empty(); }))
            openPage(PageId::recording);
        else if (document_.data().recording->doubt() != nullptr)
            openPage(PageId::footage);
    });
    connect(&document_.recordings(), &Recordings::footageOpened, this,
            [this] { openPage(document_.study().recordings.size() > 1 ? PageId::recording : PageId::footage); });
    connect(&document_, &Document::scenarioOpened, this, unlessIn({WorkStep::herding}, PageId::field));
    connect(&document_, &Document::simulationAnalysed, this, unlessIn({WorkStep::data, WorkStep::law}, PageId::law));
    connect(&document_, &Document::studyReplaced, this, [this] {
        if (!document_.study().hasOnlyTheSample()) openPage(PageId::law);
    });
    connect(&document_, &Document::placeWanted, this, unlessIn({WorkStep::data}, PageId::tracks));
    connect(&field_->drawBar(), &DrawBar::toolChanged, this,
            [this, toField = unlessIn({WorkStep::herding}, PageId::field)] {
                if (field_->drawBar().tool() != Tool::look) toField();
            });
}

std::optional<WorkStep> WorkspaceView::step() const {
    return page_ ? std::optional(entryOf(*page_).step) : std::nullopt;
}

void WorkspaceView::openStep(WorkStep step) {
    openPage(static_cast<PageId>(firstPageOf(step) + tabs_[static_cast<std::size_t>(step)]->currentIndex()));
}

void WorkspaceView::openPage(std::optional<PageId> page) {
    const std::optional<WorkStep> before = step();
    page_ = page;
    enlarge(nullptr);
    steps_->showStep(step());
    const PageEntry& entry = entryOf(page.value_or(PageId::field));
    for (std::size_t p = 0; p < pages_.size(); ++p) pages_[p]->controls()->setVisible(page == static_cast<PageId>(p));
    whichRecording_->setVisible(entry.shared == SharedControls::recording);
    sampling_->setVisible(entry.shared == SharedControls::sampling);
    scenario_->setHerding(entry.step == WorkStep::herding);
    scenario_->setVisible(entry.shared == SharedControls::scenario);
    footer_->setVisible(page.has_value());
    next_->setText(tr("Next: %1").arg(entry.nextInWords));
    QTabWidget* tabs = tabs_[static_cast<std::size_t>(entry.step)];
    if (page) {
        const QSignalBlocker quiet(tabs);
        tabs->setCurrentIndex(static_cast<int>(*page) - firstPageOf(entry.step));
    }
    answers_->setCurrentWidget(page ? tabs : static_cast<QWidget*>(welcome_));
    if (step() != before) chooseView();
    Q_EMIT pageOpened();
}

void WorkspaceView::chooseView() {
    const bool herding = step().value_or(WorkStep::herding) == WorkStep::herding;
    if (!herding) document_.running().endReplay();
    const bool simulated = herding || (step() != WorkStep::model && document_.subject() == Subject::simulation);
    field_->setMending(step() == WorkStep::data);
    if (document_.running().isLikeData() && (simulated || step() != WorkStep::data))
        field_->viewBar().setShowing(Showing::both);
    else
        field_->viewBar().setShowing(simulated ? Showing::simulated : Showing::real);
}

void WorkspaceView::goOn() {
    const std::optional<PageId> next = entryOf(page_.value_or(PageId::field)).next;
    if (next == PageId::field) document_.leaveTheRecording();
    if (next)
        openPage(next);
    else
        Q_EMIT reportWanted();
}

void WorkspaceView::exportFigureOnView() {
    if (page_ == PageId::field) {
        Q_EMIT namedExportWanted("farm");
        return;
    }
    const auto views = pages_[static_cast<std::size_t>(page_.value_or(PageId::law))]->findChildren<FigureView*>();
    const auto first =
        std::ranges::find_if(views, [](const FigureView* view) { return view->isVisible() && view->figure().numbers; });
    Q_EMIT exportWanted(first != views.end() ? (*first)->figure() : findChild<FigureView*>("law")->figure());
}

std::optional<PageId> WorkspaceView::pageWith(const QWidget& control) const {
    for (std::size_t p = 0; p < pages_.size(); ++p)
        if (pages_[p]->isAncestorOf(&control) || pages_[p]->controls()->isAncestorOf(&control))
            return static_cast<PageId>(p);
    if (control.isVisible()) return page_;
    if (sampling_->isAncestorOf(&control)) return step() == WorkStep::law ? page_ : PageId::law;
    if (scenario_->isAncestorOf(&control)) return step() == WorkStep::herding ? page_ : PageId::field;
    return page_;
}

bool WorkspaceView::reveal(const QString& name) {
    auto* control = findChild<QWidget*>(name);
    if (control == nullptr) return false;
    if (parts_->widget(0)->isAncestorOf(control)) parts_->widget(0)->show();
    for (QWidget* above = control; above != nullptr; above = above->parentWidget())
        if (auto* fold = qobject_cast<Fold*>(above)) fold->setOpen(true);
    openPage(pageWith(*control));
    // It has a place to scroll to only once each layout above it has run.
    for (QWidget* above = control; above != nullptr; above = above->parentWidget()) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        if (auto* area = qobject_cast<QScrollArea*>(above)) area->ensureWidgetVisible(control);
    }
    control->setFocus(Qt::ShortcutFocusReason);
    return true;
}

void WorkspaceView::enlarge(FigureView* view) {
    const QPointer<FigureView> before = std::exchange(original_, view);
    if (view != nullptr) enlarged_->setFigure(view->figure());
    parts_->setVisible(view == nullptr);
    enlarged_->setVisible(view != nullptr);
    if (FigureView* focused = view != nullptr ? enlarged_ : before.data())
        focused->findChild<QWidget*>("enlarge")->setFocus();
}

void WorkspaceView::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Escape&& original_ ? enlarge(nullptr) : QWidget::keyPressEvent(event);
}

} // namespace drover
