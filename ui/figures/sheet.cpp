#include "ui/figures/sheet.h"

#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "ui/figures/drawn_chart.h"
#include "ui/figures/svg_clips.h"

#include <qcustomplot.h>

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <numeric>

namespace drover {
namespace {

constexpr double millimetresPerInch = 25.4;
constexpr double pixelsPerMillimetre = Sheet::vectorDpi / millimetresPerInch;
constexpr int leastPictureDpi = 300;
constexpr double lowestSheet = 30; // mm
constexpr int gutter = 10;

/// How high a panel's axes should be when they are `width` wide.
int usualHeight(const ChartFrame& frame, int width) {
    const double shape = frame.isMap ? std::clamp(frame.y.range.size() / frame.x.range.size(), 0.45, 1.0) : 0.68;
    const int height = qRound(std::clamp(shape * width, 30 * pixelsPerMillimetre, 95 * pixelsPerMillimetre));
    return frame.y.downwards ? std::clamp(28 * static_cast<int>(frame.y.names.size()), std::min(height, 90), height)
                             : height;
}

/// Qt escapes a title that it is given from version 6.5 on, and not before. So these go into its SVG afterwards.
QByteArray titled(QByteArray svg, const QString& title, const QString& description) {
    for (const auto& [tag, text] : {std::pair<QByteArray, QString>{"title>", title}, {"desc>", description}}) {
        const qsizetype start = svg.indexOf('<' + tag) + 1 + tag.size();
        svg.replace(start, svg.indexOf("</" + tag) - start, text.toHtmlEscaped().toUtf8());
    }
    return svg;
}

} // namespace

struct Sheet::Panel {
    Panel(Chart made, ChartFrame frame, ChartStyle style)
        : chart(plot, std::move(made), std::move(frame), std::move(style)) {}

