#include "analysis/video/frames.h"

#include "analysis/video/footage_files.h"
#include "analysis/video/video_file.h"
#include "core/base/late_library.h"
#include "core/base/text_file.h"

#include <fmt/format.h>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace drover {
namespace {

cv::Mat imageIn(const std::filesystem::path& file) {
    // cv::imread, by its linker name. Its library brings over a hundred others, so only pictures load it.
    static const auto imread = reinterpret_cast<cv::Mat (*)(const std::string&, int)>(
        functionIn(DROVER_IMAGE_LIBRARY, "_ZN2cv6imreadERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEi"));
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    cv::Mat image = imread(file.string(), cv::IMREAD_ANYDEPTH | cv::IMREAD_ANYCOLOR);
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

StillReader::StillReader(const Files& images) : gain_(gainFor(images)) {}

cv::Mat StillReader::read(const std::filesystem::path& file) const {
    cv::Mat image = imageIn(file);
    if (image.depth() != CV_8U) image.convertTo(image, CV_8U, gain_);
    if (image.channels() == 1) cv::cvtColor(image, image, cv::COLOR_GRAY2BGR);
    return image;
}

Frames::Frames(const Files& footage, std::optional<double> givenFps) : givenFps_(givenFps) {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    const std::filesystem::path& source = footage.at(0);
    std::error_code problem;
    const bool isFolder = is_directory(source, problem);
    if (isFolder) files_ = imagesIn(source);
    if (files_.empty()) {
        for (const std::filesystem::path& video : isFolder ? videosIn(source) : footage) append(video);
        if (files_.empty()) throw Error(source.string() + ": the folder holds no images.");
    } else {
        count_ = std::ssize(files_);
        stills_ = StillReader(files_);
    }
    VideoFrame first;
    if (!next(first))
        throw Error(source.string() +
                    ": no frame can be decoded. It is damaged, or needs a codec that is not installed.");
    size_ = first.image.size();
    seek(0);
}

Frames::~Frames() = default;

void Frames::append(const std::filesystem::path& video) {
    if (std::error_code problem; !exists(video, problem)) throw Error(video.string() + ": there is no such file.");
    const VideoFile& file = *videos_.emplace_back(std::make_unique<VideoFile>(video));
    if (files_.empty()) fps_ = file.fps();
    files_.push_back(video);
    firstFrames_.push_back(count_);
    count_ += std::ssize(file.times());
    if (!fps_) return;
    const double start = times_.empty() ? 0 : times_.back() + 1 / *fps_;
    for (const double time : file.times()) times_.push_back(std::round(1e6 * (start + time)) / 1e6);
}

bool Frames::next(VideoFrame& frame) {
    otherSize_.reset();
    if (next_ < 0 || next_ >= count_) return false;
    const std::int64_t file =
        areStills() ? next_ : std::ranges::upper_bound(firstFrames_, next_) - firstFrames_.begin() - 1;
    if (!areStills()) {
        if (!naming(files_[file], [&] { return videos_[file]->read(next_ - firstFrames_[file], frame.image); }))
            return false;
        if (!size_.empty() && frame.image.size() != size_) otherSize_ = frame.image.size();
        if (otherSize_) return false;
    } else {
        frame.image = stills_.read(files_[file]);
    }
    if (!size_.empty() && frame.image.size() != size_)
        throw Error(fmt::format("{}: frame {} is {} × {} pixels, but the first is {} × {}. All must be of one size.",
                                files_[file].string(), next_, frame.image.cols, frame.image.rows, size_.width,
                                size_.height));
    frame.number = next_++;
    return true;
}

Vec2 Frames::stretch() const {
    return areStills() ? Vec2{1, 1} : videos_[0]->stretch();
}

std::int64_t Frames::countBefore(double time) const {
    if (fps_ && !givenFps_) return std::ranges::lower_bound(times_, time) - times_.begin();
    return std::llround(std::clamp(std::ceil(time * givenFps_.value_or(1)), 0.0, static_cast<double>(count_)));
}

std::optional<double> Frames::promisedDuration() const {
    const std::optional<double> last = areStills() ? std::nullopt : videos_.back()->promisedDuration();
    return last && fps_ ? *last + times_[firstFrames_.back()] : last;
}

} // namespace drover
