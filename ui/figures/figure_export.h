#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"

#include <QImage>
#include <filesystem>
#include <future>

namespace drover {

class SvgClips;

inline const std::vector<std::string> figureFormats{"png", "pdf", "svg"};

/// One figure, or several as lettered panels, black on white at a size in millimetres. Needs a QApplication, but no
/// display.
class Sheet {
public:
    Sheet(std::vector<Figure> panels, FigureSettings settings)
        : panels_(std::move(panels)), settings_(std::move(settings)) {}

    QImage image(double dpi) const;
    /// In one of figureFormats.
    QByteArray bytes(const std::string& format) const;
    /// In the format that the file's ending names, with each panel's numbers beside it as CSV. Throws Error.
    void save(const std::filesystem::path& file) const;
    /// The same, but a PNG is compressed on another thread, which a valid result stands for.
    std::future<void> beginSaving(const std::filesystem::path& file) const;

private:
    QSize size() const;
    void paint(QPaintDevice& device, double scale, bool vector, const SvgClips* clips = nullptr) const;

    std::vector<Figure> panels_;
    FigureSettings settings_;
};

/// Each figure under its own name, in each of `formats`.
void exportFigures(std::span<const Figure> figures, const std::filesystem::path& folder,
                   std::span<const std::string> formats, const FigureSettings& settings);

/// Does `work` under a QApplication that needs no display, for a program that has none.
void withoutDisplay(const std::function<void()>& work);

} // namespace drover
