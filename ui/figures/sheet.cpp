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
constexpr double pixelsPerMillimetre = Sheet::layoutDpi / millimetresPerInch;
constexpr double lowestSheet = 30; // mm
constexpr int gutter = 10;

std::string letterOf(std::size_t panel) {
    return {static_cast<char>('a' + panel % 26)};
}

int columnsWanted(const FigureSettings& settings) {
    if (settings.columns > 0) return settings.columns;
    return settings.width < 120 ? 1 : 2;
}

/// How high a panel's axes should be when they are `width` wide.
int usualHeight(const ChartFrame& frame, int width) {
    const double shape = frame.isMap ? std::clamp(frame.y.range.size() / frame.x.range.size(), 0.45, 1.0) : 0.68;
    const int height = qRound(std::clamp(shape * width, 30 * pixelsPerMillimetre, 95 * pixelsPerMillimetre));
    return frame.y.downwards ? std::clamp(28 * static_cast<int>(frame.y.names.size()), std::min(height, 90), height)
                             : height;
}

} // namespace

struct Sheet::Panel {
    Panel(const Figure& figure, ChartFrame frame, ChartStyle style)
        : chart(plot, figure, std::move(frame), std::move(style)) {}

    QCustomPlot plot;
    DrawnChart chart;
    QRect area;
    FrameLayout layout;
};

Sheet::Sheet(std::vector<Figure> panels, const PaperFigure& recipe)
    : figures_(std::move(panels)), settings_(readSettings<FigureSettings>(recipe.settings)),
      columns_(std::max(1, std::min(static_cast<int>(figures_.size()), columnsWanted(settings_)))) {
    if (settings_.height > 0) settings_.height = std::max(settings_.height, lowestSheet);
    for (std::size_t p = 0; p < figures_.size(); ++p) {
        const auto later = recipe.laterPanels.find(p);
        const Settings none;
        const Settings& ofLater = later != recipe.laterPanels.end() ? later->second : none;
        const auto own = readSettings<PanelSettings>(p == 0 ? recipe.settings : ofLater);
        const std::string title = own.title.empty() && settings_.titles ? figures_[p].title : own.title;
        const ChartFrame frame{.font = font(),
                               .letter = QString::fromStdString(figures_.size() > 1 ? letterOf(p) : ""),
                               .title = QString::fromStdString(title),
                               .caption = QString::fromStdString(settings_.captions ? figures_[p].caption : ""),
                               .centred = figures_.size() == 1,
                               .legendPlace = settings_.legend};
        panels_.push_back(
            std::make_unique<Panel>(figures_[p], frame, ChartStyle{.grid = settings_.grid, .panel = own}));
    }
    const std::vector<int> heights = rowHeights();
    lineUp(heights);
    size_ = {qRound(settings_.width * pixelsPerMillimetre), settings_.height > 0
                                                                ? qRound(settings_.height * pixelsPerMillimetre)
                                                                : std::reduce(heights.begin(), heights.end(), 1)};
}

Sheet::Sheet(Sheet&&) noexcept = default;
Sheet::~Sheet() = default;

QSizeF Sheet::millimetres() const {
    return {settings_.width, settings_.height > 0 ? settings_.height : size_.height() / pixelsPerMillimetre};
}

double Sheet::textPoints() const {
    return settings_.fontSize.value_or(settings_.width / columns_ < 110 ? 7.5 : 9);
}

const ChartFrame& Sheet::frameOf(std::size_t panel) const {
    return panels_.at(panel)->chart.frame();
}

QFont Sheet::font() const {
    QFont font;
    font.setFamilies({QString::fromStdString(settings_.font.empty() ? "Arial" : settings_.font), "Arial",
                      "Liberation Sans", "Helvetica"});
    font.setPixelSize(qCeil(textPoints() * layoutDpi / 72 - 1e-9)); // never smaller than was asked for
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

int Sheet::panelWidth() const {
    return (qRound(settings_.width * pixelsPerMillimetre) - gutter * (columns_ - 1)) / columns_;
}

std::vector<int> Sheet::rowHeights() {
    const std::size_t rows = (panels_.size() + columns_ - 1) / columns_;
    std::vector<int> heights(rows,
                             qRound(settings_.height * pixelsPerMillimetre) / std::max(1, static_cast<int>(rows)));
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

void Sheet::paint(QPaintDevice& device, double scale, bool vector, const SvgClips* clips) const {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, vector);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, size_), Qt::white);
    for (const std::unique_ptr<Panel>& panel : panels_) {
        const auto marks = clips != nullptr ? clips->mark(panel->plot) : nullptr;
        painter.translate(panel->area.topLeft());
        panel->plot.toPainter(&painter, panel->area.width(), panel->area.height());
        painter.translate(-panel->area.topLeft());
    }
}

std::string Sheet::caption() const {
    std::vector<std::string> parts;
    for (const Figure& figure : figures_) {
        const std::string letter = figures_.size() > 1 ? '(' + letterOf(parts.size()) + ") " : "";
        parts.emplace_back(
            trimmed(letter + figure.title + (figure.title.ends_with('?') ? " " : ". ") + figure.caption));
    }
    return joined(parts, " ");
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
    paint(image, dpi / layoutDpi, false);
    image.setDotsPerMeterX(qRound(1000 * dpi / millimetresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray Sheet::bytes(const std::string& format) const {
    const QString title = figures_.empty() ? QString() : QString::fromStdString(figures_[0].title);
    if (format == "png") return pngOf(image(settings_.dpi));
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    if (format == "pdf") {
        QPdfWriter writer(&out);
        writer.setTitle(title);
        writer.setCreator("Drover");
        writer.setResolution(layoutDpi);
        writer.setPageSize(QPageSize(millimetres(), QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        paint(writer, 1, true);
    } else {
        QSvgGenerator generator;
        generator.setOutputDevice(&out);
        generator.setTitle(title.toHtmlEscaped());
        generator.setDescription(QString::fromStdString(caption()).toHtmlEscaped());
        generator.setResolution(layoutDpi);
        generator.setSize(size_);
        generator.setViewBox(QRect({}, size_));
        const SvgClips clips;
        paint(generator, 1, true, &clips);
        return clips.appliedTo(out.data());
    }
    return out.data();
}

std::map<std::string, std::string> Sheet::numbers(const std::string& name) const {
    std::map<std::string, std::string> tables;
    for (std::size_t panel = 0; panel < figures_.size(); ++panel) {
        const std::string letter = figures_.size() > 1 ? '_' + letterOf(panel) : "";
        // The suffix keeps a figure that is named after a recording from replacing that recording.
        tables[name + letter + "_numbers.csv"] = toCsv(figures_[panel].numbers());
    }
    return tables;
}

} // namespace drover