    QCustomPlot plot;
    DrawnChart chart;
    QRect area;
    FrameLayout layout;
};

Sheet::Sheet(const std::vector<Figure>& figures, const PaperFigure& recipe, std::vector<Chart> charts)
    : figures_(panelsOf(figures)), settings_(settingsFor(figures, recipe.settings)),
      columns_(settings_.columnsFor(figures_.size())) {
    if (settings_.height > 0) settings_.height = std::max(settings_.height, lowestSheet);
    if (charts.empty()) charts = chartsOf(figures_);
    caption_ = captionOf(figures_, charts);
    for (std::size_t p = 0; p < figures_.size(); ++p) {
        const auto later = recipe.laterPanels.find(p);
        const Settings none;
        const Settings& ofLater = later != recipe.laterPanels.end() ? later->second : none;
        const auto own = readSettings<PanelSettings>(p == 0 ? recipe.settings : ofLater);
        const std::string title = own.title.empty() && settings_.titles ? figures_[p].title : own.title;
        const ChartFrame frame{.font = font(),
                               .letter = QString::fromStdString(figures_.size() > 1 ? letterOf(p) : ""),
                               .title = QString::fromStdString(title),
                               .caption = QString::fromStdString(settings_.captions ? charts[p].caption : ""),
                               .centred = figures_.size() == 1,
                               .legendPlace = settings_.legend};
        panels_.push_back(
            std::make_unique<Panel>(std::move(charts[p]), frame,
                                    ChartStyle{.grid = settings_.grid,
                                               .picturePixels = std::max(settings_.dpi, leastPictureDpi) / layoutDpi(),
                                               .panel = own}));
    }
    const std::vector<int> heights = rowHeights();
    lineUp(heights);
    size_ = {pixelsOf(settings_.width),
             settings_.height > 0 ? pixelsOf(settings_.height) : std::reduce(heights.begin(), heights.end(), 1)};
}

Sheet::Sheet(Sheet&&) noexcept = default;
Sheet::~Sheet() = default;

QSizeF Sheet::millimetres() const {
    return {settings_.width,
            settings_.height > 0 ? settings_.height : size_.height() * millimetresPerInch / layoutDpi()};
}

double Sheet::textPoints() const {
    return settings_.textPointsFor(figures_.size());
}

const ChartFrame& Sheet::frameOf(std::size_t panel) const {
    return panels_.at(panel)->chart.frame();
}

int Sheet::textPixels() const {
    return qCeil(textPoints() * vectorDpi / 72 - 1e-9);
}

int Sheet::pixelsOf(double millimetres) const {
    return qRound(millimetres * layoutDpi() / millimetresPerInch);
}

QFont Sheet::font() const {
    QFont font;
    font.setFamilies({QString::fromStdString(settings_.font.empty() ? "Arial" : settings_.font), "Arial",
                      "Liberation Sans", "Helvetica"});
    font.setPixelSize(textPixels());
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

int Sheet::panelWidth() const {
    return (pixelsOf(settings_.width) - gutter * (columns_ - 1)) / columns_;
}

std::vector<int> Sheet::rowHeights() {
    const std::size_t rows = (panels_.size() + columns_ - 1) / columns_;
    std::vector<int> heights(rows, pixelsOf(settings_.height) / std::max(1, static_cast<int>(rows)));
    if (settings_.height > 0) return heights;
    // The text round the axes depends a little on their height, so it is measured again.
    std::ranges::fill(heights, panelWidth());
    for (int round = 0; round < 3; ++round) {
        lineUp(heights);
        std::ranges::fill(heights, 0);
        for (std::size_t p = 0; p < panels_.size(); ++p) {
            const FrameLayout& layout = panels_[p]->layout;
            const QMargins& margins = layout.margins;
            const int axes = std::max(layout.namesHeight, usualHeight(panels_[p]->chart.frame(),
                                                                      panelWidth() - margins.left() - margins.right()));
            heights[p / columns_] = std::max(heights[p / columns_], axes + margins.top() + margins.bottom());
        }
    }
    return heights;
}

void Sheet::lineUp(std::span<const int> heights) {
    std::vector<QMargins> ofColumn(columns_);
    std::vector<QMargins> ofRow(heights.size());
    axes_.resize(panels_.size());
    for (int round = 0; round < 3; ++round) {
        for (std::size_t p = 0; p < panels_.size(); ++p) {
            Panel& panel = *panels_[p];
            const auto row = static_cast<int>(p / columns_);
            const auto column = static_cast<int>(p % columns_);
            panel.area = {column * (panelWidth() + gutter), std::reduce(heights.begin(), heights.begin() + row),
                          panelWidth(), heights[row]};
            panel.layout = panel.chart.place(panel.area.size(), ofColumn[column] | ofRow[row]);
            const QMargins& own = panel.layout.margins;
            ofColumn[column] = {own.left(), 0, own.right(), 0};
            ofRow[row] = {0, own.top(), 0, own.bottom()};
            axes_[p] = panel.layout.axes.translated(panel.area.topLeft());
        }
    }
}

void Sheet::paint(QPaintDevice& device, double dpi, bool vector, const SvgClips* clips) const {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, vector);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(dpi / layoutDpi(), dpi / layoutDpi());
    painter.fillRect(QRect({}, size_), Qt::white);
    for (const std::unique_ptr<Panel>& panel : panels_) {
        const auto marks = clips != nullptr ? clips->mark(panel->plot) : nullptr;
        painter.translate(panel->area.topLeft());
        panel->plot.toPainter(&painter, panel->area.width(), panel->area.height());
        painter.translate(-panel->area.topLeft());
    }
}

QByteArray pngOf(const QImage& image) {
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    image.save(&out, "png", 80);
    return out.data();
}

QImage Sheet::image(double dpi) const {
    QImage image((millimetres() * dpi / millimetresPerInch).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    image.fill(Qt::white);
    paint(image, dpi, false);
    image.setDotsPerMeterX(qRound(1000 * dpi / millimetresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray Sheet::bytes(const std::string& format) const {
    QStringList titles;
    for (const Figure& figure : figures_) titles.append(QString::fromStdString(figure.title));
    const QString title = titles.join("; ");
    if (format == "png") return pngOf(image(settings_.dpi));
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    if (format == "pdf") {
        QPdfWriter writer(&out);
        writer.setTitle(title);
        writer.setCreator("Drover");
        writer.setResolution(vectorDpi);
        writer.setPageSize(QPageSize(millimetres(), QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        paint(writer, vectorDpi, true);
    } else {
        QSvgGenerator generator;
        generator.setOutputDevice(&out);
        generator.setTitle("title");
        generator.setDescription("description");
        generator.setResolution(vectorDpi);
        const QSizeF size = millimetres() * pixelsPerMillimetre;
        generator.setSize(size.toSize());
        generator.setViewBox(QRectF({}, size));
        const SvgClips clips;
        paint(generator, vectorDpi, true, &clips);
        return titled(clips.appliedTo(out.data()), title, QString::fromStdString(caption()));
    }
    return out.data();
}

} // namespace drover
