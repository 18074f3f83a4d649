#include "ui/panes/page.h"

#include "ui/controls/widgets.h"

#include <QBoxLayout>

namespace drover {

Page::Page(Document& document, const QString& answerName)
    : document_(document), answer_(new AnswerCard(document, answerName)), column_(new QVBoxLayout(this)),
      controls_(columnOf({})) {
    column_->setContentsMargins(10, 8, 10, 6);
    column_->addWidget(answer_);
    column_->addStretch();
}

void Page::add(QWidget* widget, int stretch) {
    column_->insertWidget(column_->count() - 1, widget, stretch);
}

void Page::addControls(const QString& title, std::initializer_list<QWidget*> widgets, bool open) {
    controls_->layout()->addWidget(Fold::section(title, widgets, open));
}

} // namespace drover
