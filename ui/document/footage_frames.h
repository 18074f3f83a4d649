#pragma once

#include "analysis/video/player.h"
#include "ui/document/jobs.h"

#include <QObject>
#include <memory>
#include <optional>

namespace drover {

/// What the mouse does on the footage.
enum class Marking : std::uint8_t {
    nothing, ///< it selects an animal's track
    points,
    animals, ///< to teach from; the footage is shown without its tracks, and with what the detector finds
};

/// The pictures of the footage on view, fetched in the background for the frame that the one clock shows.
class FootageFrames : public QObject {
    Q_OBJECT

public:
    FootageFrames();

    /// Empty for none.
    void setFiles(const Files& files);
    Files files() const { return player_ ? player_->files() : Files(); }
    /// With the video.… settings, each picture comes with the animals that they find in it.
    void setPreview(const std::optional<Settings>& settings);
    /// While one picture is on its way, only the latest wish is kept.
    void want(std::int64_t frame);
    bool isFetching() const { return jobs_.current() != nullptr; }
    /// Null until the first has come. It may be of an earlier wish.
    const std::shared_ptr<const Still>& still() const { return still_; }

    /// Points that the user has marked, to be shown in their frames.
    const std::vector<FrameMark>& marks() const { return marks_; }
    void setMarks(std::vector<FrameMark> marks, std::vector<AnimalMark> animals, Marking marking);
    Marking marking() const { return marking_; }
    const std::vector<AnimalMark>& animalMarks() const { return animals_; }
    /// In the picture on view: its marked animals while those are being marked, or else the preview's.
    std::optional<std::vector<Body>> animalsOnView() const;
    bool isMarkedOnView() const;

Q_SIGNALS:
    void changed();
    void marked(drover::FrameMark mark);
    /// Someone wants to see this frame of the footage without its tracks.
    void frameWanted(std::int64_t frame);
    void failed(const QString& message);

private:
    void fetch();

    std::shared_ptr<Player> player_;
    std::optional<Settings> preview_;
    std::shared_ptr<const Still> still_;
    std::int64_t wanted_ = 0;
    bool isStale_ = false;
    std::vector<FrameMark> marks_;
    std::vector<AnimalMark> animals_;
    Marking marking_ = Marking::nothing;
    Jobs jobs_; ///< last, so that its work stops first
};

} // namespace drover
