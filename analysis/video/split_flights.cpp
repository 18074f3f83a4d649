#include "analysis/video/split_flights.h"

#include "analysis/video/frames.h"
#include "analysis/video/ground_motion.h"
#include "analysis/video/telemetry.h"
#include "core/base/text.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace drover {
namespace {

constexpr int thumbnailWidth = 640;
constexpr double codecNoise = 4;     // grey levels, by which a new file's first picture may differ anywhere
constexpr double longestPause = 1.5; // seconds by the drone's clock, which some write in whole ones

/// Pictures at one end of a video.
struct VideoEnd {
    cv::Mat outermost;
    cv::Mat twoFramesIn;
    cv::Mat secondsIn;
    double clock = missing;
};

struct VideoEnds {
    VideoEnd start;
    VideoEnd end;
    cv::Size size;
    double fps = 0;
};

/// Over the part that is not 0 in `seen`, or over all if that is empty.
double differenceWithin(const cv::Mat& a, const cv::Mat& b, const cv::Mat& seen) {
    const auto coarse = [](const cv::Mat& picture) {
        cv::Mat grey;
        cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
        grey.convertTo(grey, CV_32F);
        cv::blur(grey, grey, {3, 3});
        return grey;
    };
    const cv::Mat beyondNoise = cv::max(cv::abs(coarse(a) - coarse(b)) - codecNoise, 0);
    return cv::mean(beyondNoise.mul(beyondNoise), seen)[0];
}

double differenceAsFilmed(const cv::Mat& a, const cv::Mat& b) {
    return differenceWithin(a, b, {});
}

/// With the camera's motion taken out. Pictures of a fast drone differ as much after one frame as after many.
double differenceOnTheGround(const cv::Mat& a, const cv::Mat& b) {
    GroundMotion ground;
    ground.follow(a, {});
    const cv::Matx33d toA = ground.follow(b, {});
    cv::Mat moved;
    cv::Mat seen;
    cv::warpPerspective(b, moved, toA, a.size(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    cv::warpPerspective(cv::Mat(b.size(), CV_8U, cv::Scalar(1)), seen, toA, a.size(), cv::INTER_NEAREST);
    return ground.lostNow() || cv::mean(seen)[0] < 0.5 ? differenceAsFilmed(a, b) : differenceWithin(a, moved, seen);
}

VideoEnds endsOf(const std::filesystem::path& video) {
    try {
        Frames frames({video});
        const auto thumbnailAt = [&](std::int64_t number) {
            VideoFrame frame;
            cv::Mat small;
            frames.seek(number);
            if (!frames.next(frame)) throw Error("It has too few frames.");
            const double shrink = std::min(1.0, 1.0 * thumbnailWidth / frame.image.cols);
            cv::resize(frame.image, small, {}, shrink, std::max(shrink, 1.0 / frame.image.rows), cv::INTER_AREA);
            return small;
        };
        VideoEnds ends{.size = frames.size(), .fps = frames.fps().value_or(25)};
        const std::int64_t last = frames.count() - 1;
        const std::int64_t far = std::min<std::int64_t>(last, std::max<std::int64_t>(20, std::llround(3 * ends.fps)));
        ends.start = {thumbnailAt(0), thumbnailAt(std::min<std::int64_t>(2, last)), thumbnailAt(far)};
        ends.end.secondsIn = thumbnailAt(last - far);
        ends.end.twoFramesIn = thumbnailAt(std::max<std::int64_t>(0, last - 2));
        ends.end.outermost = thumbnailAt(last);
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
    // The step to the next file is like one within a file, and unlike a step of some seconds in either.
    return std::ranges::any_of(std::array{differenceAsFilmed, differenceOnTheGround}, [&](const auto difference) {
        const auto within = [&](cv::Mat VideoEnd::* inner) {
            return std::array{difference(before.end.outermost, before.end.*inner),
                              difference(after.start.outermost, after.start.*inner)};
        };
        const double step = difference(before.end.outermost, after.start.outermost);
        return step <= 1.25 * std::ranges::max(within(&VideoEnd::twoFramesIn)) &&
               step < 0.7 * std::ranges::min(within(&VideoEnd::secondsIn));
    });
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
