#pragma once

#include "ui/figures/figure_view.h"
#include "ui/panes/pane.h"

namespace drover {

/// The deviation map and the density map, on the ground and in the herd's frame. With the map of
/// occupancy, the cells' own fit takes the place of the herd's frame.
class MapsPane : public Pane {
    Q_OBJECT

public:
    explicit MapsPane(Document& document);

private:
    void showSubject() override;

    std::array<FigureView*, 4> maps_;
    FigureView* classic_;
    FigureView* paths_;
};

} // namespace drover
