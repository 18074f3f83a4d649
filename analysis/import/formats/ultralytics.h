#pragma once

#include "analysis/import/formats/format.h"

#include <span>

namespace drover {

struct LabelName {
    std::string clip;
    double frame = missing;
};

/// Of "clip_12.txt", and of "clip_12_jpg.rf.1a2b.txt" as Roboflow renames it. The frame is NaN if it has none.
LabelName labelNameOf(const std::filesystem::path& file);

/// In pixels from the picture's top left corner, with y down.
struct PictureLabel {
    std::string kind; ///< the number of its class
    Vec2 centre;
    Vec2 box;       ///< the sides of the upright box around it
    BodyShape body; ///< if the label tells
};

/// Those of one file, for a picture of that size. Its errors name the file.
std::vector<PictureLabel> labelsOfPicture(const std::filesystem::path& file, Vec2 size, Progress& progress);

/// One file is one frame; `readUltralytics` takes them together.
FormatEntry ultralyticsFormat();

/// Whether the files are the labels of frames, by their names and the first that is not empty.
bool areUltralyticsLabels(std::span<const std::filesystem::path> files);
/// Each NAME of NAME_FRAME.txt is a trial. Its errors name the file.
Recording readUltralytics(std::span<const std::filesystem::path> files, const ImportSettings& settings,
                          Progress& progress);

} // namespace drover
