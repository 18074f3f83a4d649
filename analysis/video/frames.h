#pragma once

#include "analysis/recording/footage_link.h"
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
};

/// Reads some pictures of one camera as 8-bit blue, green and red. Every failure throws Error with the file's name.
class StillReader {
public:
    StillReader() = default;
    explicit StillReader(const Files& images);

    cv::Mat read(const std::filesystem::path& file) const;

private:
    double gain_ = 1; ///< takes images of over 8 bits to 8
};

/// Videos end to end, or a folder of images or of videos, one frame at a time. Every failure throws Error with the
/// file's name.
class Frames {
public:
    /// `givenFps` replaces the footage's own times, but only in `countBefore`.
    explicit Frames(const Files& footage, std::optional<double> givenFps = {});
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
    /// Seconds by the video's own stamps, or the number if it has none.
    double timeOf(std::int64_t number) const {
        return fps_ ? times_[static_cast<std::size_t>(number)] : static_cast<double>(number);
    }
    /// If `next` last failed because the video goes on at another size, that size.
    std::optional<cv::Size> otherSize() const { return otherSize_; }
    /// From the pixels that the file stores to those that it shows.
    Vec2 stretch() const;
    bool areStills() const { return videos_.empty(); }
    /// The footage's own.
    std::optional<double> fps() const { return fps_; }

private:
    void append(const std::filesystem::path& video);

    Files files_;                                    ///< the videos, or else the images
    std::vector<std::unique_ptr<VideoFile>> videos_; ///< none for images
    std::vector<std::int64_t> firstFrames_;          ///< of each of those
    std::vector<double> times_;                      ///< empty without a frame rate
    cv::Size size_;
    std::optional<cv::Size> otherSize_;
    std::int64_t count_ = 0;
    std::int64_t next_ = 0;
    std::optional<double> fps_;
    std::optional<double> givenFps_;
    StillReader stills_;
};

} // namespace drover
