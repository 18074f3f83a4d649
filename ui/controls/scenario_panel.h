#pragma once

#include "ui/controls/parameter_form.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace drover {

/// The scenario, and the forms for its dogs, herd, goal, field and law.
class ScenarioPanel : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioPanel(Document& document, QWidget* parent = nullptr);

    /// Without `herding`, it shows only what a comparison with the recording depends on.
    void setHerding(bool herding);

private:
    QWidget* addSection(const QString& title, const ParameterForm::Filter& filter, bool open, QWidget* lead = nullptr);
    void showStudy();

    Document& document_;
    QComboBox* scenarios_;
    QLabel* summary_;
    QCheckBox* like_;
    QLabel* formula_;
    QWidget* choice_;
    QWidget* dogs_;
    QWidget* goal_;
    QWidget* field_;
    QWidget* run_;
    bool herding_ = true;
};

} // namespace drover
