#include "ui/controls/fold.h"

#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QToolButton>

namespace drover {

Fold::Fold(const QString& title, std::initializer_list<QWidget*> content, bool open)
    : title_(new QToolButton), body_(columnOf(content)) {
    title_->setObjectName("fold." + title);
    title_->setText(title);
    title_->setToolTip(tr("Show or hide this"));
    title_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    title_->setAutoRaise(true);
    title_->setIconSize({9, 9});
    connect(title_, &QToolButton::clicked, this, [this] { setOpen(!isOpen()); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(title_);
    column->addWidget(body_);
    setOpen(open);
}

Fold* Fold::section(const QString& title, std::initializer_list<QWidget*> content, bool open) {
    auto* fold = new Fold(title, content, open);
    makeBold(*fold->title_);
    fold->body_->layout()->setContentsMargins(4, 0, 0, 6);
    return fold;
}

void Fold::setOpen(bool open) {
    body_->setVisible(open);
    title_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
}

} // namespace drover
