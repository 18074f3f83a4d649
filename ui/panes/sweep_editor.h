#pragma once

#include "ui/controls/parameter_editor.h"
#include "ui/document/document.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace drover {

/// Chooses one of the study's sweeps, adds one, and edits what it varies.
class SweepEditor : public QWidget {
    Q_OBJECT

public:
    explicit SweepEditor(Document& document);

    /// Null if the study has none.
    const Sweep* current() const;

Q_SIGNALS:
    void chosen();

private:
    struct AxisRow {
        QComboBox* key;
        QLineEdit* values;
    };

    QWidget* makeBody();
    void showStudy();
    void showSweep(const Sweep& sweep);
    void add(int choice);
    void change(const std::function<void(Sweep&)>& edit);
    void takeAxis(std::size_t row, bool newKey);

    Document& document_;
    QComboBox* sweeps_;
    QComboBox* new_;
    QWidget* body_ = nullptr;
    QLabel* base_;
    QPushButton* rebase_;
    QFormLayout* form_ = nullptr;
    std::array<AxisRow, 4> rows_{};
    std::map<std::string, ParameterEditor> editors_;
    std::vector<Sweep> listed_;
    std::optional<Sweep> shown_;
};

} // namespace drover
