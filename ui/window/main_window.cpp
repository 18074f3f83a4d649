#include "ui/window/main_window.h"

#include "analysis/study/summary.h"
#include "core/sim/scenario_file.h"
#include "ui/controls/scenario_panel.h"
#include "ui/controls/widgets.h"
#include "ui/field/field_pane.h"
#include "ui/figures/figure_view.h"
#include "ui/panes/analysis_panel.h"
#include "ui/panes/data_pane.h"
#include "ui/panes/quality_pane.h"
#include "ui/panes/video_pane.h"
#include "ui/window/file_actions.h"
#include "ui/window/status_widgets.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QSplitter>
#include <QStatusBar>
#include <QTabWidget>

namespace drover {
namespace {

QStringList localFiles(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) files.append(url.toLocalFile());
    return files;
}

} // namespace

MainWindow::MainWindow(Document& document) : document_(document), files_(new FileActions(document, *this)) {
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    auto* messages = new MessageBar;
    auto* panels = new QSplitter;
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(messages);
    column->addWidget(panels, 1);
    setCentralWidget(centre);
    panels->addWidget(makeScrolling(new ScenarioPanel(document)));
    panels->addWidget(field_ = new FieldPane(document));
    panels->addWidget(analysis_ = new AnalysisPanel(document));
    panels->setStretchFactor(1, 1);
    panels->setStretchFactor(2, 1);
    panels->setCollapsible(1, false);
    panels->setSizes({290, 500, 570});
    statusBar()->addPermanentWidget(new JobStatus(document.jobs()));
    statusBar()->showMessage(tr("Drop a recording on this window to analyse it."));

    addFileMenu();
    addEditAndViewMenus();
    addSimulationMenu();
    addAnalysisMenu();
    addHelpMenu();

    connect(&document, &Document::failed, messages, &MessageBar::showMessage);
    connect(files_, &FileActions::failed, messages, &MessageBar::showMessage);
    connect(files_, &FileActions::done, this, [this](const QString& message) { statusBar()->showMessage(message); });
    connect(&document.undoStack(), &QUndoStack::indexChanged, messages, &QWidget::hide);
    connect(&document, &Document::dataOpened, this, [this, messages] {
        const Analysed& opened = document_.data();
        statusBar()->clearMessage();
        messages->hide();
        if (opened.analysis->rows.samples.empty())
            messages->showMessage(QString::fromStdString(opened.recording->name + ": " + opened.analysis->whyNoLaw));
    });
    connect(&document, &Document::resultsChanged, this, [this] {
        if (document_.data())
            setWindowTitle(tr("%1 – Drover").arg(QString::fromStdString(document_.data().recording->title())));
    });
    connect(findChild<DataPane*>(), &DataPane::importSettingsWanted, files_, &FileActions::reviseImport);
    connect(findChild<QualityPane*>(), &QualityPane::exportWanted, files_, &FileActions::exportTable);
    connect(findChild<VideoPane*>(), &VideoPane::exportWanted, files_, &FileActions::exportOverlayClip);
    for (FigureView* view : findChildren<FigureView*>())
        connect(view, &FigureView::exportRequested, this, [this, view] { files_->exportOne(view->figure()); });

    setWindowTitle(tr("Drover"));
    setAcceptDrops(true);
    resize(QSize(1500, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&Open recording…"), QKeySequence::Open, files_, &FileActions::chooseData);
    menu->addAction(tr("Open &folder…"), files_, &FileActions::chooseFolder);
    menu->addAction(tr("&Import settings…"), Qt::CTRL | Qt::Key_I, files_, &FileActions::reviseImport);
    menu->addAction(tr("Open the &built-in sample"), this, [this] { document_.openData({}); });
    menu->addAction(tr("Open s&cenario or law…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, files_,
                    &FileActions::chooseScenarioOrLaw);
    menu->addSeparator();
    menu->addAction(tr("&Save scenario…"), QKeySequence::Save, files_, &FileActions::saveScenario);
    menu->addAction(tr("Save the applied &law…"), files_, &FileActions::saveLaw);
    menu->addAction(tr("&Export figures and tables…"), Qt::CTRL | Qt::Key_E, files_, &FileActions::exportAll);
    menu->addAction(tr("Export the analysed &tracks…"), files_, &FileActions::exportTracks);
    menu->addAction(tr("Export a clip of the &field…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                    [this] { files_->exportFieldClip(*field_); });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditAndViewMenus() {
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = document_.undoStack().createUndoAction(this, tr("&Undo"));
    QAction* redo = document_.undoStack().createRedoAction(this, tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit->addActions({undo, redo});
    edit->addMenu(tr("&Draw"))->addActions(field_->drawBar().tools());

    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (QAction* action : field_->viewBar().menuActions()) {
        if (action != nullptr)
            view->addAction(action);
        else
            view->addSeparator();
    }
}

void MainWindow::addSimulationMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Simulation"));
    const TransportBar& transport = field_->transport();
    menu->addActions({transport.play, transport.step, transport.reset});
    menu->addSeparator();
    QMenu* scenarios = menu->addMenu(tr("S&cenarios"));
    for (const BuiltInScenario& scenario : builtInScenarios())
        scenarios->addAction(QString::fromStdString(scenario.name + " – " + scenario.summary), this,
                             [this, &scenario] { document_.openScenario(scenario.name); });
    menu->addAction(tr("Remove the &law"), this, [this] { document_.unset("law."); });
}

void MainWindow::addAnalysisMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Analysis"));
    QTabWidget& tabs = analysis_->tabs();
    for (int i = 0; i < tabs.count(); ++i)
        menu->addAction(tabs.tabText(i), Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + i), this,
                        [&tabs, i] { tabs.setCurrentIndex(i); });
    menu->addSeparator();
    menu->addAction(tr("Analyse the &recording"), &document_, &Document::showRecording);
    menu->addAction(tr("Analyse the &simulation"), Qt::Key_F5, &document_, &Document::analyseSimulation);
}

void MainWindow::addHelpMenu() {
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Drover"), this, [this] {
        QMessageBox::about(
            this, tr("About Drover"),
            tr("Drover %1 compares real and simulated herds.\n\nDrop a table of tracks on the window, read the verdict "
               "in the Law pane, and apply it to the simulation.\n\nFree software under GPL-3.0-or-later.")
                .arg(QString::fromStdString(programVersion())));
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    files_->open(localFiles(*event->mimeData()));
}

} // namespace drover
