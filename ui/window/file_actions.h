#pragma once

#include "analysis/sweep/sweep_runner.h"
#include "ui/document/document.h"

#include <QWidget>

namespace drover {

class FieldPane;

/// Everything that the window opens, saves or exports, with the dialogs that ask where.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Document& document, QWidget& window);

    /// Takes .toml files as scenarios, laws or sweeps, a .drover file as a study, GIS files and a picture as the
    /// ground, and all others as recordings.
    void open(const QStringList& paths);

    /// None for the built-in sample. If the study has recordings, it asks what becomes of those.
    void openData(const Files& files);
    void chooseData();
    void chooseMoreData();
    void chooseFolder();
    void chooseSite();
    /// Opens the import dialog on the chosen recording.
    void reviseImport();
    void exportTable(const QString& name, const Table& table);
    void chooseScenarioOrLaw();
    void saveScenario();
    void saveLaw();
    void exportTracks();
    /// What the field view shows, at its speed.
    void exportFieldClip(const FieldPane& field, bool everyClip);
    void saveDetector(const std::string& fileText);
    void exportOverlayClip(bool withMap);
    void exportOne(Figure figure);
    /// The same, for a figure of the results such as "first_figure".
    void exportNamed(const std::string& name);
    /// Every result that is up to date, as `drover run` writes it.
    void exportAll();
    void exportReport();
    void exportSweep(const std::shared_ptr<const SweepResults>& results);
    void chooseOtherData();

    const QString& folder() const { return folder_; }
    std::optional<std::filesystem::path> chooseTarget(const QString& title, const QString& name,
                                                      const QStringList& filters);
    /// Asks before it takes one that holds results.
    std::optional<std::filesystem::path> chooseFolderFor(const QString& title);
    /// False, with a message, if `action` throws.
    bool attempt(const std::function<void()>& action, const QString& success = {});

Q_SIGNALS:
    void done(const QString& message);
    void failed(const QString& message);
    void sweepOpened();
    void studyDropped(const std::filesystem::path& file);

private:
    void finishFolder(ResultFolder& out, const std::function<void()>& drawFigures);
    void openSite(const std::vector<Assignment>& files, bool hasRecording);
    /// Its farm is that of the run on view.
    Results resultsWithTheLiveRun() const;
    void openToml(const std::filesystem::path& file);
    /// False, with a message, if the results on view do not belong to the present settings.
    bool resultsAreFresh();
    void askHowToRead(const Files& files, const Settings& settings, const std::function<void(const Settings&)>& take);
    QStringList askForData(const QString& title);
    void writeClip(const std::function<void(const std::filesystem::path&, Progress&)>& write);

    Document& document_;
    QWidget& window_;
    QString folder_;
};

std::filesystem::path pathOf(const QString& name);

} // namespace drover
