#include "analysis/video/video_file.h"

#include "analysis/video/video_decoder.h"
#include "core/base/error.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace drover {
namespace {

constexpr std::int64_t farthestSkip = 30; // decoding this many frames is quicker than a seek

/// The seconds that the header states; 0 if it states none.
double statedDuration(const VideoDecoder& decoder) {
    const AVStream& stream = decoder.stream();
    const bool isAvi =
        std::string_view(decoder.format().iformat->name) == "avi"; // whose duration FFmpeg cuts to what is left
    if (const std::int64_t ticks = isAvi ? stream.nb_frames : stream.duration; ticks > 0)
        return static_cast<double>(ticks) * av_q2d(stream.time_base);
    return static_cast<double>(std::max<std::int64_t>(decoder.format().duration, 0)) / AV_TIME_BASE -
           1; // the sound may go on a little
}

} // namespace

VideoFile::VideoFile(const std::filesystem::path& file) : file_(file), decoder_(std::make_unique<VideoDecoder>(file)) {
    listFrames();
}

VideoFile::~VideoFile() = default;

void VideoFile::listFrames() {
    struct Packet {
        std::int64_t shown;
        std::int64_t decoded;
        bool isKey;
        VideoPlace place;
    };
    std::vector<Packet> packets;
    std::int64_t longest = 0;
    while (const AVPacket* packet = decoder_->nextPacket()) {
        longest = std::max(longest, packet->duration);
        // A file that was trimmed without loss keeps frames that only serve to decode others.
        if ((packet->flags & AV_PKT_FLAG_DISCARD) == 0)
            packets.push_back({packet->pts,
                               packet->dts,
                               (packet->flags & AV_PKT_FLAG_KEY) != 0,
                               {0, packet->pos, decoder_->shift()}});
    }
    // Where the clock starts anew, neither the header's duration nor a search by stamps can be trusted.
    const bool restarts = std::ranges::any_of(packets, [](const Packet& packet) { return packet.place.shift != 0; });
    const double stated = restarts ? 0 : statedDuration(*decoder_);
    const double tick = av_q2d(decoder_->stream().time_base);
    decoder_ = std::make_unique<VideoDecoder>(file_);
    const AVFrame* first = decoder_->nextFrame();
    if (first == nullptr || packets.empty())
        throw Error(file_.string() +
                    ": no frame can be decoded. It is damaged, or needs a codec that is not installed.");
    decoded_ = 0;
    fps_ = decoder_->statedRate();
    orientation_ = decoder_->orientation();
    stretch_ = orientation_.isSideways() ? Vec2{1, decoder_->pixelAspect()} : Vec2{decoder_->pixelAspect(), 1};

    stampsAreShown_ = first->pts != AV_NOPTS_VALUE && std::ranges::count(packets, AV_NOPTS_VALUE, &Packet::shown) == 0;
    if (stampsAreShown_) std::erase_if(packets, [&](const Packet& packet) { return packet.shown < first->pts; });
    const auto stampOf = stampsAreShown_ ? &Packet::shown : &Packet::decoded;
    std::ranges::stable_sort(packets, {}, stampOf);
    const bool hasStamps = !decoder_->isBare() && !packets.empty() && packets[0].*stampOf != AV_NOPTS_VALUE &&
                           std::ranges::adjacent_find(packets, {}, stampOf) == packets.end();
    for (const Packet& packet : packets) {
        const auto number = std::ssize(times_);
        times_.push_back(hasStamps
                             ? std::round(1e6 * tick * static_cast<double>(packet.*stampOf - packets[0].*stampOf)) / 1e6
                             : static_cast<double>(number) / fps_.value_or(1));
        if (hasStamps) stamps_.push_back(packet.*stampOf);
        if (hasStamps && packet.isKey) keys_.push_back({number, restarts ? packet.place : VideoPlace{packet.*stampOf}});
    }
    if (!fps_ && hasStamps && times_.size() > 1) fps_ = static_cast<double>(times_.size() - 1) / times_.back();
    const double lastFrame = std::max(tick * static_cast<double>(longest), 1 / fps_.value_or(1));
    if (!times_.empty() && times_.back() + 4 * lastFrame < stated) promised_ = stated;
}

/// False if it lands beyond the wanted frame, as it can in a file that has no index.
bool VideoFile::jumpTo(const KeyFrame& key, std::int64_t wanted) {
    const AVFrame* frame = decoder_->seek(key.place) ? decoder_->nextFrame() : nullptr;
    if (frame == nullptr) return false;
    const std::int64_t stamp = stampsAreShown_ ? frame->pts : decoder_->landedAt();
    decoded_ = std::ranges::lower_bound(stamps_, stamp) - stamps_.begin();
    return decoded_ <= wanted && stamps_[static_cast<std::size_t>(decoded_)] == stamp &&
           (stampsAreShown_ || decoded_ == key.number);
}

bool VideoFile::read(std::int64_t number, cv::Mat& image) {
    if (number < 0 || number >= std::ssize(times_)) return false;
    auto key = std::ranges::upper_bound(keys_, number, {}, &KeyFrame::number);
    const bool standsIn = std::exchange(asked_, number) == number - 1 && decoded_ < std::ssize(times_);
    if ((number < decoded_ && !standsIn) || (key != keys_.begin() && (key - 1)->number > decoded_ + farthestSkip)) {
        bool landed = false;
        for (int attempt = 0; attempt < 3 && !landed && key != keys_.begin(); ++attempt)
            landed = jumpTo(*--key, number);
        if (!landed) {
            decoder_ = std::make_unique<VideoDecoder>(file_);
            decoded_ = -1;
        }
    }
    while (decoded_ < number) {
        const AVFrame* frame = decoder_->nextFrame();
        if (frame == nullptr) {
            decoded_ = std::ssize(times_);
            return false;
        }
        // Where a damaged frame is lost, the next one stands in for it, and the later ones keep their numbers.
        decoded_ =
            stampsAreShown_ && !stamps_.empty()
                ? std::max<std::int64_t>(decoded_ + 1, std::ranges::lower_bound(stamps_, frame->pts) - stamps_.begin())
                : decoded_ + 1;
    }
    decoder_->convert(orientation_, image);
    return true;
}

} // namespace drover
