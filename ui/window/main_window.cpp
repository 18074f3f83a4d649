#include "ui/window/main_window.h"

#include "analysis/study/summary.h"
#include "core/sim/scenario_file.h"
#include "ui/controls/widgets.h"
#include "ui/field/field_pane.h"
#include "ui/panes/breakdown_page.h"
#include "ui/panes/compare_pane.h"
#include "ui/panes/data_pane.h"
#include "ui/panes/quality_pane.h"
#include "ui/panes/sweep_pane.h"
#include "ui/panes/video_pane.h"
#include "ui/window/export_actions.h"
#include "ui/window/file_actions.h"
#include "ui/window/manual.h"
#include "ui/window/status_widgets.h"
#include "ui/window/study_actions.h"
#include "ui/window/workspace_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDropEvent>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>

namespace drover {
namespace {

QStringList localFiles(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) files.append(url.toLocalFile());
    return files;
}

QPalette darkPalette() {
    QPalette palette(QColor(0x46484C), QColor(0x333538));
    palette.setColor(QPalette::Base, 0x4E5156); // Fusion outlines a tick box in black, so its inside must show
    palette.setColor(QPalette::Highlight, 0x3D8FD1);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, 0x8CC8FF);
    palette.setColor(QPalette::PlaceholderText, 0xA4A7AB);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, 0x8A8D91);
    return palette;
}

} // namespace

