#include "analysis/video/frame_walk.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>
#include <future>

namespace drover {

void forEachFrame(Frames& frames, std::pair<std::int64_t, std::int64_t> range, Warnings& warnings, Progress& progress,
                  const std::function<void(const VideoFrame&)>& see) {
    const auto [first, last] = range;
    std::array<VideoFrame, 2> buffers;
    frames.seek(first);
    std::int64_t number = first;
    for (bool more = frames.next(buffers[first % 2]); more && number <= last; ++number) {
        if (number > first && progress.takeInterruption()) {
            warnings.push_back(
                {"interrupted", fmt::format("Tracking was cancelled after {}, which are kept.",
                                            counted(static_cast<std::size_t>(number - first), "frame"))});
            return;
        }
        progress.report(static_cast<double>(number - first) / static_cast<double>(last + 1 - first));
        std::future<bool> next = std::async(
            std::launch::async, [&frames, &spare = buffers[(number + 1) % 2]] { return frames.next(spare); });
        see(buffers[number % 2]);
        more = next.get();
    }
    if (const auto promised = frames.promisedDuration(); promised && last + 1 >= frames.count())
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
