#include "ui/figures/figure_export.h"

#include "analysis/study/result_folder.h"
#include "core/base/parallel.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "ui/figures/drawn_chart.h"
#include "ui/figures/svg_clips.h"

#include <qcustomplot.h>

#include <QApplication>
#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <deque>
#include <future>
#include <iostream>

namespace drover {
namespace {

/// Figures are laid out in pixels of this size whatever the screen, so every format and machine gives one picture.
constexpr int layoutDpi = 96;
constexpr double millimetresPerInch = 25.4;

QByteArray pngOf(const QImage& image) {
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    image.save(&out, "png", 80);
    return out.data();
}

} // namespace

QSize Sheet::size() const {
    return (QSizeF(settings_.width, settings_.height) * layoutDpi / millimetresPerInch).toSize();
}

void Sheet::paint(QPaintDevice& device, double scale, bool vector, const SvgClips* clips) const {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, vector);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, size()), Qt::white);
    const auto count = static_cast<int>(panels_.size());
    const int columns = std::min(count, settings_.columns);
    for (int panel = 0; panel < count; ++panel) {
        const QSize each(size().width() / columns, size().height() / ((count + columns - 1) / columns));
        ChartStyle style{
            .titles = settings_.titles, .narrow = settings_.width / columns < 80, .captions = settings_.captions};
        if (count > 1) style.letter = {'(', static_cast<char>('a' + panel % 26), ')', ' '};
        if (panel == 0)
            std::tie(style.title, style.xLabel, style.yLabel) =
                std::tie(settings_.title, settings_.xLabel, settings_.yLabel);
        style.font.setPixelSize(
            qRound(settings_.fontSize.value_or(settings_.width / columns < 110 ? 7.5 : 9) * layoutDpi / 72));
        style.font.setHintingPreference(QFont::PreferNoHinting);
        QCustomPlot plot;
        DrawnChart chart(plot, style);
        panels_[panel].draw(chart);
        if (clips != nullptr) clips->mark(plot);
        const QPoint corner(panel % columns * each.width(), panel / columns * each.height());
        painter.translate(corner);
        plot.toPainter(&painter, each.width(), each.height());
        painter.translate(-corner);
    }
}

QImage Sheet::image(double dpi) const {
    QImage image((QSizeF(settings_.width, settings_.height) * dpi / millimetresPerInch).toSize().expandedTo({1, 1}),
                 QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    image.fill(Qt::white);
    paint(image, dpi / layoutDpi, false);
    image.setDotsPerMeterX(qRound(1000 * dpi / millimetresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray Sheet::bytes(const std::string& format) const {
    const QString title = panels_.empty() ? QString() : QString::fromStdString(panels_[0].title);
    if (format == "png") return pngOf(image(settings_.dpi));
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    if (format == "pdf") {
        QPdfWriter writer(&out);
        writer.setTitle(title);
        writer.setCreator("Drover");
        writer.setResolution(layoutDpi);
        writer.setPageSize(
            QPageSize({settings_.width, settings_.height}, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        paint(writer, 1, true);
    } else {
        QSvgGenerator generator;
        generator.setOutputDevice(&out);
        generator.setTitle(title.toHtmlEscaped());
        generator.setDescription("Made with Drover");
        generator.setResolution(layoutDpi);
        generator.setSize(size());
        generator.setViewBox(QRect({}, size()));
        const SvgClips clips;
        paint(generator, 1, true, &clips);
        return clips.appliedTo(out.data());
    }
    return out.data();
}

std::map<std::string, std::string> Sheet::numbers(const std::string& name) const {
    std::map<std::string, std::string> tables;
    for (std::size_t panel = 0; panel < panels_.size(); ++panel) {
        const std::string letter = panels_.size() > 1 ? std::string{'_', static_cast<char>('a' + panel % 26)} : "";
        // The suffix keeps a figure that is named after a recording from replacing that recording.
        tables[name + letter + "_numbers.csv"] = toCsv(panels_[panel].numbers());
    }
    return tables;
}

void Sheet::save(const std::filesystem::path& file) const {
    const std::string format = lowered(file.extension().string()).erase(0, 1);
    if (std::ranges::count(figureFormats, format) == 0)
        throw Error(file.string() + ": a figure's name must end in .png, .pdf or .svg.");
    writeFile(file, bytes(format).toStdString());
    for (const auto& [name, table] : numbers(file.stem().string())) writeFile(file.parent_path() / name, table);
}

void exportFigures(std::span<const Figure> figures, ResultFolder& out, const std::filesystem::path& below,
                   std::span<const std::string> formats, const FigureSettings& settings) {
    if (formats.empty()) return;
    // A PNG takes longer to compress than to draw, so other threads do that.
    std::deque<std::pair<std::filesystem::path, std::future<QByteArray>>> compressing;
    const auto finishAllBut = [&](std::size_t left) {
        for (; compressing.size() > left; compressing.pop_front())
            out.write(compressing.front().first, compressing.front().second.get().toStdString());
    };
    for (const Figure& figure : figures) {
        const Sheet sheet({figure}, settings);
        for (const std::string& format : formats) {
            const std::filesystem::path name = below / (figure.name + "." + format);
            if (format == "png")
                compressing.emplace_back(name, std::async(std::launch::async, pngOf, sheet.image(settings.dpi)));
            else
                out.write(name, sheet.bytes(format).toStdString());
        }
        for (const auto& [name, table] : sheet.numbers(figure.name)) out.write(below / name, table);
        finishAllBut(threadCount() - 1);
    }
    finishAllBut(0);
}

void withoutDisplay(const std::function<void()>& work) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // a desktop's theme would look for a display
    // Qt asks for a runtime folder, which a cluster job lacks and figures do not need.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        if (!message.startsWith("QStandardPaths:")) std::cerr << message.toStdString() << '\n';
    });
    std::string name = "drover";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    work();
}

} // namespace drover
