#include "ui/figures/drawn_chart.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "ui/figures/colours.h"
#include "ui/figures/plot_parts.h"

namespace drover {
namespace {

QColor blend(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

/// Round ticks, labelled as numbers are everywhere else and whatever the locale.
class RoundTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        return roundNumberBelow(std::min(2.2 / tickCount(), 0.45) * range.size());
    }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return QString::fromStdString(rounded(tick, 9));
    }
};

void styleAxis(QCPAxis& axis, const ChartStyle& style) {
    const QPen pen(blend(style.background, style.text, 0.7F), 0.8);
    axis.setBasePen(pen);
    axis.setTickPen(pen);
    axis.setSubTicks(false);
    axis.setTickLength(0, 3);
    axis.setLabelColor(style.text);
    axis.setTickLabelColor(style.text);
    axis.setLabelFont(style.font);
    axis.setTickLabelFont(style.font);
    axis.setLabelPadding(3);
    axis.setTickLabelPadding(3);
    axis.setPadding(4);
    axis.grid()->setPen(QPen(blend(style.background, style.text, 0.09F), 0.8));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

QCPGraph* addSeries(QCustomPlot& plot, std::span<const Vec2> values, const QPen& pen) {
    QCPGraph* graph = plot.addGraph();
    graph->setLayer(dataLayer);
    QVector<QCPGraphData> data;
    for (const Vec2 value : values)
        if (std::isfinite(value.x)) data.append({value.x, value.y});
    graph->data()->set(data);
    graph->setPen(pen);
    graph->setAdaptiveSampling(false);
    return graph;
}

} // namespace

DrawnChart::DrawnChart(QCustomPlot& plot, ChartStyle style) : plot_(plot), style_(std::move(style)) {
    plot.setBackground(style_.background);
    if (plot.layer(dataLayer) == nullptr) plot.addLayer(dataLayer, plot.layer("main"));
    plot.setAutoAddPlottableToLegend(false);
    plot.setPlottingHint(QCP::phCacheLabels, false);
    plot.plotLayout()->setRowSpacing(2);
    plot.plotLayout()->setMargins({2, 5, 2, 3});
    plot.axisRect()->setMinimumMargins({10, 8, 14, 10});
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
        styleAxis(*axis, style_);
        axis->setTicker(QSharedPointer<RoundTicker>::create());
        axis->ticker()->setTickCount(style_.compact ? 4 : 6);
    }
}

void DrawnChart::addText(const std::string& text, const QFont& font, const QColor& colour) {
    plot_.plotLayout()->insertRow(textRows_);
    plot_.plotLayout()->addElement(textRows_++, 0, new WrappedText(&plot_, QString::fromStdString(text), font, colour));
}

void DrawnChart::title(const std::string& text) {
    QFont font = style_.font;
    font.setBold(true);
    const std::string& chosen = style_.title.empty() ? text : style_.title;
    if (style_.titles || !style_.letter.empty())
        addText(style_.letter + (style_.titles ? chosen : ""), font, style_.text);
}

void DrawnChart::caption(const std::string& text) {
    if (!style_.compact && style_.captions) addText(text, style_.font, blend(style_.background, style_.text, 0.75F));
}

void DrawnChart::message(const std::string& text) {
    plot_.xAxis->setVisible(false);
    plot_.yAxis->setVisible(false);
    auto* note =
        new WrappedText(&plot_, QString::fromStdString(text), style_.font, blend(style_.background, style_.text, 0.7F));
    plot_.axisRect()->insetLayout()->addElement(note, QRectF(0, 0.3, 1, 0.4));
}

