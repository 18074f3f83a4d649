#pragma once

#include "analysis/video/player.h"
#include "ui/document/jobs.h"

#include <QObject>
#include <memory>
#include <optional>

namespace drover {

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
    /// With `marking`, a click in the picture is a mark, and does not select an animal.
    void setMarks(std::vector<FrameMark> marks, bool marking);
    bool isMarking() const { return marking_; }

Q_SIGNALS:
    void changed();
    void marked(drover::FrameMark mark);
    void failed(const QString& message);

private:
    void fetch();

    std::shared_ptr<Player> player_;
    std::optional<Settings> preview_;
    std::shared_ptr<const Still> still_;
    std::int64_t wanted_ = 0;
    bool isStale_ = false;
    std::vector<FrameMark> marks_;
    bool marking_ = false;
    Jobs jobs_; ///< last, so that its work stops first
};

} // namespace drover
