#include "analysis/video/frame_walk.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>
#include <future>

namespace drover {

void forEachFrame(Frames& frames, std::pair<std::int64_t, std::int64_t> range, std::int64_t every, Warnings& warnings,
                  Progress& progress, const std::function<void(const VideoFrame&)>& see) {
    const auto [first, last] = range;
    std::array<VideoFrame, 2> buffers;
    frames.seek(first);
    std::int64_t number = first;
    for (bool more = frames.next(buffers[0]); more && number <= last; number += every) {
        if (number > first && progress.takeInterruption()) {
            warnings.push_back(
                {"interrupted", fmt::format("Tracking was cancelled after {}, which are kept.",
                                            counted(static_cast<std::size_t>(number - first), "frame"))});
            return;
        }
        progress.report(static_cast<double>(number - first) / static_cast<double>(last + 1 - first));
        frames.seek(number + every);
        std::future<bool> next = std::async(std::launch::async, [&] { return frames.next(buffers[1]); });
        see(buffers[0]);
        more = next.get();
        std::swap(buffers[0], buffers[1]);
    }
    number = std::min(number, frames.count());
    if (const std::optional<cv::Size> other = frames.otherSize(); other && number <= last)
        warnings.push_back(
            {"video_size_changes",
             fmt::format("The picture changes from {} × {} to {} × {} pixels by frame {}. Only the part before "
                         "that was tracked; make the rest a video of its own.",
                         frames.size().width, frames.size().height, other->width, other->height, number)});
    else if (const auto promised = frames.promisedDuration(); promised && last + 1 >= frames.count())
        warnings.push_back(
            {"video_cut_short", fmt::format("The video claims to last {} s, but only {} could be decoded. It may have "
                                            "been cut short; those are kept.",
                                            rounded(*promised), counted(static_cast<std::size_t>(number), "frame"))});
    else if (number < std::min(last, frames.count() - 1))
        warnings.push_back(
            {"video_cut_short",
             fmt::format("The video has {}, but only {} could be decoded. It is damaged or cut short; those are kept.",
                         counted(static_cast<std::size_t>(frames.count()), "frame"),
                         withCommas(static_cast<std::size_t>(number)))});
}

} // namespace drover
