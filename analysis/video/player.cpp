#include "analysis/video/player.h"

#include "analysis/video/camera_log.h"
#include "analysis/video/detector.h"

#include <utility>

namespace drover {

struct Player::State {
    explicit State(const std::filesystem::path& file) : frames(file, {}) {}

    Frames frames;
    std::optional<Settings> detectorFor;
    std::optional<Detector> detector;
    std::string note;
};

Player::Player(std::filesystem::path file) : file_(std::move(file)) {}

Player::~Player() = default;

Still Player::stillAt(std::int64_t number, const std::optional<Settings>& preview) {
    const std::scoped_lock lock(mutex_);
    if (!state_) state_ = std::make_unique<State>(file_);
    Frames& frames = state_->frames;
    if (preview && std::exchange(state_->detectorFor, preview) != preview) {
        try {
            const auto settings = readSettings<VideoSettings>(*preview);
            const auto [first, last] = frameRangeOf(frames, settings);
            Progress progress;
            state_->note = state_->detector.emplace(frames, first, last, settings, progress).description();
        } catch (const Error& error) {
            state_->note = error.what();
        }
    }
    Still still{.number = number,
                .frames = frames.claimedCount(),
                .width = frames.size().width,
                .height = frames.size().height};
    VideoFrame frame;
    frames.seek(number);
    if (!frames.next(frame)) return still;
    still.pixels.assign(frame.image.datastart, frame.image.dataend);
    if (!preview) return still;
    still.note = state_->note;
    Detector::Found found;
    if (state_->detector) state_->detector->find(frame.image, found);
    for (const Body& body : found.bodies) still.found.push_back(body.centre);
    return still;
}

} // namespace drover
