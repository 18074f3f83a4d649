#include "ui/window/study_actions.h"

#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/bundle.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"
#include "ui/figures/paper_figures.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace drover {
namespace {

constexpr qsizetype mostRecent = 8;
constexpr int millisecondsBeforeACopy = 1000;

QMessageBox::StandardButton ask(QWidget& window, const QString& title, const QString& text,
                                QMessageBox::StandardButtons buttons) {
    QMessageBox box(QMessageBox::Question, title, text, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void removeCopy(const QString& copy) {
    QFile::remove(copy);
    try {
        remove_all(cacheFolderOf(pathOf(copy)));
    } catch (const std::exception&) {
        return; // what is left is only a cache
    }
}

} // namespace

StudyActions::StudyActions(Document& document, FileActions& files, QWidget& window)
    : QObject(&window), document_(document), files_(files), window_(window) {
    connect(&document, &Document::resultsChanged, this, &StudyActions::showTitle);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &StudyActions::showTitle);
    connect(&files, &FileActions::studyDropped, this, &StudyActions::open);
    connect(&document, &Document::resultsChanged, this, [this] {
        if (lock_ && !copyTimer_.isActive()) copyTimer_.start(millisecondsBeforeACopy);
    });
    // The file keeps the study of the earlier recordings, and Save asks for a name.
    connect(&document.recordings(), &Recordings::replaced, this, [this] { file_.clear(); });
    copyTimer_.setSingleShot(true);
    connect(&copyTimer_, &QTimer::timeout, this, &StudyActions::keepCopy);
    showTitle();
}

StudyActions::~StudyActions() {
    if (lock_) removeCopy(copy_);
}

void StudyActions::showTitle() {
    std::string name = file_.filename().string();
    if (name.empty()) name = document_.data() ? document_.data().recording->title() : "Untitled";
    window_.setWindowTitle(tr("%1[*] – Drover").arg(QString::fromStdString(name).replace("[*]", "[*][*]")));
    window_.setWindowModified(!document_.undoStack().isClean());
}

bool StudyActions::mayLeave() {
    if (document_.undoStack().isClean()) return true;
    const auto answer = ask(window_, tr("Unsaved study"), tr("Save the changes to this study?"),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void StudyActions::startAnew() {
    if (!mayLeave()) return;
    file_.clear();
    document_.replaceStudy({.scenario = loadScenario(Document::firstScenario)});
}

void StudyActions::choose() {
    const QString name =
        QFileDialog::getOpenFileName(&window_, tr("Open a study"), files_.folder(), tr("Studies (*.drover)"));
    if (!name.isEmpty()) open(pathOf(name));
}

void StudyActions::open(const std::filesystem::path& file) {
    if (mayLeave()) load(file, false);
}

bool StudyActions::findSources(Study& study, const std::filesystem::path& folder) {
    relinkIn(study, folder);
    for (auto lost = missingSources(study); !lost.empty(); lost = missingSources(study)) {
        const QString title = tr("Where is %1 now?").arg(QString::fromStdString(lost[0].filename().string()));
        std::filesystem::path nearest = absolute(lost[0]);
        for (std::error_code absent; nearest.has_relative_path() && !exists(nearest, absent);)
            nearest = nearest.parent_path();
        const QString start = QString::fromStdString(nearest.string());
        const QString found = lost[0].has_extension() ? QFileDialog::getOpenFileName(&window_, title, start)
                                                      : QFileDialog::getExistingDirectory(&window_, title, start);
        if (found.isEmpty()) {
            Q_EMIT files_.failed(
                tr("The study was not opened, as %1 is missing.").arg(QString::fromStdString(lost[0].string())));
            return false;
        }
        relink(study, lost[0], pathOf(found));
        relinkIn(study, pathOf(found).parent_path());
    }
    return true;
}

bool StudyActions::load(const std::filesystem::path& file, bool recovered) {
    bool found = false;
    files_.attempt([&] {
        bool moved = false;
        const auto [study, warnings] = loadStudy(file, [&](Study& read) {
            moved = !missingSources(read).empty();
            found = findSources(read, absolute(file).parent_path());
        });
        if (!found) return;
        file_ = recovered ? "" : absolute(file);
        if (std::error_code absent; recovered) rename(cacheFolderOf(file), cacheFolderOf(pathOf(copy_)), absent);
        document_.replaceStudy(study, recovered ? pathOf(copy_) : file_);
        if (recovered || moved) document_.undoStack().resetClean();
        if (!recovered) remember(file_);
        if (!warnings.empty()) Q_EMIT files_.failed(QString::fromStdString(joined(warnings, " ")));
    });
    return found;
}

bool StudyActions::save() {
    return file_.empty() ? saveAs() : saveTo(file_);
}

bool StudyActions::saveAs() {
    const auto file = files_.chooseTarget(tr("Save the study"),
                                          file_.empty() ? "study" : QString::fromStdString(file_.stem().string()),
                                          {tr("Study (*.drover)")});
    return file && saveTo(*file);
}

bool StudyActions::saveTo(const std::filesystem::path& file) {
    if (!files_.attempt([&] { document_.save(file); }, tr("Saved %1").arg(QString::fromStdString(file.string()))))
        return false;
    file_ = file;
    document_.undoStack().setClean();
    remember(file);
    keepCopy();
    showTitle();
    return true;
}

void StudyActions::exportBundle() {
    const auto folder = files_.chooseFolderFor(tr("Choose an empty folder for the study and its data"));
    if (!folder) return;
    document_.jobs().start(Jobs::writing, [this, before = document_.evaluator(), target = *folder,
                                           name = file_.empty() ? "study" : file_.stem().string()](Progress& progress) {
        requireRoomForABundle(target);
        Results results{before, stagesOf(before.study())};
        results.evaluator.update(checksStage(), {progress});
        drover::exportBundle(results.evaluator, target, name, progress);
        return [this, results, target] {
            Warnings leftOut;
            files_.attempt([&] { leftOut = addFiguresToBundle(results, target); },
                           tr("Wrote %1").arg(QString::fromStdString(target.string())));
            if (!leftOut.empty()) Q_EMIT files_.failed(QString::fromStdString(joined(leftOut)));
        };
    });
}

void StudyActions::remember(const std::filesystem::path& file) {
    QStringList recent = QSettings().value("recent").toStringList();
    recent.prepend(QString::fromStdString(file.string()));
    recent.removeDuplicates();
    QSettings().setValue("recent", recent.mid(0, mostRecent));
}

void StudyActions::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& name : QSettings().value("recent").toStringList())
        menu.addAction(QString(name).replace("&", "&&"), this, [this, name] { open(pathOf(name)); });
    if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

void StudyActions::keepCopy() {
    if (!lock_) return;
    if (document_.undoStack().isClean()) {
        QFile::remove(copy_);
        return;
    }
    files_.attempt([&] { saveStudy(document_.studyToSave(), pathOf(copy_)); });
    std::vector<Stage> tracked = trackingStagesOf(document_.study());
    const std::set<std::string> wanted = document_.evaluator().slotsBehind(tracked);
    std::erase_if(tracked, [&](const Stage& one) { return !document_.evaluator().isFresh(one); });
    const std::set<std::string> done = document_.evaluator().slotsBehind(tracked);
    if (std::exchange(copiedTracking_, done) == done) return;
    Evaluator results = document_.evaluator();
    results.setCache(ResultCache(cacheFolderOf(pathOf(copy_)), wanted));
    document_.jobs().start(Jobs::writing, [results, tracked](Progress& /*progress*/) {
        for (const Stage& stage : tracked) results.store(stage);
        return std::function<void()>();
    });
}

void StudyActions::guardAgainstCrashes() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
    if (!folder.mkpath(".")) return;
    copy_ = folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".drover");
    lock_ = std::make_unique<QLockFile>(copy_ + ".lock");
    lock_->tryLock();
    for (const QFileInfo& left : folder.entryInfoList({"*.drover"}, QDir::Files, QDir::Time)) {
        QLockFile owner(left.filePath() + ".lock");
        owner.setStaleLockTime(0); // only a process that has gone leaves a stale lock
        if (!owner.tryLock()) continue;
        const auto answer = ask(window_, tr("Unsaved work"),
                                tr("Drover did not close properly, and has unsaved work from %1. Open it?")
                                    .arg(QLocale().toString(left.lastModified(), QLocale::ShortFormat)),
                                QMessageBox::Open | QMessageBox::Discard | QMessageBox::Ignore);
        if (answer == QMessageBox::Discard) removeCopy(left.filePath());
        if (answer != QMessageBox::Open) continue;
        if (!load(left.filesystemFilePath(), true)) return;
        keepCopy();
        if (QFile::exists(copy_)) QFile::remove(left.filePath());
        return;
    }
}

} // namespace drover
