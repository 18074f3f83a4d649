#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"

#include <QImage>
#include <filesystem>
#include <map>

namespace drover {

class ResultFolder;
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
    /// Each panel's numbers as CSV, by the name of its file, for a sheet that is called `name`.
    std::map<std::string, std::string> numbers(const std::string& name) const;
    /// To a file that the user has named, in the format of its ending, with those numbers beside it. Throws Error.
    void save(const std::filesystem::path& file) const;

private:
    QSize size() const;
    void paint(QPaintDevice& device, double scale, bool vector, const SvgClips* clips = nullptr) const;

    std::vector<Figure> panels_;
    FigureSettings settings_;
};

/// Each figure under its own name in the folder `below`, in each of `formats`, with its numbers.
void exportFigures(std::span<const Figure> figures, ResultFolder& out, const std::filesystem::path& below,
                   std::span<const std::string> formats, const FigureSettings& settings);

/// Does `work` under a QApplication that needs no display, for a program that has none.
void withoutDisplay(const std::function<void()>& work);

} // namespace drover
