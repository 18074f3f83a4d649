#include "ui/controls/gallery.h"

#include <QGridLayout>

namespace drover {

Gallery::Gallery(const QString& name) {
    (new QGridLayout(this))->setContentsMargins({});
    for (std::size_t i = 0; i < views_.size(); ++i) {
        views_[i] = new FigureView(name + QString::number(i), this);
        views_[i]->setMinimumHeight(225);
    }
    showMessage({});
}

void Gallery::arrange(std::size_t count) {
    auto* grid = qobject_cast<QGridLayout*>(layout());
    for (std::size_t i = 0; i < views_.size(); ++i) {
        const auto place = static_cast<int>(i == 0 ? 0 : i + count % 2);
        grid->removeWidget(views_[i]);
        grid->addWidget(views_[i], place / 2, place % 2, 1, i == 0 && count % 2 == 1 ? 2 : 1);
        views_[i]->setVisible(i < count);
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
