#include "analysis/video/split_flights.h"

#include "analysis/video/frames.h"
#include "analysis/video/telemetry.h"
#include "core/base/text.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace drover {
namespace {

constexpr int thumbnailWidth = 320;
constexpr double codecNoise = 4;     // grey levels, by which a new file's first picture may differ anywhere
constexpr double longestPause = 1.5; // seconds by the drone's clock, which some write in whole ones

/// The outermost picture at one end of a video, and how much the video changes from there.
struct VideoEnd {
    cv::Mat picture;
    double inTwoFrames = missing;
    double inSeconds = missing;
    double clock = missing;
};

struct VideoEnds {
    VideoEnd start;
    VideoEnd end;
    cv::Size size;
    double fps = 0;
};

double differenceOf(const cv::Mat& a, const cv::Mat& b) {
    if (a.empty() || a.size() != b.size()) return missing;
    const cv::Mat beyondNoise = cv::max(cv::abs(a - b) - codecNoise, 0);
    return cv::mean(beyondNoise.mul(beyondNoise))[0];
}

VideoEnds endsOf(const std::filesystem::path& video) {
    try {
        Frames frames({video});
        const auto thumbnailAt = [&](std::int64_t number) {
            VideoFrame frame;
            cv::Mat grey;
            frames.seek(number);
            if (!frames.next(frame)) return grey;
            const double shrink = std::min(1.0, 1.0 * thumbnailWidth / frame.image.cols);
            cv::cvtColor(frame.image, grey, cv::COLOR_BGR2GRAY);
            cv::resize(grey, grey, {}, shrink, std::max(shrink, 1.0 / grey.rows), cv::INTER_AREA);
            grey.convertTo(grey, CV_32F);
            return grey;
        };
        VideoEnds ends{.size = frames.size(), .fps = frames.fps().value_or(25)};
        const std::int64_t last = frames.count() - 1;
        const std::int64_t far = std::min<std::int64_t>(last, std::max<std::int64_t>(20, std::llround(3 * ends.fps)));
        ends.start.picture = thumbnailAt(0);
        ends.start.inTwoFrames = differenceOf(ends.start.picture, thumbnailAt(2));
        ends.start.inSeconds = differenceOf(ends.start.picture, thumbnailAt(far));
        const std::array earlier{thumbnailAt(last - far), thumbnailAt(last - 2)};
        ends.end.picture = thumbnailAt(last);
        ends.end.inSeconds = differenceOf(ends.end.picture, earlier[0]);
        ends.end.inTwoFrames = differenceOf(ends.end.picture, earlier[1]);
        if (const std::vector<TelemetryCue> cues = telemetryBeside(video); !cues.empty()) {
            ends.start.clock = cues[0].clock - cues[0].time;
            ends.end.clock = ends.start.clock + static_cast<double>(frames.count()) / ends.fps;
        }
        return ends;
    } catch (const Error&) {
        return {}; // tracking it will say what is wrong
    }
}

bool continues(const VideoEnds& before, const VideoEnds& after) {
    if (before.size.empty() || before.size != after.size || std::abs(before.fps - after.fps) > 0.01 * before.fps)
        return false;
    const double pause = after.start.clock - before.end.clock;
    if (pause > longestPause) return false;
    if (pause >= -longestPause && after.start.clock > before.start.clock) return true;
    // The step to the next file is like one within a file, and unlike a step of some seconds.
    const double step = differenceOf(before.end.picture, after.start.picture);
    return step <= 1.25 * std::fmax(before.end.inTwoFrames, after.start.inTwoFrames) &&
           step < 0.7 * std::fmax(before.end.inSeconds, after.start.inSeconds);
}

} // namespace

std::vector<Files> flightsAmong(const Files& videos, VideosAre how, Progress& progress) {
    std::vector<Files> flights;
    std::vector<VideoEnds> lastEnds; // of each flight
    for (const std::filesystem::path& video : videos) {
        const auto isBeside = [&](const std::filesystem::path& other) {
            return other.parent_path() == video.parent_path();
        };
        const bool looks = how == VideosAre::detect && std::ranges::count_if(videos, isBeside) > 1;
        if (looks) progress.begin("Looking at " + video.filename().string());
        const VideoEnds ends = looks ? endsOf(video) : VideoEnds();
        std::size_t flight = flights.size();
        // Some cameras number the parts of a flight before the flights, so any earlier one may be continued.
        for (std::size_t f = 0; f < flights.size(); ++f)
            if (isBeside(flights[f][0]) && (how == VideosAre::oneFlight || continues(lastEnds[f], ends))) flight = f;
        flights.resize(std::max(flights.size(), flight + 1));
        lastEnds.resize(flights.size());
        flights[flight].push_back(video);
        lastEnds[flight] = ends;
    }
    return flights;
}

} // namespace drover
