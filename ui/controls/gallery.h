#pragma once

#include "ui/figures/figure_view.h"

namespace drover {

/// Figures, two in a row, but for those that are wide.
class Gallery : public QWidget {
public:
    /// Its views are called NAME0, NAME1, ….
    explicit Gallery(const QString& name);

    void showFigures(const std::vector<Figure>& figures);
    /// In place of any figures.
    void showMessage(const std::string& text);

private:
    void arrange(std::size_t count);

    std::array<FigureView*, 16> views_{};
};

} // namespace drover
