#pragma once

#include "analysis/recording/footage_link.h"
#include "analysis/video/video_settings.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace drover {

/// One frame, for showing.
struct Still {
    std::int64_t number = 0;
    std::int64_t frames = 0; ///< in the footage
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;       ///< blue, green, red, row after row; empty past the end
    std::optional<std::vector<Body>> found; ///< the animals, in a preview
    std::string note;                       ///< what the detector made of the footage, or why it failed
};

/// Frames of some footage in any order, for any thread.
class Player {
public:
    explicit Player(Files files);
    ~Player();

    const Files& files() const { return files_; }
    /// With `preview`, the video.… settings to find the animals by. Throws Error if the footage cannot be read.
    Still stillAt(std::int64_t number, const std::optional<Settings>& preview = {});

private:
    struct State;

    Files files_;
    std::mutex mutex_;
    std::unique_ptr<State> state_;
};

} // namespace drover
