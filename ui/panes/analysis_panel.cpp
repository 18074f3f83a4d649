#include "ui/panes/analysis_panel.h"

#include "ui/controls/widgets.h"
#include "ui/figures/colours.h"
#include "ui/panes/animals_page.h"
#include "ui/panes/calibrate_pane.h"
#include "ui/panes/checks_pane.h"
#include "ui/panes/compare_pane.h"
#include "ui/panes/data_pane.h"
#include "ui/panes/law_pane.h"
#include "ui/panes/learn_pane.h"
#include "ui/panes/live_pane.h"
#include "ui/panes/maps_pane.h"
#include "ui/panes/quality_pane.h"
#include "ui/panes/sweep_pane.h"
#include "ui/panes/time_page.h"
#include "ui/panes/trials_page.h"
#include "ui/panes/video_pane.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>
#include <QTabWidget>

namespace drover {

AnalysisPanel::AnalysisPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), subject_(new QComboBox), state_(makeHeading({})),
      update_(makeButton(tr("Update"), tr("Compute the results again for the present settings and the run so far"),
                         "update")),
      tabs_(new QTabWidget) {

    subject_->addItems({tr("Recording"), tr("Simulation")});
    subject_->setObjectName("subject");
    subject_->setAccessibleName(tr("What to analyse"));
    subject_->setToolTip(tr("Analyse the recording, or the simulation's own tracks"));
    subject_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    subject_->setMinimumContentsLength(18);
    connect(subject_, &QComboBox::activated, this, [this](int index) {
        if (index == 0)
            document_.showRecording();
        else
            document_.analyseSimulation();
    });
    connect(update_, &QPushButton::clicked, this, [this] {
        if (document_.subject() == Subject::simulation)
            document_.analyseSimulation();
        else
            document_.refresh();
    });
    state_->setObjectName("freshness");
    state_->setWordWrap(false);
    state_->setAlignment(Qt::AlignVCenter);
    QPalette warning = state_->palette();
    warning.setColor(QPalette::WindowText, qColour(ink::vermilion));
    state_->setPalette(warning);

    tabs_->setObjectName("panes");
    tabs_->setDocumentMode(true);
    // The tabs must fit a small screen.
    tabs_->setStyleSheet("QTabBar::tab { padding: 4px 3px; border: none; border-bottom: 3px solid transparent; }"
                         "QTabBar::tab:selected { border-bottom-color: palette(highlight); }"
                         "QTabBar::tab:focus { background: palette(midlight); }");
    tabs_->addTab(makeScrolling(new DataPane(document)), tr("Data"));
    tabs_->addTab(makeScrolling(new MapsPane(document)), tr("Maps"));
    tabs_->addTab(makeScrolling(new LawPane(document)), tr("Law"));
    tabs_->addTab(makeScrolling(new ChecksPane(document)), tr("Checks"));
    auto* parts = new QTabWidget;
    parts->setObjectName("parts");
    parts->setAccessibleName(tr("The recording by its parts"));
    parts->setDocumentMode(true);
    parts->addTab(makeScrolling(new TrialsPage(document)), tr("Trials and conditions"));
    parts->addTab(makeScrolling(new AnimalsPage(document)), tr("Animals"));
    parts->addTab(makeScrolling(new TimePage(document)), tr("Time and stretches"));
    tabs_->addTab(parts, tr("Parts"));
    tabs_->addTab(makeScrolling(new ComparePane(document)), tr("Compare"));
    tabs_->addTab(makeScrolling(new LearnPane(document)), tr("Learn"));
    tabs_->addTab(makeScrolling(new CalibratePane(document)), tr("Calibrate"));
    tabs_->addTab(makeScrolling(new SweepPane(document)), tr("Sweep"));
    tabs_->addTab(makeScrolling(new LivePane(document)), tr("Live"));
    tabs_->addTab(makeScrolling(new QualityPane(document)), tr("Quality"));
    const int video = tabs_->addTab(makeScrolling(new VideoPane(document)), tr("Video"));
    connect(&document, &Document::footageOpened, this, [this, video] { tabs_->setCurrentIndex(video); });
    tabs_->setCurrentIndex(1);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 0, 6, 0);
    top->addWidget(makeLabel(tr("Analyse")));
    top->addWidget(subject_, 1);
    top->addWidget(state_);
    top->addWidget(update_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(3);
    column->addLayout(top);
    column->addWidget(tabs_);

    connect(&document, &Document::resultsChanged, this, &AnalysisPanel::showState);
    connect(&document.jobs(), &Jobs::changed, this, &AnalysisPanel::showState);
    showState();
}

void AnalysisPanel::showState() {
    const bool ofSimulation = document_.subject() == Subject::simulation;
    if (document_.data()) subject_->setItemText(0, QString::fromStdString(document_.data().recording->title()));
    subject_->setItemText(1, document_.study().likeData ? tr("The simulation like the recording")
                                                        : tr("The running simulation"));
    subject_->setCurrentIndex(ofSimulation ? 1 : 0);

    const bool working = document_.jobs().current() != nullptr;
    const bool stale = document_.shownIsStale();
    state_->setText(working ? tr("Updating…") : tr("Out of date"));
    state_->setVisible(stale);
    const bool liveGoesOn = ofSimulation && !document_.study().likeData;
    enable(*update_, !working && (stale || liveGoesOn || document_.simulatedIsStale()));
}

} // namespace drover
