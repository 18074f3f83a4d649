#include "analysis/video/frames.h"

#include "analysis/video/footage_files.h"

#include <fmt/format.h>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace drover {

namespace {

constexpr std::int64_t farthestSkip = 60; // decoding this many frames is quicker than a seek

} // namespace

void configureVideoLibraries() {
    static std::once_flag once;
    std::call_once(once, [] {
        cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
        setenv("OPENCV_FFMPEG_LOGLEVEL", "-8", 0);
        setenv("OPENCV_FFMPEG_CAPTURE_OPTIONS",
               "format_whitelist;mov,matroska,avi,mpeg,mpegts,asf,flv,ogg,h264,hevc,mxf|protocol_whitelist;file", 0);
    });
}

struct Frames::Capture : cv::VideoCapture {};

Frames::Frames(const std::filesystem::path& source, std::optional<double> fps)
    : source_(source), fps_(fps), timeSource_(fps ? "the frame rate that was given" : "") {
    configureVideoLibraries();
    std::error_code problem;
    if (!exists(source, problem)) throw Error(source.string() + ": there is no such file.");
    if (is_directory(source, problem)) {
        images_ = imagesIn(source);
        count_ = static_cast<std::int64_t>(images_.size());
        if (images_.empty()) throw Error(source.string() + ": the folder holds no images.");
    } else {
        capture_ = std::make_unique<Capture>();
        if (!capture_->open(absolute(source).string(), cv::CAP_FFMPEG))
            throw Error(source.string() + ": this is not a video, or it needs a codec that is not installed, or it was "
                                          "cut short before its index.");
        count_ = static_cast<std::int64_t>(std::clamp(capture_->get(cv::CAP_PROP_FRAME_COUNT), 0.0, 1e12));
        if (const double own = capture_->get(cv::CAP_PROP_FPS); !fps && own > 0 && own < 1e5) {
            fps_ = own;
            ownTimes_ = true;
            timeSource_ = "the video's timestamps";
        }
    }
    VideoFrame first;
    if (!next(first))
        throw Error(source.string() +
                    ": no frame can be decoded. It is damaged, or needs a codec that is not installed.");
    size_ = first.image.size();
    seek(0);
}

Frames::~Frames() = default;

bool Frames::next(VideoFrame& frame) {
    if (capture_) {
        if (!capture_->read(frame.image)) return false;
    } else {
        if (next_ >= count_) return false;
        frame.image = cv::imread(images_[next_].string(), cv::IMREAD_COLOR);
        if (frame.image.empty()) throw Error(images_[next_].string() + ": this image cannot be decoded.");
    }
    if (!size_.empty() && frame.image.size() != size_)
        throw Error(fmt::format("{}: frame {} is {} × {} pixels, but the first is {} × {}. All must be of one size.",
                                (capture_ ? source_ : images_[next_]).string(), next_, frame.image.cols,
                                frame.image.rows, size_.width, size_.height));
    frame.number = next_++;
    frame.time = static_cast<double>(frame.number) / fps_.value_or(1);
    if (ownTimes_) {
        // The last frames of some files come with no timestamp.
        const double stamp = std::round(1e3 * capture_->get(cv::CAP_PROP_POS_MSEC)) / 1e6;
        if (stamp > std::max(lastTime_, 0.0))
            frame.time = stamp;
        else if (lastTime_ >= 0)
            frame.time = lastTime_ + 1 / *fps_;
    }
    lastTime_ = frame.time;
    return true;
}

void Frames::seek(std::int64_t number) {
    if (number == next_) return;
    if (capture_ && number == 0)
        capture_->open(absolute(source_).string(), cv::CAP_FFMPEG);
    else if (capture_ && number > next_ && number - next_ <= farthestSkip)
        for (; next_ < number && capture_->grab(); ++next_) {
        }
    else if (capture_)
        capture_->set(cv::CAP_PROP_POS_FRAMES, static_cast<double>(number));
    next_ = number;
    lastTime_ = -1;
}

} // namespace drover
