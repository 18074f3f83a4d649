#pragma once

#include "core/base/platform.h"

#include <cstdint>
#include <filesystem>
#include <memory>

namespace cv {
class VideoWriter;
}

namespace drover {

/// Writes an H.264 MP4, which takes its name only once it is finished. Every failure throws Error.
class ClipWriter {
public:
    /// The width and the height are even.
    ClipWriter(std::filesystem::path target, int width, int height, double fps);
    ~ClipWriter();

    /// Blue, green, red; `stride` is the bytes from row to row.
    void add(std::uint8_t* pixels, std::size_t stride);
    void finish();

private:
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    NamelessFile nameless_;
    int width_;
    int height_;
    std::unique_ptr<cv::VideoWriter> writer_;
};

} // namespace drover
