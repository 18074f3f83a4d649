#include "ui/window/status_widgets.h"

#include "ui/controls/widgets.h"
#include "ui/figures/colours.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace drover {

MessageBar::MessageBar(Document& document) : document_(document), text_(new LinkedText("message")) {
    connect(text_, &QLabel::linkActivated, &document, &Document::controlWanted);
    QPalette tinted;
    tinted.setColor(QPalette::Window, withAlpha(ink::vermilion, 60));
    setPalette(tinted);
    setAutoFillBackground(true);
    text_->setAlignment(Qt::AlignVCenter);
    QPushButton* dismiss = makeButton(tr("Dismiss"), tr("Hide this message"), "dismiss");
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 6, 4);
    row->addWidget(text_, 1);
    row->addWidget(dismiss);
    hide();
}

void MessageBar::showMessage(const QString& message) {
    text_->showText(message, document_.study().parameters());
    show();
}

JobStatus::JobStatus(Jobs& jobs, QWidget* parent)
    : QWidget(parent), jobs_(jobs), activity_(makeLabel()), bar_(new QProgressBar) {
    bar_->setTextVisible(false);
    bar_->setFixedSize(160, 12);
    bar_->setAccessibleName(tr("Progress"));
    QPushButton* cancel = makeButton(tr("Cancel"), tr("Stop the background work (Esc)"), "cancel");
    cancel->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    cancel->setShortcut(Qt::Key_Escape);
    cancel->setFocusPolicy(Qt::TabFocus); // a click leaves the focus where it was
    connect(cancel, &QPushButton::clicked, &jobs, &Jobs::interruptAll);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 0, 4, 0);
    row->addWidget(activity_);
    row->addWidget(bar_);
    row->addWidget(cancel);

    // The status bar keeps its height, so that the window does not jump when work starts.
    QSizePolicy policy = sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    setSizePolicy(policy);
    timer_.setInterval(50);
    connect(&timer_, &QTimer::timeout, this, &JobStatus::poll);
    connect(&jobs, &Jobs::changed, this, &JobStatus::poll);
    poll();
}

void JobStatus::poll() {
    const Progress* progress = jobs_.current();
    setVisible(progress != nullptr);
    if (progress == nullptr) {
        timer_.stop();
        return;
    }
    timer_.start();
    activity_->setText(QString::fromStdString(timeLeft_.activityOf(*progress)));
    bar_->setValue(qRound(100 * progress->fraction()));
}

} // namespace drover
