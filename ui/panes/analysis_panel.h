#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTabWidget;

namespace drover {

/// The right of the window: whose tracks are analysed, whether the results are fresh, and the panes.
class AnalysisPanel : public QWidget {
    Q_OBJECT

public:
    explicit AnalysisPanel(Document& document, QWidget* parent = nullptr);

    QTabWidget& tabs() { return *tabs_; }

private:
    void showState();

    Document& document_;
    QComboBox* subject_;
    QLabel* state_;
    QPushButton* update_;
    QTabWidget* tabs_;
};

} // namespace drover
