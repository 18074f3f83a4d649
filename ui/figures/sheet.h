#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/study/study.h"
#include "ui/figures/frame_layout.h"

#include <QImage>
#include <filesystem>
#include <map>

namespace drover {

class SvgClips;

inline const std::vector<std::string> figureFormats{"png", "pdf", "svg"};

/// One figure, or several as lettered panels, black on white at a size in millimetres. Needs a QApplication, but no
/// display.
class Sheet {
public:
    /// Figures are laid out in pixels of this size whatever the screen, so every format and machine gives one picture.
    static constexpr int layoutDpi = 96;

    /// Of the recipe, only its settings count.
    explicit Sheet(std::vector<Figure> panels, const PaperFigure& recipe = {});
    Sheet(Sheet&&) noexcept;
    ~Sheet();

    QSizeF millimetres() const;
    int columns() const { return columns_; }
    double textPoints() const;
    const ChartFrame& frameOf(std::size_t panel) const;
    /// Of each panel's axes, in the sheet.
    const std::vector<QRect>& axes() const { return axes_; }

    void paint(QPaintDevice& device, double scale, bool vector, const SvgClips* clips = nullptr) const;
    QImage image(double dpi) const;
    /// In one of figureFormats.
    QByteArray bytes(const std::string& format) const;
    /// One paragraph, with each panel under its letter.
    std::string caption() const;
    /// Each panel's numbers as CSV, by the name of its file, for a sheet that is called `name`.
    std::map<std::string, std::string> numbers(const std::string& name) const;

private:
    struct Panel;

    QFont font() const;
    int panelWidth() const;
    std::vector<int> rowHeights();
    /// Gives the panels of a row one top and bottom margin, and those of a column one left and right.
    void lineUp(std::span<const int> heights);

    std::vector<Figure> figures_;
    FigureSettings settings_;
    int columns_;
    std::vector<std::unique_ptr<Panel>> panels_;
    std::vector<QRect> axes_;
    QSize size_;
};

QByteArray pngOf(const QImage& image);

} // namespace drover
