#include "ui/window/file_actions.h"

#include "analysis/import/formats/format_registry.h"
#include "analysis/study/reading_settings.h"
#include "analysis/study/recording_list.h"
#include "analysis/study/site_files.h"
#include "analysis/study/study_file.h"
#include "analysis/sweep/sweep_file.h"
#include "analysis/video/footage_files.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "ui/window/import_dialog.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace drover {
namespace {

namespace fs = std::filesystem;

void takeChanges(RecordingEntry& recording, const Settings& before, const Settings& after) {
    for (const auto& [key, value] : before)
        if (!after.contains(key)) setOwn(recording, key, {});
    for (const auto& [key, value] : after)
        if (!before.contains(key) || before.at(key) != value) setOwn(recording, key, value);
}

Files pathsOf(const QStringList& names) {
    Files files(names.size());
    std::ranges::transform(names, files.begin(), pathOf);
    return files;
}

} // namespace

fs::path pathOf(const QString& name) {
    return QFileInfo(name).filesystemFilePath();
}

FileActions::FileActions(Document& document, QWidget& window) : QObject(&window), document_(document), window_(window) {
    connect(&document_.recordings(), &Recordings::needSettings, this, [this](const Opening& tried) {
        askHowToRead(tried.files, readingSettingsAmong(tried.reading), [this, tried](const Settings& settings) {
            Opening again{tried.files, {}, tried.replaces};
            for (const auto& [key, value] : settings) again.reading.push_back({key, value});
            document_.recordings().open(again);
        });
    });
}

void FileActions::askHowToRead(const Files& files, const Settings& settings,
                               const std::function<void(const Settings&)>& take) {
    auto* dialog = new ImportDialog(files, settings, &window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [dialog, take] { take(dialog->settings()); });
    dialog->open();
}

void FileActions::reviseImport() {
    std::vector<RecordingEntry> tables = document_.study().recordings;
    if (const RecordingEntry* chosen = document_.recordings().chosen()) tables = {*chosen};
    std::erase_if(tables, [](const RecordingEntry& one) { return one.files.empty() || one.isFootage(); });
    if (tables.empty()) {
        Q_EMIT failed(document_.study().hasOnlyTheSample()
                          ? tr("The built-in sample is not read from a file. Open a recording first.")
                          : tr("The import settings are for files of tracks. Those for footage are on the Recording "
                               "and Footage pages."));
        return;
    }
    Settings before = tables[0].settings;
    std::erase_if(before, [](const auto& setting) { return !setting.first.starts_with("import."); });
    // It shows the first of them, and each takes what is changed there.
    askHowToRead(tables[0].files, before, [this, tables, before](const Settings& after) {
        document_.edit(tr("Change the import settings"), [&](Study& study) {
            for (RecordingEntry& one : study.recordings)
                if (std::ranges::count(tables, one.files, &RecordingEntry::files) > 0) takeChanges(one, before, after);
        });
    });
}

void FileActions::chooseFolder() {
    const QString chosen = QFileDialog::getExistingDirectory(&window_, tr("Open a folder of recordings"), folder_);
    if (!chosen.isEmpty()) open({chosen});
}

bool FileActions::attempt(const std::function<void()>& action, const QString& success) {
    try {
        action();
        if (!success.isEmpty()) Q_EMIT done(success);
        return true;
    } catch (const std::exception&) {
        Q_EMIT failed(currentErrorMessage());
        return false;
    }
}

void FileActions::openToml(const fs::path& file) {
    const std::vector<Assignment> values = readToml(file, Lists::numbered);
    const auto has = [&](const auto& isKey) { return std::ranges::any_of(values, isKey, &Assignment::key); };
    if (has([](const std::string& key) { return key == "scenario" || key.starts_with("vary."); })) {
        if (document_.edit(tr("Add a sweep"), [&](Study& study) { study.add(loadSweep(file.string())); }))
            Q_EMIT sweepOpened();
    } else if (has([](const std::string& key) { return Scenario::ownsKey(key) && !key.starts_with("law."); })) {
        document_.openScenario(file.string());
    } else {
        document_.openLaw(file);
    }
}

void FileActions::open(const QStringList& paths) {
    std::vector<fs::path> data;
    for (const QString& name : paths) {
        const fs::path file = pathOf(name);
        folder_ = QFileInfo(name).absolutePath();
        if (isStudyFile(file))
            Q_EMIT studyDropped(file);
        else if (!name.endsWith(".toml", Qt::CaseInsensitive))
            data.push_back(file);
        else
            attempt([&] { openToml(file); });
    }
    std::vector<Assignment> site;
    if (!attempt([&] { site = takeSiteFiles(data); })) return;
    if (!site.empty()) openSite(site, !data.empty() || !document_.study().hasOnlyTheSample());
    if (!data.empty()) openData(data);
}

void FileActions::openSite(const std::vector<Assignment>& files, bool hasRecording) {
    const bool opened = document_.edit(tr("Open the ground"), [&](Study& study) {
        if (files[0].key == "field.outline") study.keepUnlessIn(Scenario());
        study.assign(files);
        if (study.ground().empty() || study.scenario.units().inFile.place() || hasRecording) return;
        // The farm can then be drawn on all of the picture.
        const PictureExtent extent = PictureExtent::of(study.ground());
        auto field = readSettings<FieldSettings>(study.scenario.complete());
        field.width = std::clamp(std::floor(extent.size.x), field.width.value_or(1), 1e5);
        field.height = std::clamp(std::floor(extent.size.y), field.height.value_or(1), 1e5);
        field.place = extent.southWest;
        study.scenario.write(field);
    });
    if (!opened) return;
    if (!hasRecording) Q_EMIT document_.scenarioOpened();
    if (const AnalysedRecording shown = document_.data(); shown && !document_.study().hasOnlyTheSample())
        if (const Warnings warnings = document_.study().figureSettings().site.warningsAbout(*shown.recording);
            !warnings.empty())
            Q_EMIT failed(QString::fromStdString(joined(warnings)));
}