MainWindow::MainWindow(Document& document)
    : document_(document), files_(new FileActions(document, *this)),
      exports_(new ExportActions(document, *files_, *this)), studies_(new StudyActions(document, *files_, *this)),
      workspace_(new WorkspaceView(document)) {
    auto* messages = new MessageBar(document);
    setCentralWidget(columnOf({messages, workspace_}));
    centralWidget()->layout()->setSpacing(0);
    workspace_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    statusBar()->addPermanentWidget(new JobStatus(document.jobs()));
    statusBar()->showMessage(tr("Drop a recording on this window to analyse it."));

    addFileMenu();
    addEditMenu();
    addViewMenu();
    addSimulationMenu();
    addStepsMenu();
    addHelpMenu();

    connect(&document, &Document::failed, messages, &MessageBar::showMessage);
    connect(files_, &FileActions::failed, messages, &MessageBar::showMessage);
    const auto say = [this](const QString& message) { statusBar()->showMessage(message, 15'000); };
    connect(files_, &FileActions::done, this, say);
    connect(&document.undoStack(), &QUndoStack::indexChanged, messages, &QWidget::hide);
    connect(&document.recordings(), &Recordings::opened, this, [this, messages] {
        const AnalysedRecording& opened = document_.data();
        statusBar()->clearMessage();
        if (opened.analysis->rows.samples.empty())
            messages->showMessage(QString::fromStdString(opened.recording->name + ": " + opened.analysis->whyNoLaw));
    });
    connect(&document.recordings(), &Recordings::footageOpened, statusBar(), &QStatusBar::clearMessage);
    connect(&document, &Document::said, this, say);
    connect(&document, &Document::controlWanted, this, &MainWindow::showControl);
    connectPages();

    setWindowIcon(QIcon(":/manual/resources/drover.png"));
    setAcceptDrops(true);
    resize(QSize(1500, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::connectPages() {
    connect(workspace_, &WorkspaceView::recordingWanted, files_, &FileActions::chooseData);
    connect(workspace_, &WorkspaceView::reportWanted, exports_, &ExportActions::exportReport);
    connect(workspace_, &WorkspaceView::exportWanted, exports_, &ExportActions::exportOne);
    connect(workspace_, &WorkspaceView::namedExportWanted, exports_, &ExportActions::exportNamed);
    connect(findChild<DataPane*>(), &DataPane::siteWanted, files_, &FileActions::chooseSite);
    connect(findChild<ComparePane*>(), &ComparePane::otherDataWanted, files_, &FileActions::chooseOtherData);
    connect(findChild<SweepPane*>(), &SweepPane::exportWanted, exports_, &ExportActions::exportSweep);
    connect(findChild<DataPane*>(), &DataPane::recordingWanted, files_, &FileActions::chooseData);
    connect(findChild<DataPane*>(), &DataPane::moreWanted, files_, &FileActions::chooseMoreData);
    connect(findChild<DataPane*>(), &DataPane::importSettingsWanted, files_, &FileActions::reviseImport);
    connect(findChild<QualityPane*>(), &QualityPane::exportWanted, exports_, &ExportActions::exportTable);
    connect(findChild<VideoPane*>(), &VideoPane::exportWanted, exports_, &ExportActions::exportOverlayClip);
    connect(findChild<TeachingPanel*>(), &TeachingPanel::saveWanted, exports_, &ExportActions::saveDetector);
    connect(files_, &FileActions::sweepOpened, this, [this] { workspace_->openPage(PageId::sweeps); });
    for (const BreakdownPage* page : findChildren<BreakdownPage*>())
        connect(page, &BreakdownPage::exportWanted, exports_, &ExportActions::exportTable);
}

void MainWindow::showControl(const QString& key) {
    if (workspace_->reveal(key)) return;
    // These settings are made in a dialog, or by pointing at the view.
    if (key.startsWith("import.")) {
        files_->reviseImport();
        if (auto* control = findChild<QWidget*>(key)) control->setFocus();
    } else if (key.startsWith("video.")) {
        workspace_->reveal("videoClick");
    } else if (Scenario::ownsKey(key.toStdString())) {
        workspace_->openPage(PageId::field);
    }
}

void MainWindow::resume(const std::filesystem::path& study) {
    const QSettings kept;
    restoreGeometry(kept.value("geometry").toByteArray());
    workspace_->parts().restoreState(kept.value("parts").toByteArray());
    if (kept.value("dark").toBool()) findChild<QAction*>("dark")->setChecked(true);
    show();
    if (!study.empty()) studies_->open(study);
    studies_->guardAgainstCrashes();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(studies_->mayLeave());
    QSettings kept;
    kept.setValue("geometry", saveGeometry());
    kept.setValue("parts", workspace_->parts().saveState());
    kept.setValue("dark", findChild<QAction*>("dark")->isChecked());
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
    menu->addAction(tr("&Open recordings…"), QKeySequence::Open, files_, &FileActions::chooseData);
    menu->addAction(tr("Open &folder…"), files_, &FileActions::chooseFolder);
    menu->addAction(tr("Open fences or a picture of the &ground…"), files_, &FileActions::chooseSite);
    QAction* bare =
        menu->addAction(tr("Remove t&he picture of the ground"), this, [this] { document_.unset("figure.ground"); });
    connect(menu, &QMenu::aboutToShow, this, [this, bare] { bare->setVisible(!document_.study().ground().empty()); });
    menu->addAction(tr("&Import settings…"), Qt::CTRL | Qt::Key_I, files_, &FileActions::reviseImport);
    menu->addAction(tr("Open the &built-in sample"), this, [this] { files_->openData({}); });
    menu->addAction(tr("Open s&cenario, law or sweep…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, files_,
                    &FileActions::chooseScenarioOrLaw);
    menu->addSeparator();
    menu->addAction(tr("Sa&ve the scenario alone…"), Qt::CTRL | Qt::ALT | Qt::Key_S, exports_,
                    &ExportActions::saveScenario);
    menu->addAction(tr("Save the applied &law…"), exports_, &ExportActions::saveLaw);
    menu->addAction(tr("E&xport the first figure of a paper…"), this,
                    [this] { exports_->exportNamed("first_figure"); });
    menu->addAction(tr("&Export figures and tables…"), Qt::CTRL | Qt::Key_E, exports_, &ExportActions::exportAll);
    menu->addAction(tr("Export a &report…"), exports_, &ExportActions::exportReport);
    menu->addAction(tr("Export bundle (the study &with its data and figures)…"), studies_, &StudyActions::exportBundle);
    menu->addAction(tr("Export the analysed &tracks…"), exports_, &ExportActions::exportTracks);
    menu->addAction(tr("Export the clip on view as &MP4…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                    [this] { exports_->exportFieldClip(workspace_->field(), false); });
    menu->addAction(tr("Export every cli&p as one MP4…"), this,
                    [this] { exports_->exportFieldClip(workspace_->field(), true); });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu() {
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = document_.undoStack().createUndoAction(this, tr("&Undo"));
    QAction* redo = document_.undoStack().createRedoAction(this, tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit->addActions({undo, redo});
    edit->addMenu(tr("&Draw"))->addActions(workspace_->field().drawBar().tools());
    edit->addMenu(tr("&Mend tracks"))->addActions(workspace_->field().mendBar().menuActions());
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (QAction* action : workspace_->field().viewBar().menuActions()) {
        if (action != nullptr)
            view->addAction(action);
        else
            view->addSeparator();
    }
    view->addSeparator();
    for (int place = 0;
         const auto& [title, key] :
         {std::pair{tr("The &controls"), Qt::Key_B}, {tr("The &view"), Qt::Key_K}, {tr("The &answers"), Qt::Key_J}}) {
        QWidget* part = workspace_->parts().widget(place++);
        QAction* action = view->addAction(title, Qt::CTRL | key, part, [part, &parts = workspace_->parts()] {
            int shown = 0;
            for (int p = 0; p < parts.count(); ++p) shown += parts.widget(p)->isHidden() ? 0 : 1;
            part->setVisible(part->isHidden() || shown == 1);
        });
        action->setCheckable(true);
        connect(view, &QMenu::aboutToShow, action, [action, part] { action->setChecked(!part->isHidden()); });
    }
    view->addSeparator();
    QAction* dark = view->addAction(tr("Dar&k colours"));
    dark->setObjectName("dark");
    dark->setCheckable(true);
    connect(dark, &QAction::toggled, this,
            [usual = QApplication::palette()](bool on) { QApplication::setPalette(on ? darkPalette() : usual); });
}

void MainWindow::addSimulationMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Simulation"));
    const TransportBar& transport = workspace_->field().transport();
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

void MainWindow::addStepsMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Analysis"));
    menu->addAction(tr("Where to start"), this, [this] { workspace_->openPage({}); });
    for (const WorkStep step : allSteps) {
        menu->addSeparator();
        menu->addAction(titleOf(step), static_cast<Qt::Key>(Qt::Key_F6 + static_cast<int>(step)), this,
                        [this, step] { workspace_->openStep(step); });
        for (int place = 0, p = 0; std::cmp_less(p, pageEntries().size()); ++p) {
            if (pageEntries()[p].step != step) continue;
            QAction* action = menu->addAction("    " + pageEntries()[p].title, this,
                                              [this, p] { workspace_->openPage(static_cast<PageId>(p)); });
            // The keys count the tabs of the step that is open.
            const auto takeKeys = [this, action, step,
                                   keys = QKeySequence(Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + place++))] {
                action->setShortcut(workspace_->step().value_or(WorkStep::data) == step ? keys : QKeySequence());
            };
            connect(workspace_, &WorkspaceView::pageOpened, action, takeKeys);
            takeKeys();
        }
    }
    menu->addSeparator();
    menu->addAction(tr("Analyse the &recording"), &document_, &Document::showRecording);
    menu->addAction(tr("Analyse the &simulation"), Qt::Key_F5, &document_, &Document::analyseSimulation);
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Manual"), QKeySequence::HelpContents, this, [this] { showManual(*this); });
    menu->addAction(tr("&About Drover"), this, [this] {
        QMessageBox::about(this, tr("About Drover"),
                           tr("Drover %1 compares real and simulated herds.\n\nDrop a recording on the window, and "
                              "follow the four steps.\n\nFree software under GPL-3.0-or-later.")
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
