#pragma once

#include "analysis/sweep/sweep_runner.h"
#include "ui/window/file_actions.h"

namespace drover {

class FieldPane;

/// Everything that the window saves or exports, but for the study itself.
class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(Document& document, FileActions& files, QWidget& window);

    void exportTable(const QString& name, const Table& table);
    void saveDetector(const std::string& fileText);
    void saveScenario();
    void saveLaw();
    void exportTracks();
    /// What the field view shows, at its speed.
    void exportFieldClip(const FieldPane& field, bool everyClip);
    void exportOverlayClip(bool withMap);
    /// The same, for a figure of the results such as "first_figure".
    void exportNamed(const std::string& name);
    void exportOne(Figure figure);
    /// Every result that is up to date, as `drover run` writes it.
    void exportAll();
    void exportReport();
    void exportSweep(const std::shared_ptr<const SweepResults>& results);

private:
    /// False, with a message, if the results on view do not belong to the present settings.
    bool resultsAreFresh();
    void writeClip(const std::function<void(const std::filesystem::path&, Progress&)>& write);
    /// Its farm is that of the run on view.
    Results resultsWithTheLiveRun() const;
    void finishFolder(ResultFolder& out, const std::function<void()>& drawFigures);

    Document& document_;
    FileActions& files_;
    QWidget& window_;
};

} // namespace drover
