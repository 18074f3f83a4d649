#include "ui/figures/figure_export.h"

#include "analysis/study/result_folder.h"
#include "core/base/parallel.h"

#include <QApplication>
#include <deque>
#include <future>
#include <iostream>

namespace drover {

void exportFigures(std::span<const Figure> figures, ResultFolder& out, const std::filesystem::path& below,
                   std::span<const std::string> formats, const Settings& settings) {
    if (formats.empty() || figures.empty()) return;
    // A PNG takes longer to compress than to draw, so other threads do that.
    std::deque<std::pair<std::filesystem::path, std::future<QByteArray>>> compressing;
    const auto finishAllBut = [&](std::size_t left) {
        for (; compressing.size() > left; compressing.pop_front())
            out.write(compressing.front().first, compressing.front().second.get().toStdString());
    };
    std::string captions;
    for (const Figure& figure : figures) {
        const Sheet sheet({figure}, {.settings = settings});
        captions += figure.name + "\n" + sheet.caption() + "\n\n";
        for (const std::string& format : formats) {
            const std::filesystem::path name = below / (figure.name + "." + format);
            if (format == "png")
                compressing.emplace_back(name, std::async(std::launch::async, pngOf,
                                                          sheet.image(readSettings<FigureSettings>(settings).dpi)));
            else
                out.write(name, sheet.bytes(format).toStdString());
        }
        for (const auto& [name, table] : sheet.numbers(figure.name)) out.write(below / name, table);
        finishAllBut(threadCount() - 1);
    }
    finishAllBut(0);
    out.write(below / "captions.txt", captions);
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
