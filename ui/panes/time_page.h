#pragma once

#include "ui/controls/gallery.h"
#include "ui/controls/table_view.h"
#include "ui/panes/breakdown_page.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace drover {

/// A measure and the dog's distance against time, under the playhead; and the stretches that the user marks there.
class TimePage : public BreakdownPage {
    Q_OBJECT

public:
    explicit TimePage(Document& edited);

private:
    void showBreakdown() override;
    void showPlots();
    void follow(double time);
    /// The first press starts a stretch at the playhead, and the second ends it.
    void mark();
    std::size_t frameNow() const;

    QComboBox* quantity_;
    QCheckBox* oneClip_;
    std::array<FigureView*, 2> plots_;
    QLineEdit* name_;
    QPushButton* mark_;
    TableView* differences_;
    Gallery* gallery_;
    std::vector<double> times_; ///< of the frames, on the playing clock
    double now_ = 0;
    std::optional<std::size_t> clip_;  ///< that is drawn, if not all are
    std::optional<std::size_t> start_; ///< the frame at which a stretch has been started
};

} // namespace drover
