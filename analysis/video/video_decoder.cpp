#include "analysis/video/video_decoder.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <span>

namespace drover {
namespace {

constexpr double longestDropout = 10; // seconds; a longer step of the clock is a new start, as FFmpeg takes it

/// Null if the container has none.
const std::int32_t* displayMatrixOf(const AVStream& stream) {
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 15, 100)
    const AVPacketSideData* side = DROVER_AV(av_packet_side_data_get)(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side == nullptr ? nullptr : reinterpret_cast<const std::int32_t*>(side->data);
#else
    return reinterpret_cast<const std::int32_t*>(
        DROVER_AV(av_stream_get_side_data)(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

void setUpright(const cv::Mat& stored, const DisplayMatrix& matrix, cv::Mat& image) {
    const bool sideways = matrix.isSideways();
    sideways ? cv::transpose(stored, image) : stored.copyTo(image);
    if (matrix.m[sideways ? 3 : 0] < 0) cv::flip(image, image, 1);
    if (matrix.m[sideways ? 1 : 4] < 0) cv::flip(image, image, 0);
}

} // namespace

VideoDecoder::VideoDecoder(const std::filesystem::path& file)
    : packet_(DROVER_AV(av_packet_alloc)()), frame_(DROVER_AV(av_frame_alloc)()) {
    DROVER_AV(av_log_set_level)(AV_LOG_QUIET);
    // A playlist could otherwise make FFmpeg open another file, or an address.
    AVDictionary* options = nullptr;
    DROVER_AV(av_dict_set)(&options, "format_whitelist", "mov,matroska,avi,mpeg,mpegts,asf,flv,ogg,h264,hevc,mxf", 0);
    DROVER_AV(av_dict_set)(&options, "protocol_whitelist", "file", 0);
    AVFormatContext* opened = nullptr;
    DROVER_AV(avformat_open_input)(&opened, ("file:" + absolute(file).string()).c_str(), nullptr, &options);
    DROVER_AV(av_dict_free)(&options);
    format_.reset(opened);
    const AVCodec* codec = nullptr;
    const int index = format_ && DROVER_AV(avformat_find_stream_info)(opened, nullptr) >= 0
                          ? DROVER_AV(av_find_best_stream)(opened, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0)
                          : -1;
    if (index >= 0) {
        stream_ = opened->streams[index];
        for (AVStream* other : std::span(opened->streams, opened->nb_streams))
            if (other != stream_) other->discard = AVDISCARD_ALL;
        codec_.reset(DROVER_AV(avcodec_alloc_context3)(codec));
        codec_->thread_count = 0; // one for each core
        codec_->pkt_timebase = stream_->time_base;
    }
    if (index < 0 || DROVER_AV(avcodec_parameters_to_context)(codec_.get(), stream_->codecpar) < 0 ||
        DROVER_AV(avcodec_open2)(codec_.get(), codec, nullptr) < 0)
        throw Error(
            file.string() +
            ": this is not a video, or it needs a codec that is not installed, or it was cut short before its index.");
}

const AVPacket* VideoDecoder::nextPacket() {
    do {
        DROVER_AV(av_packet_unref)(packet_.get());
        if (DROVER_AV(av_read_frame)(format_.get(), packet_.get()) < 0) return nullptr;
    } while (packet_->stream_index != stream_->index || packet_->size == 0);
    if ((format_->iformat->flags & AVFMT_TS_DISCONT) != 0 && packet_->dts != AV_NOPTS_VALUE) {
        const std::int64_t step = lastStamp_ == AV_NOPTS_VALUE ? lastStep_ : packet_->dts + shift_ - lastStamp_;
        if (step < 0 || static_cast<double>(step) * av_q2d(stream_->time_base) > longestDropout)
            shift_ += lastStep_ - step;
        else
            lastStep_ = step;
        lastStamp_ = packet_->dts += shift_;
    }
    if (packet_->pts != AV_NOPTS_VALUE) packet_->pts += shift_;
    if (landedAt_ == AV_NOPTS_VALUE) landedAt_ = packet_->dts;
    return packet_.get();
}

const AVFrame* VideoDecoder::nextFrame() {
    for (;;) {
        const int result = DROVER_AV(avcodec_receive_frame)(codec_.get(), frame_.get());
        if (result >= 0) return frame_.get();
        // A damaged packet is passed over. At the end, no packet makes the decoder give up the frames that it holds.
        if (result == AVERROR_EOF || DROVER_AV(avcodec_send_packet)(codec_.get(), nextPacket()) == AVERROR_EOF)
            return nullptr;
    }
}

bool VideoDecoder::seek(const VideoPlace& place) {
    DROVER_AV(avcodec_flush_buffers)(codec_.get());
    landedAt_ = lastStamp_ = AV_NOPTS_VALUE;
    shift_ = place.shift;
    return (place.byte < 0
                ? DROVER_AV(av_seek_frame)(format_.get(), stream_->index, place.stamp, AVSEEK_FLAG_BACKWARD)
                : DROVER_AV(av_seek_frame)(format_.get(), stream_->index, place.byte, AVSEEK_FLAG_BYTE)) >= 0;
}

bool VideoDecoder::isBare() const {
    return isAmong(format_->iformat->name, "h264 hevc");
}

std::optional<double> VideoDecoder::statedRate() const {
    // For a bare stream, FFmpeg's own rate is 25 unless the codec has one. For one with stamps it may be their unit.
    const AVRational rate = isBare() ? codec_->framerate : stream_->avg_frame_rate;
    return rate.num > 0 && rate.den > 0 && av_q2d(rate) < 1e5 ? std::optional(av_q2d(rate)) : std::nullopt;
}

DisplayMatrix VideoDecoder::orientation() const {
    const std::int32_t* numbers = displayMatrixOf(*stream_);
    if (const AVFrameSideData* own = DROVER_AV(av_frame_get_side_data)(frame_.get(), AV_FRAME_DATA_DISPLAYMATRIX);
        own != nullptr && numbers == nullptr)
        numbers = reinterpret_cast<const std::int32_t*>(own->data);
    DisplayMatrix matrix;
    if (numbers != nullptr) std::copy_n(numbers, matrix.m.size(), matrix.m.begin());
    return matrix;
}

double VideoDecoder::pixelAspect() const {
    const AVRational aspect = DROVER_AV(av_guess_sample_aspect_ratio)(format_.get(), stream_, frame_.get());
    return aspect.num > 0 ? std::clamp(av_q2d(aspect), 0.25, 4.0) : 1;
}

void VideoDecoder::convert(const DisplayMatrix& orientation, cv::Mat& image) {
    const int width = std::max(1, cvRound(frame_->width * pixelAspect()));
    converter_.reset(DROVER_SWS(sws_getCachedContext)(converter_.release(), frame_->width, frame_->height,
                                                      static_cast<AVPixelFormat>(frame_->format), width, frame_->height,
                                                      AV_PIX_FMT_BGR24, SWS_BICUBIC, nullptr, nullptr, nullptr));
    if (!converter_) throw Error("its pixels are of a kind that cannot be converted.");
    // The converter knows neither the range nor the colour matrix unless it is told.
    const int* matrix = DROVER_SWS(sws_getCoefficients)(frame_->colorspace);
    if (frame_->color_range != AVCOL_RANGE_UNSPECIFIED || frame_->colorspace != AVCOL_SPC_UNSPECIFIED)
        DROVER_SWS(sws_setColorspaceDetails)(converter_.get(), matrix, frame_->color_range == AVCOL_RANGE_JPEG ? 1 : 0,
                                             matrix, 1, 0, 1 << 16, 1 << 16);
    padded_.create(frame_->height + 1, (width + 63) / 64 * 64, CV_8UC3); // the converter writes in whole blocks
    const std::array<std::uint8_t*, 4> planes{padded_.data};
    const std::array<int, 4> strides{static_cast<int>(padded_.step)};
    DROVER_SWS(sws_scale)(converter_.get(), frame_->data, frame_->linesize, 0, frame_->height, planes.data(),
                          strides.data());
    setUpright(padded_({0, 0, width, frame_->height}), orientation, image);
}

} // namespace drover
