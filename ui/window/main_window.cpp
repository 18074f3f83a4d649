#include "ui/window/main_window.h"

#include "analysis/study/summary.h"
#include "core/sim/scenario_file.h"
#include "ui/controls/scenario_panel.h"
#include "ui/controls/widgets.h"
#include "ui/field/field_pane.h"
#include "ui/figures/figure_view.h"
#include "ui/panes/analysis_panel.h"
#include "ui/panes/breakdown_page.h"
#include "ui/panes/compare_pane.h"
#include "ui/panes/data_pane.h"
#include "ui/panes/quality_pane.h"
#include "ui/panes/sweep_pane.h"
#include "ui/panes/video_pane.h"
#include "ui/window/file_actions.h"
#include "ui/window/manual.h"
#include "ui/window/status_widgets.h"
#include "ui/window/study_actions.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDropEvent>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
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

MainWindow::MainWindow(Document& document)
    : document_(document), files_(new FileActions(document, *this)),
      studies_(new StudyActions(document, *files_, *this)) {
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
    panels->setSizes({280, 490, 590});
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
        const AnalysedRecording& opened = document_.data();
        statusBar()->clearMessage();
        messages->hide();
        if (opened.analysis->rows.samples.empty())
            messages->showMessage(QString::fromStdString(opened.recording->name + ": " + opened.analysis->whyNoLaw));
    });
    connect(&document, &Document::said, this, [this](const QString& message) { statusBar()->showMessage(message); });
    connect(findChild<ComparePane*>(), &ComparePane::otherDataWanted, files_, &FileActions::chooseOtherData);
    connect(findChild<SweepPane*>(), &SweepPane::exportWanted, files_, &FileActions::exportSweep);
    connect(findChild<DataPane*>(), &DataPane::importSettingsWanted, files_, &FileActions::reviseImport);
    connect(findChild<QualityPane*>(), &QualityPane::exportWanted, files_, &FileActions::exportTable);
    connect(findChild<VideoPane*>(), &VideoPane::exportWanted, files_, &FileActions::exportOverlayClip);
    for (BreakdownPage* page : findChildren<BreakdownPage*>())
        connect(page, &BreakdownPage::exportWanted, files_, &FileActions::exportTable);
    for (FigureView* view : findChildren<FigureView*>())
        connect(view, &FigureView::exportRequested, this, [this, view] { files_->exportOne(view->figure()); });

    setWindowIcon(QIcon(":/manual/resources/drover.png"));
    setAcceptDrops(true);
    resize(QSize(1500, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::resume(const std::filesystem::path& study) {
    const QSettings kept;
    restoreGeometry(kept.value("geometry").toByteArray());
    findChild<QSplitter*>()->restoreState(kept.value("panels").toByteArray());
    analysis_->tabs().setCurrentIndex(kept.value("pane", analysis_->tabs().currentIndex()).toInt());
    show();
    if (!study.empty()) studies_->open(study);
    studies_->guardAgainstCrashes();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(studies_->mayLeave());
    QSettings kept;
    kept.setValue("geometry", saveGeometry());
    kept.setValue("panels", findChild<QSplitter*>()->saveState());
    kept.setValue("pane", analysis_->tabs().currentIndex());
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&New study"), QKeySequence::New, studies_, &StudyActions::startAnew);
    menu->addAction(tr("Open a st&udy…"), Qt::CTRL | Qt::Key_U, studies_, &StudyActions::choose);
    QMenu* recent = menu->addMenu(tr("Recent stu&dies"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { studies_->fillRecent(*recent); });
    menu->addAction(tr("&Save study"), QKeySequence::Save, studies_, &StudyActions::save);
    menu->addAction(tr("Save study &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, studies_, &StudyActions::saveAs);
    menu->addSeparator();
    menu->addAction(tr("&Open recording…"), QKeySequence::Open, files_, &FileActions::chooseData);
    menu->addAction(tr("Open &folder…"), files_, &FileActions::chooseFolder);
    menu->addAction(tr("&Import settings…"), Qt::CTRL | Qt::Key_I, files_, &FileActions::reviseImport);
    menu->addAction(tr("Open the &built-in sample"), this, [this] { document_.openData({}); });
    menu->addAction(tr("Open s&cenario, law or sweep…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, files_,
                    &FileActions::chooseScenarioOrLaw);
    menu->addSeparator();
    menu->addAction(tr("Sa&ve the scenario alone…"), Qt::CTRL | Qt::ALT | Qt::Key_S, files_,
                    &FileActions::saveScenario);
    menu->addAction(tr("Save the applied &law…"), files_, &FileActions::saveLaw);
    menu->addAction(tr("&Export figures and tables…"), Qt::CTRL | Qt::Key_E, files_, &FileActions::exportAll);
    menu->addAction(tr("Export a &report…"), files_, &FileActions::exportReport);
    menu->addAction(tr("Export bundle (the study &with its data)…"), studies_, &StudyActions::exportBundle);
    menu->addAction(tr("Export the analysed &tracks…"), files_, &FileActions::exportTracks);
    menu->addAction(tr("Export the clip on view as &MP4…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                    [this] { files_->exportFieldClip(*field_, false); });
    menu->addAction(tr("Export every cli&p as one MP4…"), this, [this] { files_->exportFieldClip(*field_, true); });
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
    edit->addMenu(tr("&Mend tracks"))->addActions(field_->mendBar().menuActions());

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
    menu->addAction(tr("&Keep this scenario in the study…"), this, [this] {
        const QString name =
            QInputDialog::getText(this, tr("Keep the scenario"), tr("Its name in the Scenario list:"),
                                  QLineEdit::Normal, QString::fromStdString(document_.study().scenario.name + " 2"));
        if (name.trimmed().isEmpty()) return;
        document_.edit(tr("Keep the scenario"), [&](Study& study) {
            study.scenario.name = name.trimmed().toStdString();
            study.keep(study.scenario);
        });
    });
    menu->addAction(tr("Remove the &law"), this, [this] { document_.unset("law."); });
}

void MainWindow::addAnalysisMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Analysis"));
    QTabWidget& tabs = analysis_->tabs();
    for (int i = 0; i < tabs.count(); ++i)
        menu->addAction(tabs.tabText(i), Qt::ALT | static_cast<Qt::Key>(Qt::Key_0 + (i + 1) % 10), this,
                        [&tabs, i] { tabs.setCurrentIndex(i); });
    menu->addSeparator();
    menu->addAction(tr("Analyse the &recording"), &document_, &Document::showRecording);
    menu->addAction(tr("Analyse the &simulation"), Qt::Key_F5, &document_, &Document::analyseSimulation);
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Manual"), QKeySequence::HelpContents, this, [this] { showManual(*this); });
    menu->addAction(tr("&About Drover"), this, [this] {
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
