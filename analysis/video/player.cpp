#include "analysis/video/player.h"

#include "analysis/video/survey.h"

#include <utility>

namespace drover {

struct Player::State {
    explicit State(const Files& files) : frames(files) {}

    Frames frames;
    std::optional<Settings> detectorFor;
    Finder finder;
    std::string note;
};

Player::Player(Files files) : files_(std::move(files)) {}

Player::~Player() = default;

Still Player::stillAt(std::int64_t number, const std::optional<Settings>& preview) {
    const std::scoped_lock lock(mutex_);
    if (!state_) state_ = std::make_unique<State>(files_);
    Frames& frames = state_->frames;
    if (preview && std::exchange(state_->detectorFor, preview) != preview) {
        try {
            Progress progress;
            state_->finder = {};
            state_->finder = finderFor(frames, readSettings<VideoSettings>(*preview), progress);
            state_->note = "It looks for " + state_->finder.description() + ". " + joined(state_->finder.warnings);
        } catch (const Error& error) {
            state_->note = error.what();
        }
    }
    Still still{
        .number = number, .frames = frames.count(), .width = frames.size().width, .height = frames.size().height};
    VideoFrame frame;
    frames.seek(number);
    if (!frames.next(frame)) return still;
    still.pixels.assign(frame.image.datastart, frame.image.dataend);
    if (!preview) return still;
    still.note = state_->note;
    Found found;
    if (state_->finder.detector) state_->finder.detector->find(frame.image, found, false);
    still.found = std::move(found.bodies);
    return still;
}

} // namespace drover
