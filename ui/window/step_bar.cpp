#include "ui/window/step_bar.h"

#include "ui/controls/widgets.h"
#include "ui/figures/colours.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPainter>

namespace drover {

class StepBar::Button : public QAbstractButton {
public:
    explicit Button(WorkStep step) : number_(static_cast<int>(step) + 1) {
        setText(titleOf(step));
        setObjectName("step." + text());
        setToolTip(tr("Go to this step (F%1)").arg(5 + number_));
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }

    void showState(const StepState& state) {
        if (std::exchange(state_, state) == state) return;
        setAccessibleDescription(state.words);
        update();
    }
    QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance("No effect found (provisional)") + 54, 2 * fontMetrics().height() + 14};
    }
    QSize minimumSizeHint() const override { return {110, sizeHint().height()}; }

protected:
    void nextCheckState() override {} // the window says which step it shows

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QColor ink = palette().color(QPalette::WindowText);
        const QColor highlight = palette().color(QPalette::Highlight);
        const bool reached = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        if (isChecked() || underMouse() || reached)
            painter.fillRect(rect(), withAlpha(highlight, isChecked() && !reached ? 45 : 25));
        if (isChecked()) painter.fillRect(0, height() - 3, width(), 3, highlight);
        drawMark(painter, ink);
        const QRect words = rect().adjusted(42, 6, -4, -8);
        painter.setPen(withAlpha(ink, 200));
        painter.drawText(words, Qt::AlignBottom, fontMetrics().elidedText(state_.words, Qt::ElideRight, words.width()));
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(ink);
        painter.drawText(words, Qt::AlignTop, text());
    }

private:
    void drawMark(QPainter& painter, const QColor& colour) const {
        const QRectF disc(10, height() / 2.0 - 12, 23, 23);
        const bool open = state_.mark == StepState::Mark::toDo;
        const QColor fill = state_.mark == StepState::Mark::done ? QColor(0x1E8460) : QColor(0xC25A12);
        painter.setPen(QPen(open ? withAlpha(colour, 150) : fill, 1.3));
        painter.setBrush(open ? QBrush() : QBrush(fill));
        painter.drawEllipse(disc);
        painter.setPen(QPen(open ? colour : Qt::white, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (state_.mark == StepState::Mark::done)
            painter.drawPolyline(QPolygonF({{-5, 0.5}, {-1.5, 4}, {5, -3.5}}).translated(disc.center()));
        else
            painter.drawText(disc, Qt::AlignCenter, open ? QString::number(number_) : "!");
    }

    int number_;
    StepState state_;
};

StepBar::StepBar(Document& document)
    : document_(document), subject_(makeList("subject", tr("Analyse the recording, or the simulation's own tracks"))),
      subjectRow_(rowOf({makeLabel(tr("Analyse")), subject_})), freshness_(makeLabel()),
      update_(makeButton(tr("Update"), tr("Compute the results again for the present settings and the run so far"),
                         "update")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 8, 0);
    for (const WorkStep step : allSteps) {
        Button* button = buttons_[static_cast<std::size_t>(step)] = new Button(step);
        connect(button, &QAbstractButton::clicked, this, [this, step] { Q_EMIT chosen(step); });
        row->addWidget(button);
    }
    row->addStretch();
    for (QWidget* widget : std::initializer_list<QWidget*>{freshness_, update_, subjectRow_}) row->addWidget(widget);
    subject_->addItems({tr("the recording"), {}});
    subject_->setMinimumContentsLength(15);
    freshness_->setObjectName("freshness");
    makeBold(*freshness_);
    connect(subject_, &QComboBox::activated, this,
            [this](int index) { index == 0 ? document_.showRecording() : document_.analyseSimulation(); });
    connect(update_, &QPushButton::clicked, this, [this] {
        document_.subject() == Subject::simulation ? document_.analyseSimulation() : document_.refresh();
    });
    connect(&document, &Document::resultsChanged, this, &StepBar::showState);
    connect(&document.jobs(), &Jobs::changed, this, &StepBar::showState);
    showState();
}

void StepBar::showStep(std::optional<WorkStep> step) {
    for (const WorkStep one : allSteps) buttons_[static_cast<std::size_t>(one)]->setChecked(one == step);
    subjectRow_->setVisible(step == WorkStep::data || step == WorkStep::law);
}

void StepBar::showState() {
    for (const WorkStep step : allSteps) buttons_[static_cast<std::size_t>(step)]->showState(stateOf(step, document_));
    const bool ofSimulation = document_.subject() == Subject::simulation;
    subject_->setItemText(1, document_.study().likeData ? tr("the simulation") : tr("the running herd"));
    subject_->setCurrentIndex(ofSimulation ? 1 : 0);

    const bool working = document_.jobs().current() != nullptr;
    const bool stale = document_.shownIsStale();
    freshness_->setText(working ? tr("Updating…") : tr("Out of date"));
    freshness_->setVisible(stale);
    const bool liveGoesOn = ofSimulation && !document_.study().likeData;
    enable(*update_, !working && (stale || liveGoesOn || document_.simulatedIsStale()));
    update_->setVisible(update_->isEnabled() || liveGoesOn);
}

} // namespace drover
