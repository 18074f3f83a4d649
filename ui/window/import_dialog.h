#pragma once

#include "analysis/import/preview.h"
#include "analysis/study/study.h"
#include "ui/controls/linked_text.h"
#include "ui/controls/parameter_editor.h"
#include "ui/controls/table_view.h"
#include "ui/document/jobs.h"
#include "ui/figures/figure_view.h"

#include <QDialog>
#include <map>
#include <optional>
#include <string>
#include <vector>

class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;

namespace drover {

/// Asks how to read some files, and shows what the answers give. It only previews: every choice is an import.… setting.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(const std::vector<std::filesystem::path>& files, const Settings& settings, QWidget* parent);

    const Settings& settings() const { return entry_.settings; }

private:
    struct Outcome;

    QLayout* makeColumnChoosers();
    QWidget* makeForm();
    void change(const std::string& key, const std::optional<Value>& value);
    void chooseColumn(const std::string& key, int number);
    void refresh();
    void showOutcome(const Outcome& outcome);
    void showRows(const TablePreview& preview);

    RecordingEntry entry_;
    TableView* rows_;
    FigureView* paths_;
    LinkedText* check_;
    QPushButton* open_ = nullptr;
    std::map<std::string, QComboBox*> choosers_;
    std::map<std::string, ParameterEditor> editors_;
    Jobs jobs_; ///< last, so that its work stops first
};

} // namespace drover
