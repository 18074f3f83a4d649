#pragma once

#include "ui/document/document.h"

#include <QMainWindow>

namespace drover {

class AnalysisPanel;
class FieldPane;
class FileActions;
class StudyActions;

/// Lays out the scenario, the field and the analysis of a Document, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Document& document);

    /// Takes up the layout of the last time, opens `study` unless that is empty, and offers back unsaved work.
    void resume(const std::filesystem::path& study = {});

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addEditAndViewMenus();
    void addSimulationMenu();
    void addAnalysisMenu();
    void addHelpMenu();

    Document& document_;
    FileActions* files_;
    StudyActions* studies_;
    FieldPane* field_ = nullptr;
    AnalysisPanel* analysis_ = nullptr;
};

} // namespace drover
