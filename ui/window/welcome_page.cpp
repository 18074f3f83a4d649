#include "ui/window/welcome_page.h"

#include "ui/controls/widgets.h"

#include <QBoxLayout>

namespace drover {

WelcomePage::WelcomePage() : title_(makeHeading({})) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(28, 20, 28, 20);
    column->addStretch(1);
    showOpening(false);
    QFont large = title_->font();
    large.setPointSizeF(1.5 * large.pointSizeF());
    title_->setFont(large);
    column->addWidget(title_);
    const auto offer = [&](const QString& name, const QString& text, const QString& help,
                           void (WelcomePage::*signal)()) {
        QPushButton* button = makeButton(text, help, name);
        makeBold(*button);
        button->setMinimumSize(16 * fontMetrics().height(), 2 * fontMetrics().height() + 6);
        connect(button, &QPushButton::clicked, this, signal);
        QLabel* words = makeText();
        words->setText(help);
        column->addSpacing(18);
        column->addWidget(rowOf({button}));
        column->addWidget(words);
    };
    offer("welcome.open", tr("Open a recording…"),
          tr("Open a drone's videos, a tracker's files, tables or GPS collars. You can also drop them on this window, "
             "with a file of the fences."),
          &WelcomePage::recordingWanted);
    offer("welcome.sample", tr("See the sample"),
          tr("See what Drover finds in a simulated flock whose headings depend on its density."),
          &WelcomePage::sampleWanted);
    offer("welcome.herd", tr("Herd some sheep"),
          tr("Draw a farm, try strategies for the dogs, and let Drover find the best."), &WelcomePage::herdingWanted);
    column->addStretch(2);
}

void WelcomePage::showOpening(bool opening) {
    title_->setText(opening ? tr("Opening…") : tr("Where would you like to start?"));
}

} // namespace drover