void FileActions::chooseSite() {
    open(QFileDialog::getOpenFileNames(
        &window_, tr("Open fences or a picture of the ground"), folder_,
        tr("Fences and pictures (*.geojson *.kml *.kmz *.shp *.tif *.tiff *.png *.jpg *.jpeg);;All files (*)")));
}

void FileActions::openData(const Files& files) {
    const Study& study = document_.study();
    const auto isInTheStudy = [sources = study.sources()](const fs::path& file) {
        return std::ranges::count(sources, file) > 0;
    };
    if (study.hasOnlyTheSample() || (!files.empty() && std::ranges::all_of(files, isInTheStudy))) {
        document_.recordings().open({files, {}, false});
        return;
    }
    QMessageBox box(
        QMessageBox::Question, tr("Open recordings"),
        tr("This study already has %1. Do you want to add to it, or to replace it? Its scales, edits, conditions and "
           "fits would go with what you replace.")
            .arg(QString::fromStdString(study.recordings.size() == 1 ? study.recordings[0].label()
                                                                     : counted(study.recordings.size(), "recording"))),
        QMessageBox::Cancel, &window_);
    box.setObjectName("addOrReplace");
    box.setTextFormat(Qt::PlainText);
    QPushButton* replace = box.addButton(tr("&Replace"), QMessageBox::DestructiveRole);
    QPushButton* add = files.empty() ? nullptr : box.addButton(tr("&Add to the study"), QMessageBox::AcceptRole);
    box.setDefaultButton(add);
    box.exec();
    if (box.clickedButton() != nullptr && box.standardButton(box.clickedButton()) != QMessageBox::Cancel)
        document_.recordings().open({files, {}, box.clickedButton() == replace});
}

QStringList FileActions::askForData(const QString& title) {
    QStringList tracks;
    QStringList videos;
    for (const std::string& ending : dataExtensions()) tracks << '*' + QString::fromStdString(ending);
    for (const std::string_view ending : split(videoEndings, ' '))
        videos << '*' + QString::fromStdString(std::string(ending));
    // Cameras write their endings in capitals, and some systems' dialogs tell the two apart.
    const QString video = videos.join(' ') + ' ' + videos.join(' ').toUpper();
    QFileDialog dialog(
        &window_, title, folder_,
        tr("Videos and tracks (%1 %2);;Videos (%1);;Tracks (%2);;All files (*)").arg(video, tracks.join(' ')));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    if (dialog.exec() != QDialog::Accepted) return {};
    folder_ = dialog.directory().absolutePath();
    return dialog.selectedFiles();
}

void FileActions::chooseData() {
    open(askForData(tr("Open recordings")));
}

void FileActions::chooseMoreData() {
    if (const Files files = pathsOf(askForData(tr("Add recordings"))); !files.empty())
        document_.recordings().open({files, {}, false});
}

void FileActions::chooseScenarioOrLaw() {
    open(QFileDialog::getOpenFileNames(&window_, tr("Open a scenario, a law or a sweep"), folder_,
                                       tr("Scenarios, laws and sweeps (*.toml)")));
}

std::optional<fs::path> FileActions::chooseTarget(const QString& title, const QString& name,
                                                  const QStringList& filters) {
    QFileDialog dialog(&window_, title, folder_);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto takeEnding = [&](const QString& filter) { dialog.setDefaultSuffix(filter.section('.', -1).chopped(1)); };
    takeEnding(filters.front());
    connect(&dialog, &QFileDialog::filterSelected, &dialog, takeEnding);
    dialog.selectFile(name);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    folder_ = dialog.directory().absolutePath();
    QString chosen = dialog.selectedFiles().front();
    // Qt takes any dot for the start of an ending, as in "fish v1.2".
    const QString ending = "*." + QFileInfo(chosen).suffix() + ")";
    if (!filters.filter(ending, Qt::CaseInsensitive).isEmpty()) return pathOf(chosen);
    chosen += '.' + dialog.defaultSuffix();
    if (QFileInfo::exists(chosen) &&
        QMessageBox::question(&window_, title, tr("With its ending, that file exists. Replace it?")) !=
            QMessageBox::Yes)
        return std::nullopt;
    return pathOf(chosen);
}

std::optional<fs::path> FileActions::chooseFolderFor(const QString& title) {
    const QString chosen = QFileDialog::getExistingDirectory(&window_, title, folder_);
    if (chosen.isEmpty() ||
        (QFileInfo::exists(chosen + "/summary.json") &&
         QMessageBox::question(&window_, tr("Replace results?"),
                               tr("This folder already holds results. Replace them?")) != QMessageBox::Yes))
        return std::nullopt;
    folder_ = chosen;
    return pathOf(chosen);
}

void FileActions::chooseOtherData() {
    const Files files = pathsOf(askForData(tr("Choose the tracks to compare with")));
    if (files.empty()) return;
    document_.jobs().start(
        "find the other set",
        [this, files, reading = settingsToShare(document_.study().recordings[0])](Progress& progress) {
            std::vector<RecordingEntry> found = findRecordings(files, reading, Tables::together, progress).recordings;
            for (RecordingEntry& one : found) one.settings = reading; // which only fill in what it does not state
            return [this, found] {
                document_.edit(tr("Compare with other tracks"), [&](Study& study) { study.other = found; });
            };
        });
}

} // namespace drover
