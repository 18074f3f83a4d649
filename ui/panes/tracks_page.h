#pragma once

#include "ui/panes/page.h"
#include "ui/panes/track_bars.h"

class QLabel;
class QPushButton;

namespace drover {

/// The tracks of the clip on view, and the merges that Drover suggests for them, one after the other.
class TracksPage : public Page {
    Q_OBJECT

public:
    explicit TracksPage(Document& edited);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void takeMoment(double time);
    /// Works only while the page is open.
    void takeClip();
    void showMerges();
    void look(bool atLater);
    void decide(bool merges);
    bool canGoBack() const;

    TrackBars* bars_;
    QLabel* question_;
    QPushButton* accept_;
    QPushButton* refuse_;
    QPushButton* look_;
    QPushButton* back_;
    QWidget* joining_ = nullptr;

    std::shared_ptr<const Recording> recording_;
    std::vector<double> times_; ///< of its frames, on the playing clock
    std::size_t clip_ = 0;
    std::size_t clipOnView_ = 0;
    std::optional<std::vector<SuggestedMerge>> merges_; ///< none while they are being sought
    bool isAtLater_ = false;
    bool goesOn_ = false; ///< the next suggestion is shown in the view as soon as it is there
};

} // namespace drover
