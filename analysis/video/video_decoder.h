#pragma once

#include <opencv2/core.hpp>

#include <filesystem>
#include <memory>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

namespace drover {

/// Frees one of FFmpeg's objects.
struct FreeAv {
    void operator()(AVFormatContext* format) const { avformat_close_input(&format); }
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(SwsContext* converter) const { sws_freeContext(converter); }
};

/// FFmpeg's reading and decoding of a file's main video stream.
class VideoDecoder {
public:
    /// Throws Error with the file's name.
    explicit VideoDecoder(const std::filesystem::path& file);

    const AVFormatContext& format() const { return *format_; }
    const AVStream& stream() const { return *stream_; }
    /// The next packet, which is not decoded; null at the end.
    const AVPacket* nextPacket();
    /// The next picture in the order of showing; null at the end.
    const AVFrame* nextFrame();
    /// Goes to the key frame at or before `stamp`. False if the file does not allow it.
    bool seek(std::int64_t stamp);
    /// The decoding stamp of the first packet since the last seek.
    std::int64_t landedAt() const { return landedAt_; }
    /// The last of `nextFrame`: upright, with square pixels, in 8-bit blue, green and red.
    void convert(cv::Mat& image);

private:
    std::unique_ptr<AVFormatContext, FreeAv> format_;
    std::unique_ptr<AVCodecContext, FreeAv> codec_;
    std::unique_ptr<AVPacket, FreeAv> packet_{av_packet_alloc()};
    std::unique_ptr<AVFrame, FreeAv> frame_{av_frame_alloc()};
    std::unique_ptr<SwsContext, FreeAv> converter_;
    AVStream* stream_ = nullptr;
    std::int64_t landedAt_ = AV_NOPTS_VALUE;
    cv::Mat padded_;
};

} // namespace drover
