#pragma once

#include "analysis/import/merge.h"
#include "analysis/recording/footage_link.h"
#include "core/base/parameter.h"

#include <array>

namespace drover {

/// The settings that name a file, each with the table that holds that file in a saved study.
inline constexpr std::array<std::pair<const char*, const char*>, 2> fileSettings{
    {{"video.file", "footage"}, {"video.model", "network"}}};

/// The settings of which any one gives a recording its scale.
inline constexpr std::array scaleKeys{"import.scale", "import.animal_length", "import.unit",
                                      "video.ruler",  "video.ground_points",  "video.telemetry_scale"};

/// One of a study's recordings: where it is, and how it alone is read, cleaned and mended.
struct RecordingEntry {
    /// The videos of one flight, a folder of images, or tables and folders that are read together. None for the sample.
    Files files;
    /// Of its trials. A recording that has never been beside another has none, and its trials keep their own names.
    std::string name;
    Settings settings; ///< among `readingParameters`

    /// Its name, or else that of its first file. No two of a study have the same.
    std::string label() const;
    /// Whether its files are footage, which Drover tracks itself.
    bool isFootage() const;
    /// Those files, or the footage that its tracks are tied to; none if there is neither.
    Files footage() const;
    /// Every file and folder that it reads.
    Files sources() const;
    /// The value of a setting that is text; empty if it is not given.
    std::string text(const std::string& key) const;

    bool operator==(const RecordingEntry&) const = default;
};

/// The import.…, clean.… and video.… keys.
Catalog readingParameters();
/// Also if a recording's name and a colon come before it.
bool isReadingKey(std::string_view key);

/// Whether its value names a place, an animal or a file of one recording, and so means nothing in another.
bool isOfOneRecording(std::string_view key);

/// The last part of a path, even if that ends in a slash or a dot.
std::filesystem::path lastPartOf(const std::filesystem::path& source);

} // namespace drover
