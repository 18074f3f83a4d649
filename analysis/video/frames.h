#pragma once

#include "core/base/error.h"

#include <opencv2/core.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace drover {

struct VideoFrame {
    cv::Mat image; ///< 8-bit blue, green, red
    std::int64_t number = 0;
    double time = 0; ///< seconds, or the number if there is no frame rate
};

/// A video file or a folder of images, one frame at a time. Every failure throws Error with the file's name.
class Frames {
public:
    /// `fps` replaces the file's own times.
    Frames(const std::filesystem::path& source, std::optional<double> fps);
    ~Frames();

    /// False at the end, or where the file breaks off. It may write over the image of the frame that it is given.
    bool next(VideoFrame& frame);
    /// Makes `number` the next frame.
    void seek(std::int64_t number);

    cv::Size size() const { return size_; }
    /// As the file claims it; 0 if it does not.
    std::int64_t claimedCount() const { return count_; }
    std::optional<double> fps() const { return fps_; }
    const std::string& timeSource() const { return timeSource_; }

private:
    struct Capture;

    std::filesystem::path source_;
    std::unique_ptr<Capture> capture_; ///< null for images
    std::vector<std::filesystem::path> images_;
    cv::Size size_;
    std::int64_t count_ = 0;
    std::int64_t next_ = 0;
    std::optional<double> fps_;
    bool ownTimes_ = false;
    double lastTime_ = -1;
    std::string timeSource_;
};

/// Keeps OpenCV and FFmpeg from printing, and a file from naming another file or an address for FFmpeg to open.
void configureVideoLibraries();

} // namespace drover
