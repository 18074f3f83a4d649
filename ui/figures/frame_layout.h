#pragma once

#include "analysis/figures/chart.h"
#include "analysis/figures/figure_settings.h"
#include "ui/figures/ticks.h"

#include <QFont>
#include <QLineF>
#include <QRect>
#include <QStringList>

namespace drover {

struct FrameAxis : Axis {
    bool logarithmic = false;
};

/// All that stands round a chart's data.
struct ChartFrame {
    QFont font;
    QString letter;
    QString title;
    QString caption;
    QSizeF corner{0, 0}; ///< that buttons take at the top right
    QString message;     ///< in place of the axes
    FrameAxis x;
    FrameAxis y;
    bool isMap = false;
    bool hasAxes = true;
    bool centred = true; ///< a map that is narrower than its room; else it keeps to the left
    QStringList legend;
    LegendPlace legendPlace = LegendPlace::above;
    std::optional<ColourScale> bar;
    QString barLabel;
    std::vector<std::pair<Vec2, QString>> notes; ///< among the data
    bool notesAreOnAPicture = false;
    std::optional<Units> scaleBar;
};

struct TextLine {
    enum class Kind : std::uint8_t { plain, bold, faint, upright, outlined };

    QPointF start; ///< on the baseline
    QString text;
    Kind kind = Kind::plain;
};

/// Where each part of a frame goes, in pixels. No text leaves the panel or meets another.
struct FrameLayout {
    QMargins margins; ///< that the text needs round the axes
    QRect axes;
    std::array<Range, 2> ranges; ///< of x and y; a map's may be wider than asked for
    std::array<std::vector<Tick>, 2> ticks;
    std::vector<TextLine> lines;
    std::vector<QRectF> icons; ///< of each entry of the legend
    QRectF plate;              ///< behind a legend that stands inside the axes
    QRectF scalePlate;         ///< behind the scale bar and its text
    QLineF scaleBar;
    QRectF bar;
    std::vector<double> barTicks; ///< as heights in the panel
    int namesHeight = 0;          ///< what the y axis needs in order to show all of its names
};

/// The margins are no smaller than `least`, which is how the axes of several panels line up.
FrameLayout layOut(const ChartFrame& frame, QSize size, QMargins least = {});

inline constexpr int tickLength = 3;

} // namespace drover
