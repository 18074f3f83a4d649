#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "core/base/progress.h"
#include "ui/field/scene_painter.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace drover {

// Both need a QApplication, but no display, and may run on any thread. They throw Error.

struct FieldClip {
    std::vector<AnalysedRecording> sides; ///< one, or two side by side on the clock and the scale of the first
    DrawOptions options;
    double speed = 1;                 ///< how many times faster than life
    std::optional<Backdrop> backdrop; ///< of a simulation, whose tracks do not hold its field
    std::optional<double> onlyClipAt; ///< a time on the playing clock; none for all clips
    Marks marks = Marks::detect;
};

void exportFieldClip(const FieldClip& clip, const std::filesystem::path& file, Progress& progress);
/// The footage of one of its clips, with its tracks drawn over it.
void exportOverlayClip(const AnalysedRecording& subject, const Clip& clip, bool withMap,
                       const std::filesystem::path& file, Progress& progress);

} // namespace drover
