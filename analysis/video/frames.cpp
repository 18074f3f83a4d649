#include "analysis/video/frames.h"

#include "analysis/video/footage_files.h"
#include "analysis/video/video_decoder.h"
#include "analysis/video/video_file.h"
#include "core/base/text_file.h"

#include <fmt/format.h>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace drover {
namespace {

cv::Mat imageIn(const std::filesystem::path& file) {
    cv::Mat image = cv::imread(file.string(), cv::IMREAD_ANYDEPTH | cv::IMREAD_ANYCOLOR);
    if (image.empty()) throw Error(file.string() + ": this image cannot be decoded.");
    return image;
}

/// A camera of 10 or 12 bits fills only the bottom of a 16-bit file, so white is the next power of two.
double gainFor(const std::vector<std::filesystem::path>& images) {
    double brightest = 0;
    for (const std::size_t i : {std::size_t{0}, images.size() / 2, images.size() - 1}) {
        const cv::Mat image = imageIn(images[i]);
        if (image.depth() == CV_8U) return 1;
        cv::Mat smooth; // a hot pixel is not white
        cv::medianBlur(image.depth() == CV_16U ? image : cv::Mat(cv::Mat1f(image.reshape(1))), smooth, 3);
        brightest = std::max(brightest, cv::norm(smooth, cv::NORM_INF));
    }
    return brightest <= 1 ? 255 : 256 / std::exp2(std::max(8.0, std::ceil(std::log2(brightest + 1))));
}

} // namespace

void configureVideoLibraries() {
    static std::once_flag once;
    std::call_once(once, [] {
        cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
        setenv("OPENCV_FFMPEG_LOGLEVEL", "-8", 0);
        av_log_set_level(AV_LOG_QUIET);
    });
}

Frames::Frames(const std::filesystem::path& source, std::optional<double> fps)
    : source_(source), fps_(fps), timeSource_(fps ? "the frame rate that was given" : "") {
    configureVideoLibraries();
    std::error_code problem;
    if (!exists(source, problem)) throw Error(source.string() + ": there is no such file.");
    if (is_directory(source, problem)) {
        images_ = imagesIn(source);
        count_ = std::ssize(images_);
        if (images_.empty()) throw Error(source.string() + ": the folder holds no images.");
        gain_ = gainFor(images_);
    } else {
        video_ = std::make_unique<VideoFile>(source);
        count_ = std::ssize(video_->times());
        if (!fps && video_->fps()) {
            fps_ = video_->fps();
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
    if (next_ < 0 || next_ >= count_) return false;
    if (video_) {
        if (!naming(source_, [&] { return video_->read(next_, frame.image); })) return false;
    } else {
        frame.image = imageIn(images_[next_]);
        if (frame.image.depth() != CV_8U) frame.image.convertTo(frame.image, CV_8U, gain_);
        if (frame.image.channels() == 1) cv::cvtColor(frame.image, frame.image, cv::COLOR_GRAY2BGR);
    }
    if (!size_.empty() && frame.image.size() != size_)
        throw Error(fmt::format("{}: frame {} is {} × {} pixels, but the first is {} × {}. All must be of one size.",
                                (video_ ? source_ : images_[next_]).string(), next_, frame.image.cols, frame.image.rows,
                                size_.width, size_.height));
    frame.time = timeOf(next_);
    frame.number = next_++;
    return true;
}

double Frames::timeOf(std::int64_t number) const {
    return ownTimes_ ? video_->times()[number] : static_cast<double>(number) / fps_.value_or(1);
}

std::int64_t Frames::countBefore(double time) const {
    if (ownTimes_) return std::ranges::lower_bound(video_->times(), time) - video_->times().begin();
    return std::llround(std::clamp(std::ceil(time * fps_.value_or(1)), 0.0, static_cast<double>(count_)));
}

std::optional<double> Frames::promisedDuration() const {
    return video_ ? video_->promisedDuration() : std::nullopt;
}

} // namespace drover
