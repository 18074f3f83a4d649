#pragma once

#include "ui/figures/figure_view.h"
#include "ui/window/page_registry.h"

#include <QPointer>

class QPushButton;
class QSplitter;
class QStackedWidget;
class QTabWidget;

namespace drover {

class FieldPane;
class ScenarioPanel;
class StepBar;
class WelcomePage;

/// The steps, and under them the controls, the view and the answers of the page that is open.
class WorkspaceView : public QWidget {
    Q_OBJECT

public:
    explicit WorkspaceView(Document& document);

    FieldPane& field() const { return *field_; }
    /// Of the controls, the view and the answers.
    QSplitter& parts() const { return *parts_; }
    /// None while it offers where to start.
    std::optional<PageId> page() const { return page_; }
    void openPage(std::optional<PageId> page);
    /// At the page that it last showed.
    std::optional<WorkStep> step() const;
    void openStep(WorkStep step);
    /// Opens and unfolds what hides the control of that name. False if there is none.
    bool reveal(const QString& name);

Q_SIGNALS:
    void recordingWanted();
    void reportWanted();
    void namedExportWanted(const std::string& figure);
    void pageOpened();
    void exportWanted(const drover::Figure& figure);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeControls();
    QWidget* makeAnswers();
    void followTheDocument();
    void connectFigures();
    std::optional<PageId> pageWith(const QWidget& control) const;
    /// Shows the herd that the step is about.
    void chooseView();
    void goOn();
    void exportFigureOnView();
    /// Null leads back.
    void enlarge(FigureView* view);

    Document& document_;
    StepBar* steps_;
    FieldPane* field_;
    std::vector<Page*> pages_;
    std::array<QTabWidget*, allSteps.size()> tabs_{};
    QWidget* whichRecording_;
    QWidget* sampling_ = nullptr;
    ScenarioPanel* scenario_;
    WelcomePage* welcome_;
    QStackedWidget* answers_;
    QWidget* footer_ = nullptr;
    QPushButton* next_;
    QSplitter* parts_;
    FigureView* enlarged_;
    QPointer<FigureView> original_; ///< of the enlarged figure
    std::optional<PageId> page_;
};

} // namespace drover
