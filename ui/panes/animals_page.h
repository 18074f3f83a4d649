#pragma once

#include "ui/controls/table_view.h"
#include "ui/figures/figure_view.h"
#include "ui/panes/breakdown_page.h"

class QCheckBox;

namespace drover {

/// A table and a plot of the animals. One that is clicked in either is selected everywhere.
class AnimalsPage : public BreakdownPage {
    Q_OBJECT

public:
    explicit AnimalsPage(Document& edited);

private:
    void showBreakdown() override;
    void showSelection();
    void choose(const AnimalProfile& animal);
    void chooseNearest(Vec2 point);
    const std::vector<AnimalProfile>& listed() const;

    TableView* table_;
    QCheckBox* byTrial_;
    FigureView* plot_;
};

} // namespace drover
