#pragma once

#include "ui/window/steps.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace drover {

/// The four steps, each with its state; whose tracks are analysed; and whether the results are up to date.
class StepBar : public QWidget {
    Q_OBJECT

public:
    explicit StepBar(Document& document);

    void showStep(std::optional<WorkStep> step);

Q_SIGNALS:
    void chosen(drover::WorkStep step);

private:
    class Button;

    void showState();

    Document& document_;
    std::array<Button*, allSteps.size()> buttons_{};
    QComboBox* subject_;
    QWidget* subjectRow_;
    QLabel* freshness_;
    QPushButton* update_;
};

} // namespace drover
