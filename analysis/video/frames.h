#pragma once

#include "core/base/error.h"

#include <opencv2/core.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace drover {

class VideoFile;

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
    void seek(std::int64_t number) { next_ = number; }

    cv::Size size() const { return size_; }
    std::int64_t count() const { return count_; }
    /// The number of frames before `time`.
    std::int64_t countBefore(double time) const;
    /// The seconds that a video's header promises, if that is clearly more than it holds.
    std::optional<double> promisedDuration() const;
    bool areStills() const { return !images_.empty(); }
    std::optional<double> fps() const { return fps_; }
    const std::string& timeSource() const { return timeSource_; }

private:
    double timeOf(std::int64_t number) const;

    std::filesystem::path source_;
    std::unique_ptr<VideoFile> video_; ///< null for images
    std::vector<std::filesystem::path> images_;
    cv::Size size_;
    std::int64_t count_ = 0;
    std::int64_t next_ = 0;
    std::optional<double> fps_;
    bool ownTimes_ = false;
    double gain_ = 1; ///< takes images of over 8 bits to 8
    std::string timeSource_;
};

/// Keeps OpenCV and FFmpeg from printing.
void configureVideoLibraries();

} // namespace drover
