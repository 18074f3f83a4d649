#include "ui/field/view_bar.h"

#include "ui/controls/widgets.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace drover {

ViewBar::ViewBar(QWidget* parent)
    : QWidget(parent), follow(new QAction(tr("&Follow"), this)), fit(new QAction(tr("F&it"), this)),
      colourBy_(new QComboBox) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 0, 2, 0);
    row->setSpacing(2);

    auto* group = new QActionGroup(this);
    for (const QString& text : {tr("&Simulated"), tr("&Recording"), tr("&Both")}) sides_.append(group->addAction(text));
    for (QAction* side : sides_) side->setCheckable(true);
    sides_[0]->setChecked(true);
    row->addWidget(makeToolButton(sides_[0], "showSimulated", Qt::CTRL | Qt::Key_1, tr("Show the simulated herd")));
    row->addWidget(makeToolButton(sides_[1], "showReal", Qt::CTRL | Qt::Key_2, tr("Show the recording")));
    row->addWidget(
        makeToolButton(sides_[2], "showBoth", Qt::CTRL | Qt::Key_3, tr("Show both, on one clock and one scale")));
    connect(group, &QActionGroup::triggered, this, &ViewBar::showingChanged);
    row->addStretch();

    follow->setCheckable(true);
    row->addWidget(
        makeToolButton(follow, "follow", Qt::CTRL | Qt::Key_L, tr("Keep the herd in the middle of the view")));
    row->addWidget(makeToolButton(fit, "fit", Qt::CTRL | Qt::Key_0,
                                  tr("Zoom to the herd when following it, and else to the whole field")));
    colourBy_->addItems({tr("No colours"), tr("Speed"), tr("Density"), tr("Deviation"), tr("Fear"), tr("State")});
    colourBy_->setObjectName("colourBy");
    colourBy_->setAccessibleName(tr("Colour by"));
    colourBy_->setToolTip(tr("Colour the animals by a measure"));
    connect(colourBy_, &QComboBox::currentIndexChanged, this, &ViewBar::optionsChanged);
    row->addWidget(colourBy_);

    overlays_ = {addOverlay(tr("&Trails"), tr("Where each animal has just been")),
                 addOverlay(tr("Flight &zones"), tr("How near a simulated dog must be to move a sheep")),
                 addOverlay(tr("Steering &points"), tr("Where each simulated dog is making for")),
                 addOverlay(tr("Deviation &map"), tr("The ground map under a herd that has been analysed")),
                 addOverlay(tr("I&ds"), tr("Each recorded animal's id"))};
    auto* overlays = new QToolButton;
    overlays->setText(tr("Overlays  "));
    overlays->setToolTip(tr("Draw trails, flight zones, steering points or the map"));
    overlays->setAutoRaise(true);
    overlays->setPopupMode(QToolButton::InstantPopup);
    overlays->setMenu(new QMenu(overlays));
    overlays->menu()->addActions(overlays_);
    overlays->menu()->setToolTipsVisible(true);
    row->addWidget(overlays);
}

QAction* ViewBar::addOverlay(const QString& text, const QString& help) {
    auto* action = new QAction(text, this);
    action->setToolTip(help);
    action->setCheckable(true);
    connect(action, &QAction::toggled, this, &ViewBar::optionsChanged);
    return action;
}

Showing ViewBar::showing() const {
    return static_cast<Showing>(std::ranges::find_if(sides_, &QAction::isChecked) - sides_.begin());
}

void ViewBar::setShowing(Showing showing) {
    sides_[static_cast<int>(showing)]->trigger();
}

void ViewBar::showIds() {
    overlays_[4]->setChecked(true);
}

DrawOptions ViewBar::options() const {
    return {static_cast<ColourBy>(colourBy_->currentIndex()),
            overlays_[0]->isChecked(),
            overlays_[1]->isChecked(),
            overlays_[2]->isChecked(),
            overlays_[3]->isChecked(),
            overlays_[4]->isChecked()};
}

QList<QAction*> ViewBar::menuActions() const {
    return sides_ + QList<QAction*>{nullptr, follow, fit, nullptr} + overlays_;
}

} // namespace drover
