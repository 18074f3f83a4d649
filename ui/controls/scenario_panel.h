#pragma once

#include "ui/controls/parameter_form.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace drover {

/// The left of the window: the scenario, and the forms for its herd, dogs, goal, law and field.
class ScenarioPanel : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioPanel(Document& document, QWidget* parent = nullptr);

private:
    ParameterForm* addSection(const QString& title, const ParameterForm::Filter& filter, QWidget* lead = nullptr);
    void showStudy();

    Document& document_;
    QComboBox* scenarios_;
    QLabel* summary_;
    QCheckBox* like_;
    QLabel* formula_;
    ParameterForm* goal_;
    ParameterForm* field_;
};

} // namespace drover