void DrawnChart::axes(const Axis& x, const Axis& y) {
    for (const auto& [axis, wanted] : {std::pair{plot_.xAxis, &x}, {plot_.yAxis, &y}}) {
        const std::string& own = axis == plot_.xAxis ? style_.xLabel : style_.yLabel;
        axis->setLabel(QString::fromStdString(own.empty() ? wanted->label : own));
        if (const std::size_t count = wanted->names.size(); count > 0) {
            auto ticker = QSharedPointer<QCPAxisTickerText>::create();
            const bool words = !parseNumber(wanted->names[0]);
            const std::size_t mostNamed =
                axis == plot_.yAxis && words ? 24 : 12; // a row without its word means nothing
            for (std::size_t i = 0; i < count; i += count / (mostNamed + 1) + 1)
                ticker->addTick(static_cast<double>(i), QString::fromStdString(wanted->names[i]));
            axis->setTicker(ticker);
            axis->setRangeReversed(axis == plot_.yAxis && words);
            if (axis == plot_.xAxis && (words || count > 8) && count > 2) axis->setTickLabelRotation(-30);
        }
        const Range range = wanted->range.empty() ? Range{0, 1} : wanted->range;
        axis->setRange(range.low, range.size() > 0 ? range.high : range.low + 1);
    }
}

void DrawnChart::addToLegend(QCPAbstractPlottable* series, const std::string& name) {
    if (name.empty()) return;
    if (legend_ == nullptr) {
        legend_ = new QCPLegend;
        auto* row = new QCPLayoutGrid;
        plot_.plotLayout()->addElement(plot_.plotLayout()->rowCount(), 0, row);
        plot_.plotLayout()->setRowStretchFactor(plot_.plotLayout()->rowCount() - 1, 0.001);
        // Empty cells on both sides centre it.
        row->addElement(0, 0, new QCPLayoutElement);
        row->addElement(0, 1, legend_);
        row->addElement(0, 2, new QCPLayoutElement);
        row->setColumnStretchFactor(1, 0.001);
        row->setColumnSpacing(0);
        legend_->setFillOrder(QCPLayoutGrid::foColumnsFirst);
        legend_->setWrap(style_.narrow ? 2 : 4);
        legend_->setBorderPen(Qt::NoPen);
        legend_->setBrush(Qt::NoBrush);
        legend_->setFont(style_.font);
        legend_->setTextColor(style_.text);
        legend_->setIconSize(18, QFontMetrics(style_.font).height());
        legend_->setIconTextPadding(7);
        legend_->setMargins({});
    }
    series->setName(QString::fromStdString(name));
    series->addToLegend(legend_);
    legend_->itemWithPlottable(series)->setMargins({0, 0, 0, 2}); // or a scaled export clips the descenders
}

void DrawnChart::points(std::span<const Vec2> values, Colour colour, const std::string& name, bool hollow) {
    const bool crowded = values.size() > 60;
    QCPGraph* graph = addSeries(plot_, values, QPen(qColour(colour)));
    graph->setLineStyle(QCPGraph::lsNone);
    const QPen outline(crowded ? withAlpha(colour, 0) : qColour(colour), 1);
    const QBrush fill = hollow ? QBrush(Qt::NoBrush) : QBrush(withAlpha(colour, crowded ? 130 : 255));
    graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, outline, fill, crowded ? 4 : 4.5));
    addToLegend(graph, name);
}

void DrawnChart::line(std::span<const Vec2> values, Colour colour, const std::string& name, bool dashed) {
    addToLegend(addSeries(plot_, values, QPen(qColour(colour), 1.6, dashed ? Qt::DashLine : Qt::SolidLine)), name);
}

void DrawnChart::path(std::span<const Vec2> values, Colour colour, const std::string& name, bool thin) {
    auto* curve = new QCPCurve(plot_.xAxis, plot_.yAxis);
    curve->setLayer(dataLayer);
    curve->setPen(QPen(withAlpha(colour, thin ? 150 : 255), thin ? 0.6 : 1.3));
    for (const Vec2 point : values) curve->addData(point.x, point.y);
    addToLegend(curve, name);
}

void DrawnChart::label(Vec2 place, const std::string& text) {
    auto* item = new QCPItemText(&plot_);
    item->setLayer(dataLayer);
    item->position->setCoords(place.x, place.y);
    item->setPositionAlignment(Qt::AlignLeft | Qt::AlignTop);
    item->setText(QString::fromStdString(text));
    item->setFont(style_.font);
    item->setColor(blend(style_.background, style_.text, 0.7F));
}

