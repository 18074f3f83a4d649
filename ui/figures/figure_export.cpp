#include "ui/figures/figure_export.h"

#include "core/base/safe_file.h"
#include "core/base/text.h"

#include <qcustomplot.h>

#include <QApplication>
#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <iostream>

namespace drover {
namespace {

/// Figures are laid out in pixels of this size whatever the screen, so every format and machine gives one picture.
constexpr int layoutDpi = 96;
constexpr double millimetresPerInch = 25.4;
constexpr int fontPixels = 12; // 9 pt

/// A figure that is laid out once, and painted in any format.
class Sheet {
public:
    Sheet(const Figure& figure, const FigureSettings& settings)
        : title_(QString::fromStdString(figure.title)), settings_(settings),
          size_((QSizeF(settings.width, settings.height) * layoutDpi / millimetresPerInch).toSize()) {
        ChartStyle style;
        style.font.setPixelSize(settings.width < 110 ? fontPixels - 2 : fontPixels);
        style.font.setHintingPreference(QFont::PreferNoHinting);
        Chart chart(plot_, style);
        figure.draw(chart);
    }

    void save(const std::filesystem::path& file) {
        const std::string ending = lowered(file.extension().string());
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        if (ending == ".png")
            writePng(bytes);
        else if (ending == ".pdf")
            writePdf(bytes);
        else if (ending == ".svg")
            writeSvg(bytes);
        else
            throw Error(file.string() + ": a figure's name must end in .png, .pdf or .svg.");
        writeFile(file, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
    }

private:
    void paint(QPaintDevice& device, double scale, bool vector) {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized, vector);
        painter.setMode(QCPPainter::pmNonCosmetic);
        painter.scale(scale, scale);
        plot_.toPainter(&painter, size_.width(), size_.height());
    }

    void writePng(QIODevice& out) {
        const double scale = 1.0 * settings_.dpi / layoutDpi;
        QImage image(size_ * scale, QImage::Format_RGB32);
        image.fill(Qt::white);
        paint(image, scale, false);
        image.setDotsPerMeterX(qRound(1000 * settings_.dpi / millimetresPerInch));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        image.save(&out, "png", 80);
    }

    void writePdf(QIODevice& out) {
        QPdfWriter writer(&out);
        writer.setTitle(title_);
        writer.setCreator("Drover");
        writer.setResolution(layoutDpi);
        writer.setPageSize(
            QPageSize({settings_.width, settings_.height}, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        paint(writer, 1, true);
    }

    void writeSvg(QIODevice& out) {
        QSvgGenerator generator;
        generator.setOutputDevice(&out);
        generator.setTitle(title_.toHtmlEscaped());
        generator.setDescription("Made with Drover");
        generator.setResolution(layoutDpi);
        generator.setSize(size_);
        generator.setViewBox(QRect({}, size_));
        paint(generator, 1, true);
    }

    QCustomPlot plot_;
    QString title_;
    FigureSettings settings_;
    QSize size_;
};

} // namespace

void exportFigure(const Figure& figure, const std::filesystem::path& file, const FigureSettings& settings) {
    Sheet(figure, settings).save(file);
    // The suffix keeps a figure that is named after a recording from replacing that recording.
    writeFile(file.parent_path() / (file.stem().string() + "_numbers.csv"), toCsv(figure.numbers()));
}

void exportFigures(std::span<const Figure> figures, const std::filesystem::path& folder,
                   std::span<const std::string> formats, const FigureSettings& settings) {
    if (formats.empty()) return;
    for (const Figure& figure : figures) {
        exportFigure(figure, folder / (figure.name + "." + formats.front()), settings);
        for (const std::string& format : formats.subspan(1))
            Sheet(figure, settings).save(folder / (figure.name + "." + format));
    }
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
