#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/study/chapter.h"
#include "analysis/study/study.h"
#include "ui/figures/frame_layout.h"

#include <QImage>
#include <filesystem>
#include <map>

namespace drover {

class SvgClips;

/// One figure, or several as lettered panels, black on white at a size in millimetres. Needs a QApplication, but no
/// display.
class Sheet {
public:
    /// Of a PDF or an SVG.
    static constexpr int vectorDpi = 96;

    /// Of the recipe, only its settings count. The `charts` are those of the panels, if they have been made.
    explicit Sheet(const std::vector<Figure>& figures, const PaperFigure& recipe = {}, std::vector<Chart> charts = {});
    Sheet(Sheet&&) noexcept;
    ~Sheet();

    QSizeF millimetres() const;
    int columns() const { return columns_; }
    double textPoints() const;
    const ChartFrame& frameOf(std::size_t panel) const;
    /// It is laid out in pixels of this size whatever the screen, so every format and machine gives one picture. Qt has
    /// only whole pixels for text, so they are a little finer than `vectorDpi` if the text's size needs that.
    double layoutDpi() const { return 72 * textPixels() / textPoints(); }
    /// Of each panel's axes, in those pixels.
    const std::vector<QRect>& axes() const { return axes_; }

    void paint(QPaintDevice& device, double dpi, bool vector, const SvgClips* clips = nullptr) const;
    QImage image(double dpi) const;
    /// In one of figureFormats.
    QByteArray bytes(const std::string& format) const;
    /// One paragraph, with each panel under its letter.
    const std::string& caption() const { return caption_; }
    /// Each panel's numbers as CSV, by the name of its file, for a sheet that is called `name`.
    std::map<std::string, std::string> numbers(const std::string& name) const { return numbersOf(figures_, name); }

private:
    struct Panel;

    int textPixels() const;
    int pixelsOf(double millimetres) const;
    QFont font() const;
    int panelWidth() const;
    std::vector<int> rowHeights();
    /// Gives the panels of a row one top and bottom margin, and those of a column one left and right.
    void lineUp(std::span<const int> heights);

    std::vector<Figure> figures_;
    FigureSettings settings_;
    int columns_;
    std::string caption_;
    std::vector<std::unique_ptr<Panel>> panels_;
    std::vector<QRect> axes_;
    QSize size_;
};

QByteArray pngOf(const QImage& image);

} // namespace drover
