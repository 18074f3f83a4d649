#include "analysis/video/camera_log.h"

#include "analysis/video/level_ground.h"

#include <algorithm>

namespace drover {

CameraLog::CameraLog(const Frames& frames, bool moves)
    : frames_(frames), path_{.picture = {1.0 * frames.size().width, 1.0 * frames.size().height},
                             .fps = frames.fps(),
                             .moves = moves,
                             .stretch = frames.stretch()} {}

void CameraLog::add(const VideoFrame& frame, const cv::Mat& animals) {
    if (path_.times.empty()) path_.firstFrame = frame.number;
    const cv::Matx33d toFirst = path_.moves ? motion_.follow(frame.image, animals) : cv::Matx33d::eye();
    const cv::Matx33d before = path_.toFirst.empty() ? toFirst : matrixOf(path_.toFirst.back());
    const std::int64_t steps = frame.number + 1 - path_.firstFrame - std::ssize(path_.times);
    for (std::int64_t left = steps - 1; left >= 0; --left) {
        const double share = static_cast<double>(left) / static_cast<double>(steps);
        const cv::Matx33d between =
            left == 0 ? toFirst : share / before(2, 2) * before + (1 - share) / toFirst(2, 2) * toFirst;
        std::ranges::copy(between.val, path_.toFirst.emplace_back().begin());
        path_.times.push_back(frames_.timeOf(frame.number - left));
    }
    if (motion_.lostNow()) path_.lost.push_back(frame.number);
    path_.drift = motion_.drift();
}

void CameraLog::holdUpTo(std::int64_t frame) {
    while (path_.firstFrame + std::ssize(path_.times) <= frame) {
        path_.times.push_back(frames_.timeOf(path_.firstFrame + std::ssize(path_.times)));
        path_.toFirst.push_back(path_.toFirst.back());
    }
}

void CameraLog::level() {
    std::vector<cv::Matx33d> toFirst(path_.toFirst.size());
    std::ranges::transform(path_.toFirst, toFirst.begin(), matrixOf);
    const std::optional<cv::Matx33d> level = levelGround(toFirst, {cvRound(path_.picture.x), cvRound(path_.picture.y)});
    path_.levelled = level.has_value();
    for (std::size_t f = 0; level && f < toFirst.size(); ++f) {
        const cv::Matx33d levelled = *level * toFirst[f];
        std::ranges::copy(levelled.val, path_.toFirst[f].begin());
    }
}

} // namespace drover
