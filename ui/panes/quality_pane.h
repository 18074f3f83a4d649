#pragma once

#include "ui/controls/table_view.h"
#include "ui/figures/figure_view.h"
#include "ui/panes/edit_table.h"
#include "ui/panes/pane.h"

#include <array>
#include <vector>

class QLabel;

class QTabWidget;

namespace drover {

/// How far the recording can be trusted, moment by moment, and the recipe that cleans it.
class QualityPane : public Pane {
    Q_OBJECT

public:
    explicit QualityPane(Document& document);

Q_SIGNALS:
    void exportWanted(const QString& name, const drover::Table& table);

private:
    void showSubject() override;

    void goToTime(double time);
    void goToFlag(const Flag& flag);
    void goToFrame(std::size_t frame);

    AnalysedRecording recording_;
    std::vector<double> times_;

    FigureView* timeline_;
    QTabWidget* tables_;
    TableView* flags_;
    TableView* leftOut_;
    QLabel* moment_;

    EditTable* edits_;
};

} // namespace drover