void DrawnChart::band(std::span<const Vec2> lower, std::span<const Vec2> upper, Colour colour,
                      const std::string& name) {
    QCPGraph* floor = addSeries(plot_, lower, Qt::NoPen);
    QCPGraph* ceiling = addSeries(plot_, upper, Qt::NoPen);
    ceiling->setBrush(withAlpha(colour, 50));
    ceiling->setChannelFillGraph(floor);
    addToLegend(ceiling, name);
}

void DrawnChart::histogram(std::span<const Vec2> values, Colour colour, const std::string& name) {
    QCPGraph* graph = addSeries(plot_, values, QPen(qColour(colour), 1.2));
    graph->setLineStyle(QCPGraph::lsStepCenter);
    graph->setBrush(withAlpha(colour, 60));
    addToLegend(graph, name);
}

void DrawnChart::whiskers(std::span<const Vec2> from, std::span<const Vec2> to, Colour colour) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (!isFinite(from[i] + to[i])) continue;
        auto* stroke = new QCPItemLine(&plot_);
        stroke->setLayer(dataLayer);
        stroke->start->setCoords(from[i].x, from[i].y);
        stroke->end->setCoords(to[i].x, to[i].y);
        stroke->setPen(QPen(withAlpha(colour, 170), 1.2));
    }
}

void DrawnChart::squares(std::vector<Square> cells, double size, bool equalAspect) {
    new SquareLayer(&plot_, std::move(cells), size, blend(style_.background, style_.text, 0.17F));
    if (!equalAspect) return;
    QObject::connect(&plot_, &QCustomPlot::afterLayout, &plot_,
                     [&plot = plot_, x = plot_.xAxis->range(), y = plot_.yAxis->range()] {
                         // New ranges can change the tick labels, and those the margins, so settle in a few rounds.
                         for (int round = 0; round < 3; ++round) {
                             const QSizeF room = QSizeF(plot.axisRect()->size()).expandedTo({1, 1});
                             const double perPixel = std::max(x.size() / room.width(), y.size() / room.height());
                             plot.xAxis->setRange(x.center(), perPixel * room.width(), Qt::AlignCenter);
                             plot.yAxis->setRange(y.center(), perPixel * room.height(), Qt::AlignCenter);
                             plot.plotLayout()->update(QCPLayoutElement::upPreparation);
                             if (round == 2) break;
                             plot.plotLayout()->update(QCPLayoutElement::upMargins);
                             plot.plotLayout()->update(QCPLayoutElement::upLayout);
                         }
                     });
}

void DrawnChart::colourBar(const ColourScale& scale, const std::string& label, Colour (*colourAt)(double)) {
    auto* bar = new QCPAxisRect(&plot_);
    plot_.plotLayout()->addElement(plot_.plotLayout()->rowCount(), 0, bar);
    bar->setMinimumSize(0, 9);
    bar->setMaximumSize(QWIDGETSIZE_MAX, 9);
    new ColourStrip(*bar, colourAt);
    QCPAxis* along = bar->axis(QCPAxis::atBottom);
    along->setRange(0, 1);

    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const double value : scale.ticks(style_.compact ? 0.17 : 0.09))
        ticker->addTick(scale.position(value), QString::fromStdString(rounded(value, 6)));
    // axes() lists them in the order of a hash, which would make each run's files differ.
    for (const auto side : {QCPAxis::atLeft, QCPAxis::atRight, QCPAxis::atTop, QCPAxis::atBottom}) {
        QCPAxis* axis = bar->axis(side);
        styleAxis(*axis, style_);
        axis->setLayer("axes");
        axis->setVisible(true);
        axis->grid()->setVisible(false);
        axis->setTicks(axis == along);
        if (axis != along) axis->setPadding(0);
    }
    along->setTicker(ticker);
    along->setLabel(QString::fromStdString(label));
    auto* sides = new QCPMarginGroup(&plot_);
    plot_.axisRect()->setMarginGroup(QCP::msLeft | QCP::msRight, sides);
    bar->setMarginGroup(QCP::msLeft | QCP::msRight, sides);
    bar->setMinimumMargins({});
}

} // namespace drover
