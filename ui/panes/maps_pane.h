#pragma once

#include "ui/figures/figure_view.h"
#include "ui/panes/pane.h"

class QLabel;

namespace drover {

/// The deviation map beside the density map, on the ground and in the herd's frame. In the Classic view,
/// the cells' own fit takes the place of the herd's frame.
class MapsPane : public Pane {
    Q_OBJECT

public:
    explicit MapsPane(Document& document);

private:
    void showSubject() override;

    std::array<FigureView*, 4> maps_;
    FigureView* classic_;
    QLabel* note_;
};

} // namespace drover
