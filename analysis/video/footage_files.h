#pragma once

#include "analysis/recording/footage_link.h"

#include <functional>
#include <string_view>

namespace drover {

/// With spaces between them.
inline constexpr std::string_view videoEndings = ".mp4 .m4v .mov .avi .mkv .webm .mpg .mpeg .mts .m2ts .wmv .ts .flv "
                                                 ".mxf .ogv .asf .vob .3gp .h264 .264 .h265 .hevc";

inline constexpr std::string_view imageEndings = ".jpg .jpeg .png .tif .tiff .bmp .pgm .ppm .webp";

/// Whether it is a video file, or a folder that holds images and no tracks.
bool isFootage(const std::filesystem::path& source);

/// Both in the order of their numbers.
Files imagesIn(const std::filesystem::path& folder);
Files videosIn(const std::filesystem::path& folder);

/// What `within` finds in the folder and in those below it.
Files foundBelow(const std::filesystem::path& folder, const std::function<Files(const std::filesystem::path&)>& within,
                 int depth = 0);

/// Whether a camera writes such a file beside each video: its telemetry, a thumbnail or a small copy.
bool isBesideAVideo(const std::filesystem::path& file);

} // namespace drover
