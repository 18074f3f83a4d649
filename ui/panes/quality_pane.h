#pragma once

#include "ui/controls/table_view.h"
#include "ui/figures/figure_view.h"
#include "ui/panes/pane.h"

#include <array>
#include <vector>

class QLabel;
class QLineEdit;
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
    QWidget* makeIdEditor();
    void goToTime(double time);
    void goToFrame(std::size_t frame);
    void editIds(bool swap);

    AnalysedRecording recording_;
    std::vector<double> times_;
    std::size_t frame_ = 0;
    FigureView* timeline_;
    QTabWidget* tables_;
    TableView* flags_;
    TableView* leftOut_;
    QLabel* moment_;
    QLineEdit* from_;
    std::array<QLineEdit*, 2> ids_{};
    QLabel* edits_;
};

} // namespace drover
