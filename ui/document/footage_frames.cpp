#include "ui/document/footage_frames.h"

#include "analysis/video/teaching/corrections.h"

#include <utility>

namespace drover {

FootageFrames::FootageFrames() {
    connect(&jobs_, &Jobs::failed, this, &FootageFrames::failed);
}

void FootageFrames::setFiles(const Files& files) {
    if (files == this->files()) return;
    jobs_.cancelAll();
    player_ = files.empty() ? nullptr : std::make_shared<Player>(files);
    still_.reset();
    wanted_ = 0;
    fetch();
    Q_EMIT changed();
}

void FootageFrames::setPreview(const std::optional<Settings>& settings) {
    if (std::exchange(preview_, settings) == settings) return;
    if (still_ && still_->found) { // by other settings
        Still bare = *still_;
        bare.found.reset();
        still_ = std::make_shared<const Still>(std::move(bare));
    }
    fetch();
}

void FootageFrames::want(std::int64_t frame) {
    if (std::exchange(wanted_, frame) != frame) fetch();
}

void FootageFrames::setMarks(std::vector<FrameMark> marks, std::vector<AnimalMark> animals, Marking marking) {
    marks_ = std::move(marks);
    animals_ = std::move(animals);
    marking_ = marking;
    Q_EMIT changed();
}

bool FootageFrames::isMarkedOnView() const {
    return still_ && marking_ == Marking::animals && marksOfFrame(animals_, still_->number);
}

std::optional<std::vector<Body>> FootageFrames::animalsOnView() const {
    if (!still_) return std::nullopt;
    return isMarkedOnView() ? marksOfFrame(animals_, still_->number) : still_->found;
}

void FootageFrames::fetch() {
    constexpr const char* task = "fetch a frame";
    isStale_ = jobs_.busy(task);
    if (!player_ || isStale_) return;
    jobs_.start(task, [this, player = player_, number = wanted_, settings = preview_](Progress& /*progress*/) {
        return [this, settings, still = std::make_shared<const Still>(player->stillAt(number, settings))] {
            if (settings == preview_ || !still->found) still_ = still;
            if (isStale_) fetch();
            Q_EMIT changed();
        };
    });
}

} // namespace drover
