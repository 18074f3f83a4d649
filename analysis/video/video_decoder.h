#pragma once

#include "analysis/video/ffmpeg.h"
#include "analysis/video/video_file.h"

#include <opencv2/core.hpp>

#include <filesystem>
#include <memory>
#include <optional>

namespace drover {

/// FFmpeg's reading and decoding of a file's main video stream.
class VideoDecoder {
public:
    /// Throws Error with the file's name.
    explicit VideoDecoder(const std::filesystem::path& file);

    const AVFormatContext& format() const { return *format_; }
    const AVStream& stream() const { return *stream_; }
    /// The next packet, which is not decoded; null at the end. A camcorder's clock starts anew in each of the files
    /// that were joined into one, so there the stamps are shifted to run on.
    const AVPacket* nextPacket();
    /// The next picture in the order of showing; null at the end.
    const AVFrame* nextFrame();
    /// What was added to the last packet's stamps.
    std::int64_t shift() const { return shift_; }
    /// Goes to the key frame at or before that place. False if the file does not allow it.
    bool seek(const VideoPlace& place);
    /// Whether it is a stream with no container, for which FFmpeg makes up stamps.
    bool isBare() const;
    /// These two are known once a frame has been decoded. The rate is none if the file has neither one nor stamps.
    std::optional<double> statedRate() const;
    DisplayMatrix orientation() const;
    /// The width of a stored pixel over its height.
    double pixelAspect() const;
    /// The decoding stamp of the first packet since the last seek.
    std::int64_t landedAt() const { return landedAt_; }
    /// The last of `nextFrame`: upright, with square pixels, in 8-bit blue, green and red.
    void convert(const DisplayMatrix& orientation, cv::Mat& image);

private:
    std::unique_ptr<AVFormatContext, FreeAv> format_;
    std::unique_ptr<AVCodecContext, FreeAv> codec_;
    std::unique_ptr<AVPacket, FreeAv> packet_;
    std::unique_ptr<AVFrame, FreeAv> frame_;
    std::unique_ptr<SwsContext, FreeAv> converter_;
    AVStream* stream_ = nullptr;
    std::int64_t landedAt_ = AV_NOPTS_VALUE;
    std::int64_t shift_ = 0;
    std::int64_t lastStamp_ = AV_NOPTS_VALUE;
    std::int64_t lastStep_ = 1;
    cv::Mat padded_;
};

} // namespace drover
