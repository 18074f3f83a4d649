#pragma once

#include "ui/document/document.h"
#include "ui/window/file_actions.h"

#include <QLockFile>
#include <QTimer>

class QMenu;

namespace drover {

/// The study's own file: new, open, save, the recent ones, and the copy that outlives a crash.
class StudyActions : public QObject {
    Q_OBJECT

public:
    StudyActions(Document& document, FileActions& files, QWidget& window);

    void startAnew();
    void choose();
    void open(const std::filesystem::path& file);
    /// False if it was not saved.
    bool save();
    bool saveAs();
    void exportBundle();
    /// Asks about unsaved work. False if the user wants to stay.
    bool mayLeave();
    void fillRecent(QMenu& menu);

    /// Offers back what a window that crashed had not saved, and from now on keeps such a copy of this one's.
    void guardAgainstCrashes();

    ~StudyActions() override;

private:
    /// Asks where each missing source has gone. False if the user gave up.
    bool findSources(Study& study, const std::filesystem::path& folder);
    /// False if it was not opened.
    bool load(const std::filesystem::path& file, bool recovered);
    bool saveTo(const std::filesystem::path& file);
    void remember(const std::filesystem::path& file);
    void keepCopy();
    void showTitle();

    Document& document_;
    FileActions& files_;
    QWidget& window_;
    std::filesystem::path file_; ///< empty until it has been saved
    QString copy_;
    std::unique_ptr<QLockFile> lock_; ///< shows that the copy's window is alive
    QTimer copyTimer_;
    std::set<std::string> copiedTracking_; ///< the slots of what lies beside the copy
};

} // namespace drover
