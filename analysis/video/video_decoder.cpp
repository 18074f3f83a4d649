#include "analysis/video/video_decoder.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <span>

namespace drover {
namespace {

/// The matrix by which a player turns or mirrors the picture; null if there is none.
const std::int32_t* displayMatrixOf(const AVStream& stream) {
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 15, 100)
    const AVPacketSideData* side = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side == nullptr ? nullptr : reinterpret_cast<const std::int32_t*>(side->data);
#else
    return reinterpret_cast<const std::int32_t*>(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

/// A stored pixel (p, q) is shown at (m0 p + m3 q, m1 p + m4 q).
void setUpright(const cv::Mat& stored, const std::int32_t* m, cv::Mat& image) {
    const bool sideways = m != nullptr && std::abs(std::int64_t{m[1]}) > std::abs(std::int64_t{m[0]});
    sideways ? cv::transpose(stored, image) : stored.copyTo(image);
    if (m != nullptr && m[sideways ? 3 : 0] < 0) cv::flip(image, image, 1);
    if (m != nullptr && m[sideways ? 1 : 4] < 0) cv::flip(image, image, 0);
}

} // namespace

VideoDecoder::VideoDecoder(const std::filesystem::path& file) {
    // A playlist could otherwise make FFmpeg open another file, or an address.
    AVDictionary* options = nullptr;
    av_dict_set(&options, "format_whitelist", "mov,matroska,avi,mpeg,mpegts,asf,flv,ogg,h264,hevc,mxf", 0);
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    AVFormatContext* opened = nullptr;
    avformat_open_input(&opened, ("file:" + absolute(file).string()).c_str(), nullptr, &options);
    av_dict_free(&options);
    format_.reset(opened);
    const AVCodec* codec = nullptr;
    const int index = format_ && avformat_find_stream_info(opened, nullptr) >= 0
                          ? av_find_best_stream(opened, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0)
                          : -1;
    if (index >= 0) {
        stream_ = opened->streams[index];
        for (AVStream* other : std::span(opened->streams, opened->nb_streams))
            if (other != stream_) other->discard = AVDISCARD_ALL;
        codec_.reset(avcodec_alloc_context3(codec));
        codec_->thread_count = 0; // one for each core
        codec_->pkt_timebase = stream_->time_base;
    }
    if (index < 0 || avcodec_parameters_to_context(codec_.get(), stream_->codecpar) < 0 ||
        avcodec_open2(codec_.get(), codec, nullptr) < 0)
        throw Error(
            file.string() +
            ": this is not a video, or it needs a codec that is not installed, or it was cut short before its index.");
}

const AVPacket* VideoDecoder::nextPacket() {
    do {
        av_packet_unref(packet_.get());
        if (av_read_frame(format_.get(), packet_.get()) < 0) return nullptr;
    } while (packet_->stream_index != stream_->index || packet_->size == 0);
    if (landedAt_ == AV_NOPTS_VALUE) landedAt_ = packet_->dts;
    return packet_.get();
}

const AVFrame* VideoDecoder::nextFrame() {
    for (;;) {
        const int result = avcodec_receive_frame(codec_.get(), frame_.get());
        if (result >= 0) return frame_.get();
        // A damaged packet is passed over. At the end, no packet makes the decoder give up the frames that it holds.
        if (result == AVERROR_EOF || avcodec_send_packet(codec_.get(), nextPacket()) == AVERROR_EOF) return nullptr;
    }
}

bool VideoDecoder::seek(std::int64_t stamp) {
    avcodec_flush_buffers(codec_.get());
    landedAt_ = AV_NOPTS_VALUE;
    return av_seek_frame(format_.get(), stream_->index, stamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

void VideoDecoder::convert(cv::Mat& image) {
    const AVRational aspect = av_guess_sample_aspect_ratio(format_.get(), stream_, frame_.get());
    const int width =
        aspect.num > 0 ? std::max(1, cvRound(frame_->width * std::clamp(av_q2d(aspect), 0.25, 4.0))) : frame_->width;
    converter_.reset(sws_getCachedContext(converter_.release(), frame_->width, frame_->height,
                                          static_cast<AVPixelFormat>(frame_->format), width, frame_->height,
                                          AV_PIX_FMT_BGR24, SWS_BICUBIC, nullptr, nullptr, nullptr));
    if (!converter_) throw Error("its pixels are of a kind that cannot be converted.");
    padded_.create(frame_->height + 1, (width + 63) / 64 * 64, CV_8UC3); // the converter writes in whole blocks
    const std::array<std::uint8_t*, 4> planes{padded_.data};
    const std::array<int, 4> strides{static_cast<int>(padded_.step)};
    sws_scale(converter_.get(), frame_->data, frame_->linesize, 0, frame_->height, planes.data(), strides.data());
    setUpright(padded_({0, 0, width, frame_->height}), displayMatrixOf(*stream_), image);
}

} // namespace drover
