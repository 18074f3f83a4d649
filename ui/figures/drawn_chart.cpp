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

/// Each ink has a shape too, for readers who cannot tell the colours apart.
QCPScatterStyle::ScatterShape shapeOf(Colour colour) {
    if (colour == ink::vermilion) return QCPScatterStyle::ssSquare;
    if (colour == ink::green) return QCPScatterStyle::ssTriangle;
    if (colour == ink::purple) return QCPScatterStyle::ssDiamond;
    return colour == ink::yellow ? QCPScatterStyle::ssTriangleInverted : QCPScatterStyle::ssCircle;
}

QString inWordsOn(const Axis& axis, double value) {
    const double place = std::clamp(std::round(value), 0.0, std::max(0.0, static_cast<double>(axis.names.size()) - 1));
    const std::string text = axis.names.empty() ? rounded(value) : axis.names[static_cast<std::size_t>(place)];
    return QString::fromStdString(axis.label.empty() ? text : axis.label + ": " + text);
}

} // namespace

DrawnChart::DrawnChart(QCustomPlot& plot, const Figure& figure, ChartFrame frame, ChartStyle style)
    : plot_(plot), frame_(std::move(frame)), style_(std::move(style)),
      frameLayer_(new FrameLayer(&plot, frame_.font, style_)) {
    plot.setBackground(style_.background);
    plot.addLayer(dataLayer, plot.layer("main"));
    plot.setAutoAddPlottableToLegend(false);
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMinimumSize(1, 1);
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) styleAxis(*axis, style_);
    figure.draw(*this);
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
        axis->setVisible(frame_.message.isEmpty());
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
    for (const auto& [name, values] : readable_) {
        for (const Vec2 value : values) {
            if (!isFinite(value) || QLineF(pixelOf(value), pixel).length() >= least) continue;
            least = QLineF(pixelOf(value), pixel).length();
            at = value;
            first = QString::fromStdString(name);
        }
    }
    if (const Square* cell = squares_ != nullptr ? squares_->cellAt(at) : nullptr) {
        at = cell->centre;
        first = cell->colour ? inWordsOn({frame_.barLabel.toStdString()}, cell->value) : QObject::tr("Too few samples");
    }
    return QStringList{first, inWordsOn(frame_.x, at.x), inWordsOn(frame_.y, at.y)}.join('\n').trimmed();
}

QColor DrawnChart::inkOf(Colour colour, int alpha) const {
    const QColor own = qColour(colour);
    const bool sinks = style_.background.lightness() < 128 && own.lightness() < 110;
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

void DrawnChart::message(const std::string& text) {
    frame_.message = QString::fromStdString(text.empty() ? " " : text);
}

void DrawnChart::axes(const Axis& x, const Axis& y, bool isMap) {
    frame_.isMap = isMap;
    frame_.x = axisFrom(x, style_.panel.xLabel, style_.panel.logX && !isMap);
    frame_.y = axisFrom(y, style_.panel.yLabel, style_.panel.logY && !isMap);
    frame_.y.downwards = !y.names.empty() && !parseNumber(y.names[0]);
}

void DrawnChart::legendTitle(const std::string& text) {
    addToLegend({}, text + ":");
}

void DrawnChart::addToLegend(const SeriesLook& look, const std::string& name) {
    if (name.empty()) return;
    frame_.legend.append(QString::fromStdString(name));
    frameLayer_->looks.push_back(look);
}

void DrawnChart::addSeries(std::span<const Vec2> values, const SeriesLook& look, const std::string& name) {
    QCPGraph* graph = plot_.addGraph();
    QVector<QCPGraphData> data;
    for (const Vec2 given : values)
        if (const Vec2 value = showable(given, look.fill == Qt::NoBrush ? missing : nearlyZero); std::isfinite(value.x))
            data.append({value.x, value.y});
    graph->setLayer(dataLayer);
    graph->data()->set(data);
    graph->setAdaptiveSampling(false);
    graph->setPen(look.line);
    graph->setBrush(look.fill);
    graph->setScatterStyle(look.mark);
    addToLegend(look, name);
    readable_.emplace_back(name, std::vector(values.begin(), values.end()));
}

void DrawnChart::points(std::span<const Vec2> values, Colour colour, const std::string& name, bool hollow) {
    const bool crowded = values.size() > 60;
    const QBrush fill = hollow ? QBrush(Qt::NoBrush) : QBrush(inkOf(colour, crowded ? 130 : 255));
    const QPen outline(inkOf(colour, crowded && !hollow ? 0 : 255), crowded ? 0.6 : 1);
    addSeries(values, {.mark = {shapeOf(colour), outline, fill, crowded ? 3.5 : 4.2}}, name);
    plot_.graph()->setLineStyle(QCPGraph::lsNone);
}

void DrawnChart::line(std::span<const Vec2> values, Colour colour, const std::string& name, bool dashed) {
    addSeries(values,
              {.line = QPen(inkOf(colour), values.size() > 150 ? 0.9 : 1.4, dashed ? Qt::DashLine : Qt::SolidLine)},
              name);
}

void DrawnChart::path(std::span<const Vec2> values, Colour colour, const std::string& name, bool thin) {
    const SeriesLook look{.line = QPen(inkOf(colour, thin ? 150 : 255), thin ? 0.6 : 1.3)};
    auto* curve = new QCPCurve(plot_.xAxis, plot_.yAxis);
    curve->setLayer(dataLayer);
    curve->setPen(look.line);
    for (const Vec2 point : values) curve->addData(point.x, point.y);
    addToLegend(look, name);
}

void DrawnChart::label(Vec2 place, const std::string& text) {
    frame_.notes.emplace_back(place, QString::fromStdString(text).simplified());
}

void DrawnChart::band(std::span<const Vec2> lower, std::span<const Vec2> upper, Colour colour,
                      const std::string& name) {
    addSeries(lower, {.fill = Qt::transparent}, {});
    QCPGraph* floor = plot_.graph();
    floor->setBrush(Qt::NoBrush);
    addSeries(upper, {.fill = inkOf(colour, 50)}, name);
    plot_.graph()->setChannelFillGraph(floor);
    readable_.resize(readable_.size() - 2);
}

void DrawnChart::histogram(std::span<const Vec2> values, Colour colour, const std::string& name) {
    addSeries(values, {.line = QPen(inkOf(colour), 1.1), .fill = inkOf(colour, 55)}, name);
    plot_.graph()->setLineStyle(QCPGraph::lsStepCenter);
}

void DrawnChart::whiskers(std::span<const Vec2> from, std::span<const Vec2> to, Colour colour) {
    std::vector<std::array<Vec2, 2>> strokes;
    for (std::size_t i = 0; i < from.size(); ++i)
        if (isFinite(from[i] + to[i])) strokes.push_back({showable(from[i], nearlyZero), showable(to[i], nearlyZero)});
    new StrokeLayer(&plot_, std::move(strokes), QPen(inkOf(colour, 190), 1));
}

void DrawnChart::squares(std::vector<Square> cells, double size) {
    squares_ = new SquareLayer(&plot_, std::move(cells), size, blend(style_.background, style_.text, 0.25F));
}

void DrawnChart::colourBar(const ColourScale& scale, const std::string& label, Colour (*colourAt)(double)) {
    frame_.bar = scale;
    frame_.barLabel = QString::fromStdString(label);
    frameLayer_->colourAt = colourAt;
}

} // namespace drover
