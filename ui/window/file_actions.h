#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace drover {

/// Everything that the window opens, and the dialogs that ask where a file is or shall go.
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
    void chooseScenarioOrLaw();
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
    void openSite(const std::vector<Assignment>& files, bool hasRecording);
    void openToml(const std::filesystem::path& file);
    void askHowToRead(const Files& files, const Settings& settings, const std::function<void(const Settings&)>& take);
    QStringList askForData(const QString& title);

    Document& document_;
    QWidget& window_;
    QString folder_;
};

std::filesystem::path pathOf(const QString& name);

} // namespace drover
