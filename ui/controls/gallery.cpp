#include "ui/controls/gallery.h"

#include <QGridLayout>

namespace drover {

Gallery::Gallery(const QString& name) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    for (const int column : {0, 1}) grid->setColumnStretch(column, 1);
    for (std::size_t i = 0; i < views_.size(); ++i) views_[i] = new FigureView(name + QString::number(i), this);
    showMessage({});
}

void Gallery::arrange(std::size_t count) {
    auto* grid = qobject_cast<QGridLayout*>(layout());
    const auto isNarrow = [&](std::size_t i) { return i < count && !views_[i]->figure().wide; };
    int place = 0;
    for (std::size_t i = 0; i < views_.size(); ++i) {
        const int span = place % 2 == 1 || (isNarrow(i) && isNarrow(i + 1)) ? 1 : 2;
        grid->removeWidget(views_[i]);
        grid->addWidget(views_[i], place / 2, place % 2, 1, span);
        views_[i]->setVisible(i < count);
        place += span;
    }
}

void Gallery::showFigures(const std::vector<Figure>& figures) {
    const std::size_t count = std::min(figures.size(), views_.size());
    for (std::size_t i = 0; i < count; ++i) views_[i]->setFigure(figures[i]);
    arrange(count);
}

void Gallery::showMessage(const std::string& text) {
    views_[0]->setMessage(text);
    arrange(1);
}

} // namespace drover
