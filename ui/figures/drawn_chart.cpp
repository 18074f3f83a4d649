#include "ui/figures/drawn_chart.h"

#include "core/base/text.h"
#include "ui/figures/plot_parts.h"

namespace drover {
namespace {

constexpr double nearlyZero = 1e-30; // where a band or a bar ends that reaches below a logarithmic axis

void styleAxis(QCPAxis& axis, const ChartStyle& style) {
    const QPen pen(blend(style.background, style.text, 0.85F), 0.8);
    axis.setBasePen(pen);
    axis.setTickPen(pen);
    axis.setSubTicks(false);
    axis.setTickLength(0, tickLength);
    axis.setTickLabels(false);
    axis.grid()->setVisible(style.grid);
    axis.grid()->setPen(QPen(blend(style.background, style.text, 0.09F), 0.8));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

FrameAxis axisFrom(Axis axis, const std::string& ownLabel, bool logarithmic) {
    if (!ownLabel.empty()) axis.label = ownLabel;
    if (axis.range.empty()) axis.range = {0, 1};
    if (axis.range.size() == 0) axis.range.high += 1;
    logarithmic = logarithmic && axis.names.empty() && axis.range.high > 0;
    return {std::move(axis), logarithmic};
}

void settleRange(FrameAxis& axis, const std::optional<Range>& own, double leastPositive) {
    if (own && own->size() > 0 && (!axis.logarithmic || own->high > 0)) axis.range = *own;
    if (!axis.logarithmic || (own && axis.range.low > 0)) return;
    axis.range.low = 0.85 * std::min(leastPositive, axis.range.high / 2);
    if (!own) axis.range.high *= 1.15;
}

QCPScatterStyle::ScatterShape shapeOf(Marker marker) {
    using S = QCPScatterStyle;
    return std::array{S::ssNone, S::ssCircle, S::ssSquare, S::ssTriangle, S::ssDiamond, S::ssTriangleInverted}
        [static_cast<std::size_t>(marker)];
}

QString inWordsOn(const Axis& axis, double value) {
    const double place = std::clamp(std::round(value), 0.0, std::max(0.0, static_cast<double>(axis.names.size()) - 1));
    const std::string text = axis.names.empty() ? rounded(value) : axis.names[static_cast<std::size_t>(place)];
    return QString::fromStdString(axis.label.empty() ? text : axis.label + ": " + text);
}

} // namespace

DrawnChart::DrawnChart(QCustomPlot& plot, Chart chart, ChartFrame frame, ChartStyle style)
    : plot_(plot), chart_(std::move(chart)), frame_(std::move(frame)), style_(std::move(style)),
      frameLayer_(new FrameLayer(&plot, frame_.font, style_)) {
    plot.setBackground(style_.background);
    plot.addLayer(dataLayer, plot.layer("main"));
    plot.setAutoAddPlottableToLegend(false);
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMinimumSize(1, 1);
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) styleAxis(*axis, style_);
    const MapParts& map = chart_.map;
    frame_.message = QString::fromStdString(chart_.message);
    frame_.x = axisFrom(chart_.x, style_.panel.xLabel, style_.panel.logX && !map.isMap);
    frame_.y = axisFrom(chart_.y, style_.panel.yLabel, style_.panel.logY && !map.isMap);
    frame_.isMap = map.isMap;
    frame_.hasAxes = map.hasAxes;
    frame_.scaleBar = map.scaleBar;
    frame_.notesAreOnAPicture = map.picture != nullptr;
    for (const auto& [place, text] : map.notes)
        frame_.notes.emplace_back(place, QString::fromStdString(text).simplified());
    if (map.bar) {
        frameLayer_->bar = map.bar;
        frame_.bar = map.bar->scale;
        frame_.barLabel = QString::fromStdString(map.bar->label);
    }
    new MapLayer(&plot, map, style_);
    if (!chart_.legendTitle.empty()) add({.legend = chart_.legendTitle + ":"});
    for (const ChartLayer& layer : chart_.layers) add(layer);
    settleRange(frame_.x, style_.panel.xRange, leastPositive_.x);
    settleRange(frame_.y, style_.panel.yRange, leastPositive_.y);
}

const FrameLayout& DrawnChart::place(QSize size, QMargins least, const std::optional<std::array<Range, 2>>& zoomedTo) {
    ChartFrame shown = frame_;
    if (zoomedTo) std::tie(shown.x.range, shown.y.range) = std::tuple_cat(*zoomedTo);
    const FrameLayout& layout = frameLayer_->layout = layOut(shown, size, least);
    const QRect& axes = layout.axes;
    plot_.axisRect()->setMargins(
        {axes.left(), axes.top(), size.width() - axes.right() - 1, size.height() - axes.bottom() - 1});
    plot_.axisRect()->setOuterRect({{}, size});
    for (std::size_t a = 0; QCPAxis * axis : {plot_.xAxis, plot_.yAxis}) {
        const FrameAxis& wanted = a == 0 ? shown.x : shown.y;
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (const Tick& tick : layout.ticks[a]) ticker->addTick(tick.at, {});
        axis->setTicker(ticker);
        axis->setVisible(frame_.message.isEmpty() && frame_.hasAxes);
        axis->setScaleType(wanted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis->setRange(layout.ranges[a].low, layout.ranges[a].high);
        axis->setRangeReversed(wanted.downwards);
        ++a;
    }
    return layout;
}

Vec2 DrawnChart::valueAt(QPointF pixel) const {
    return {plot_.xAxis->pixelToCoord(pixel.x()), plot_.yAxis->pixelToCoord(pixel.y())};
}

QPointF DrawnChart::pixelOf(Vec2 value) const {
    return {plot_.xAxis->coordToPixel(value.x), plot_.yAxis->coordToPixel(value.y)};
}

QString DrawnChart::readingAt(QPointF pixel) const {
    if (!frame_.message.isEmpty() || !frameLayer_->layout.axes.contains(pixel.toPoint())) return {};
    Vec2 at = valueAt(pixel);
    QString first;
    double least = 10; // pixels
    for (const ChartLayer& layer : chart_.layers) {
        for (const Vec2 value : layer.areValues ? layer.points : std::span<const Vec2>()) {
            if (!isFinite(value) || QLineF(pixelOf(value), pixel).length() >= least) continue;
            least = QLineF(pixelOf(value), pixel).length();
            at = value;
            first = QString::fromStdString(layer.legend);
        }
    }
    const MapParts& map = chart_.map;
    const auto reading = [&](double value) {
        return std::isfinite(value) ? inWordsOn({frame_.barLabel.toStdString()}, value)
                                    : QObject::tr("Too few samples");
    };
    if (map.surface) first = reading(map.surface->at(at));
    for (const auto& [centre, value] : map.cells)
        if (std::max(std::abs(centre.x - at.x), std::abs(centre.y - at.y)) <= map.cell / 2)
            std::tie(at, first) = std::pair{centre, reading(value)};
    return QStringList{first, inWordsOn(frame_.x, at.x), inWordsOn(frame_.y, at.y)}.join('\n').trimmed();
}

QColor DrawnChart::inkOf(Colour colour, double opacity) const {
    const int alpha = qRound(255 * opacity);
    if (colour == ink::black && !chart_.map.picture)
        return withAlpha(blend(style_.background, style_.text, 0.92F), alpha);
    const QColor own = qColour(colour);
    const bool sinks = !chart_.map.picture && style_.background.lightness() < 128 && own.lightness() < 110;
    return withAlpha(sinks ? QColor::fromHsl(own.hslHue(), own.hslSaturation(), 100 + own.lightness() * 2 / 3) : own,
                     alpha);
}

Vec2 DrawnChart::showable(Vec2 value, double instead) {
    for (const auto& [axis, part] : {std::pair{&frame_.x, &Vec2::x}, {&frame_.y, &Vec2::y}}) {
        if (value.*part > 0)
            leastPositive_.*part = std::min(leastPositive_.*part, value.*part);
        else if (axis->logarithmic && value.*part <= 0)
            value.*part = instead;
    }
    return value;
}

void DrawnChart::add(const ChartLayer& layer) {
    const QPen pen(inkOf(layer.colour, layer.lineOpacity), layer.lineWidth, layer.dashed ? Qt::DashLine : Qt::SolidLine,
                   Qt::FlatCap, Qt::RoundJoin);
    const QBrush fill = layer.fillOpacity > 0 ? QBrush(inkOf(layer.colour, layer.fillOpacity)) : QBrush(Qt::NoBrush);
    SeriesLook look;
    if (layer.marker != Marker::none)
        look.mark = {shapeOf(layer.marker), pen, fill, layer.markerSize};
    else
        look = {layer.lineWidth > 0 ? pen : QPen(Qt::NoPen), fill};
    if (!layer.legend.empty()) {
        frame_.legend.append(QString::fromStdString(layer.legend));
        frameLayer_->looks.push_back(look);
    }
    std::vector<Vec2> points;
    QVector<QCPCurveData> data;
    for (const Vec2 given : layer.points) {
        const Vec2 point = showable(given, layer.areValues && look.fill == Qt::NoBrush ? missing : nearlyZero);
        points.push_back(isFinite(point) ? point : Vec2{missing, missing});
        data.append({static_cast<double>(data.size()), points.back().x, points.back().y});
    }
    if (look.fill != Qt::NoBrush) new AreaLayer(&plot_, std::move(points), look.fill);
    auto* curve = new QCPCurve(plot_.xAxis, plot_.yAxis);
    curve->setLayer(dataLayer);
    curve->data()->set(data, true);
    curve->setPen(look.line);
    curve->setLineStyle(look.line == Qt::NoPen ? QCPCurve::lsNone : QCPCurve::lsLine);
    curve->setScatterStyle(look.mark);
}

} // namespace drover
