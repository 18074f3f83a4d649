#pragma once

#include "analysis/study/evaluator.h"
#include "ui/controls/linked_text.h"
#include "ui/controls/parameter_editor.h"
#include "ui/figures/figure_export.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QTimer>

namespace drover {

/// Lays out one or more figures for a paper, with a preview.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// It starts on `first`, and offers every figure of the results as a further panel.
    ExportDialog(Figure first, Results results, Settings settings, QWidget* parent);

    Sheet sheet() const;
    /// What a study needs in order to make the sheet again; without a name.
    PaperFigure recipe() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeForm(const Catalog& parameters);
    QWidget* makeSettings();
    QWidget* makeButtons();
    /// Where the value of `key` is kept.
    Settings& settingsOf(const std::string& key);
    void change(const std::string& key, const std::optional<Value>& value);
    void takePanel(const QListWidgetItem* item);
    void listPanels();
    void showPreview();

    Figure first_;
    Results results_;
    Settings settings_;               ///< of the sheet
    std::vector<std::string> panels_; ///< in the order in which they were ticked
    std::map<std::string, Settings> ofPanels_;
    QComboBox* panel_;
    QListWidget* figures_;
    QLabel* preview_;
    QLabel* caption_;
    LinkedText* note_;
    std::map<std::string, ParameterEditor> editors_;
    QTimer later_;
};

} // namespace drover
