#pragma once

#include "core/base/vec2.h"

#include <opencv2/core.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace drover {

class VideoDecoder;

/// By which a player turns or mirrors the picture: a stored pixel (p, q) is shown at (m0 p + m3 q, m1 p + m4 q).
struct DisplayMatrix {
    std::array<std::int32_t, 9> m{1, 0, 0, 0, 1};

    bool isSideways() const { return std::abs(std::int64_t{m[1]}) > std::abs(std::int64_t{m[0]}); }
};

/// Where to go on from.
struct VideoPlace {
    std::int64_t stamp = 0;
    std::int64_t byte = -1; ///< if not negative, it is used instead
    std::int64_t shift = 0; ///< that the stamps have there
};

/// A video file as a player would show it: upright, with square pixels, and with each frame at its own time.
/// OpenCV's reader gets all three wrong, so this uses FFmpeg's libraries.
class VideoFile {
public:
    /// Reads the whole file once, without decoding it, to list its frames. Throws Error with the file's name.
    explicit VideoFile(const std::filesystem::path& file);
    ~VideoFile();

    /// Of every frame, in seconds from the first.
    const std::vector<double>& times() const { return times_; }
    /// The mean frame rate. None if the file has neither that nor stamps, and then `times` are the frames' numbers.
    std::optional<double> fps() const { return fps_; }
    /// From the pixels that the file stores to those that it shows.
    Vec2 stretch() const { return stretch_; }
    /// The seconds that its header promises, if that is clearly more than it holds.
    std::optional<double> promisedDuration() const { return promised_; }

    /// Frame `number` in 8-bit blue, green and red. False if it cannot be decoded. Frames in their order are the
    /// quickest.
    bool read(std::int64_t number, cv::Mat& image);

private:
    struct KeyFrame {
        std::int64_t number = 0;
        VideoPlace place;
    };

    void listFrames();
    bool jumpTo(const KeyFrame& key, std::int64_t wanted);

    std::filesystem::path file_;
    std::unique_ptr<VideoDecoder> decoder_;
    std::vector<std::int64_t> stamps_; ///< rising; when each frame is shown, or else when it is decoded
    bool stampsAreShown_ = true;
    std::vector<KeyFrame> keys_;
    std::vector<double> times_;
    std::optional<double> fps_;
    std::optional<double> promised_;
    DisplayMatrix orientation_;
    Vec2 stretch_;
    std::int64_t decoded_ = -1; ///< the frame that the decoder holds
    std::int64_t asked_ = -1;   ///< the frame that was last read
};

} // namespace drover
