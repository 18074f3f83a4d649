#pragma once

#include "ui/controls/gallery.h"
#include "ui/controls/table_view.h"
#include "ui/panes/breakdown_page.h"

class QComboBox;

namespace drover {

/// Each trial's law and measures, the conditions that the user gives them, and how those differ.
class TrialsPage : public BreakdownPage {
    Q_OBJECT

public:
    explicit TrialsPage(Document& edited);

private:
    void showBreakdown() override;
    void showFigures();
    void giveCondition(const std::string& trial, const std::string& condition);

    TableView* trials_;
    TableView* differences_;
    QComboBox* quantity_;
    Gallery* gallery_;
};

} // namespace drover
