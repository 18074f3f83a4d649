#pragma once

#include "ui/document/document.h"

#include <QMainWindow>

namespace drover {

class ExportActions;
class FileActions;
class StudyActions;
class WorkspaceView;

/// The menus, the messages and the workspace of a Document, which must outlive it.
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
    void connectPages();
    void showControl(const QString& key);
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addSimulationMenu();
    void addStepsMenu();
    void addHelpMenu();

    Document& document_;
    FileActions* files_;
    ExportActions* exports_;
    StudyActions* studies_;
    WorkspaceView* workspace_;
};

} // namespace drover
