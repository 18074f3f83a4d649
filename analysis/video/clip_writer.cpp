#include "analysis/video/clip_writer.h"

#include "analysis/video/ffmpeg.h"
#include "core/base/error.h"
#include "core/base/safe_file.h"

#include <array>

namespace drover {

struct ClipWriter::Encoder {
    struct CloseOutput {
        void operator()(AVFormatContext* output) const {
            DROVER_AV(avio_closep)(&output->pb);
            DROVER_AV(avformat_free_context)(output);
        }
    };

    explicit Encoder(const std::filesystem::path& name) : target(name), file(name) {}

    void check(int result) const {
        if (result >= 0) return;
        std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
        DROVER_AV(av_strerror)(result, cause.data(), cause.size());
        throw Error(target.string() + ": cannot write it: " + cause.data() + '.');
    }

    /// Null gives up the pictures that the encoder still holds.
    void encode(const AVFrame* picture) const {
        check(DROVER_AV(avcodec_send_frame)(codec.get(), picture));
        while (DROVER_AV(avcodec_receive_packet)(codec.get(), packet.get()) >= 0) {
            packet->duration = 1;
            DROVER_AV(av_packet_rescale_ts)(packet.get(), codec->time_base, format->streams[0]->time_base);
            check(DROVER_AV(av_interleaved_write_frame)(format.get(), packet.get()));
        }
    }

    std::filesystem::path target;
    SafeFile file;
    std::unique_ptr<AVFormatContext, CloseOutput> format;
    std::unique_ptr<AVCodecContext, FreeAv> codec;
    std::unique_ptr<AVPacket, FreeAv> packet;
    std::unique_ptr<AVFrame, FreeAv> frame;
    std::unique_ptr<SwsContext, FreeAv> converter;
};

ClipWriter::ClipWriter(const std::filesystem::path& target, int width, int height, double fps)
    : encoder_(std::make_unique<Encoder>(target)) {
    Encoder& own = *encoder_;
    DROVER_AV(av_log_set_level)(AV_LOG_QUIET);
    own.codec.reset(DROVER_AV(avcodec_alloc_context3)(DROVER_AV(avcodec_find_encoder)(AV_CODEC_ID_H264)));
    AVCodecContext& codec = *own.codec;
    if (codec.codec == nullptr) throw Error(target.string() + ": cannot write it: there is no H.264 encoder.");
    codec.width = width;
    codec.height = height;
    codec.pix_fmt = AV_PIX_FMT_YUV420P;
    codec.framerate = DROVER_AV(av_d2q)(fps, 100'000);
    codec.time_base = {codec.framerate.den, codec.framerate.num};
    codec.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    own.check(DROVER_AV(avcodec_open2)(&codec, nullptr, nullptr));

    AVFormatContext* format = nullptr;
    own.check(DROVER_AV(avformat_alloc_output_context2)(&format, nullptr, "mp4", nullptr));
    own.format.reset(format);
    AVStream* stream = DROVER_AV(avformat_new_stream)(format, nullptr);
    stream->time_base = codec.time_base;
    own.check(DROVER_AV(avcodec_parameters_from_context)(stream->codecpar, &codec));
    own.check(DROVER_AV(avio_open)(&format->pb, ("file:" + own.file.path().string()).c_str(), AVIO_FLAG_WRITE));
    own.check(DROVER_AV(avformat_write_header)(format, nullptr));

    own.packet.reset(DROVER_AV(av_packet_alloc)());
    own.frame.reset(DROVER_AV(av_frame_alloc)());
    own.frame->width = width;
    own.frame->height = height;
    own.frame->format = codec.pix_fmt;
    own.frame->pts = 0;
    own.check(DROVER_AV(av_frame_get_buffer)(own.frame.get(), 0));
    own.converter.reset(DROVER_SWS(sws_getContext)(width, height, AV_PIX_FMT_BGR24, width, height, codec.pix_fmt,
                                                   SWS_BICUBIC, nullptr, nullptr, nullptr));
}

ClipWriter::~ClipWriter() = default;

void ClipWriter::add(const std::uint8_t* pixels, std::size_t stride) {
    AVFrame& frame = *encoder_->frame;
    encoder_->check(DROVER_AV(av_frame_make_writable)(&frame));
    const std::array<const std::uint8_t*, 4> planes{pixels};
    const std::array<int, 4> strides{static_cast<int>(stride)};
    DROVER_SWS(sws_scale)(encoder_->converter.get(), planes.data(), strides.data(), 0, frame.height, frame.data,
                          frame.linesize);
    encoder_->encode(&frame);
    ++frame.pts;
}

void ClipWriter::finish() {
    encoder_->encode(nullptr);
    encoder_->check(DROVER_AV(av_write_trailer)(encoder_->format.get()));
    encoder_->check(DROVER_AV(avio_closep)(&encoder_->format->pb));
    encoder_->file.commit();
}

} // namespace drover
