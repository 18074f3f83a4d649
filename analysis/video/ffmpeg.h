#pragma once

#include "core/base/late_library.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

/// A function of FFmpeg, which is loaded when footage first needs it. libavformat brings libavcodec and libavutil.
#define DROVER_AV(function) DROVER_LATE("libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR), function)
#define DROVER_SWS(function) DROVER_LATE("libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR), function)

namespace drover {

/// Frees one of FFmpeg's objects. A format context must be one that reads.
struct FreeAv {
    void operator()(AVFormatContext* format) const { DROVER_AV(avformat_close_input)(&format); }
    void operator()(AVCodecContext* codec) const { DROVER_AV(avcodec_free_context)(&codec); }
    void operator()(AVPacket* packet) const { DROVER_AV(av_packet_free)(&packet); }
    void operator()(AVFrame* frame) const { DROVER_AV(av_frame_free)(&frame); }
    void operator()(SwsContext* converter) const { DROVER_SWS(sws_freeContext)(converter); }
};

} // namespace drover
