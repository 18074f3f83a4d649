#include "ui/figures/figure_export.h"

#include <QApplication>
#include <future>
#include <iostream>

namespace drover {

void exportFigures(std::span<const Figure> figures, ResultFolder& out, const std::filesystem::path& below,
                   std::span<const std::string> formats, const Settings& settings) {
    writeFigures(figures, out, below, formats, [&](const Figure& figure, std::vector<Chart> charts) {
        const Sheet sheet({figure}, {.settings = settings}, std::move(charts));
        std::vector<std::future<std::string>> files;
        // A PNG takes longer to compress than to draw, so other threads do that.
        for (const std::string& format : formats)
            if (format == "png")
                files.push_back(
                    std::async(std::launch::async, [image = sheet.image(readSettings<FigureSettings>(settings).dpi)] {
                        return pngOf(image).toStdString();
                    }));
            else
                files.push_back(
                    std::async(std::launch::deferred, [bytes = sheet.bytes(format)] { return bytes.toStdString(); }));
        return files;
    });
}

void withoutDisplay(const std::function<void()>& work) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // a desktop's theme would look for a display
    // Qt asks for a runtime folder and a UTF-8 locale, which a cluster job lacks and figures do not need.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        if (!message.startsWith("QStandardPaths:") && !message.startsWith("Detected locale"))
            std::cerr << message.toStdString() << '\n';
    });
    std::string name = "drover";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    work();
}

} // namespace drover
