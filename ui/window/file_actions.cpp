#include "ui/window/file_actions.h"

#include "analysis/study/outputs.h"
#include "analysis/video/footage_files.h"
#include "core/base/safe_file.h"
#include "core/base/toml_file.h"
#include "core/sim/scenario_file.h"
#include "core/tracks/tracks_csv.h"
#include "ui/field/field_pane.h"
#include "ui/figures/feedback_figure.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/figure_sets.h"
#include "ui/window/import_dialog.h"

#include <QFileDialog>
#include <QMessageBox>

namespace drover {
namespace {

namespace fs = std::filesystem;

fs::path pathOf(const QString& name) {
    return QFileInfo(name).filesystemFilePath();
}

QString wrote(const fs::path& path) {
    return QObject::tr("Wrote %1").arg(QString::fromStdString(path.string()));
}

bool isLawFile(const fs::path& file) {
    return std::ranges::none_of(readToml(file), [](const Assignment& assignment) {
        return Scenario::ownsKey(assignment.key) && !assignment.key.starts_with("law.");
    });
}

} // namespace

FileActions::FileActions(Document& document, QWidget& window) : QObject(&window), document_(document), window_(window) {
    connect(&document, &Document::importNeedsSettings, this, &FileActions::askHowToRead);
}

void FileActions::askHowToRead(const std::vector<fs::path>& files, const Settings& settings) {
    auto* dialog = new ImportDialog(files, settings, &window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog, files] { document_.openData(files, dialog->settings()); });
    dialog->open();
}

void FileActions::reviseImport() {
    if (document_.study().data.empty())
        Q_EMIT failed(tr("The built-in sample is not read from a file. Open a recording first."));
    else
        askHowToRead(document_.study().data, document_.study().section("import."));
}

void FileActions::chooseFolder() {
    const QString chosen = QFileDialog::getExistingDirectory(&window_, tr("Open a folder of recordings"), folder_);
    if (!chosen.isEmpty()) open({chosen});
}

void FileActions::exportTable(const QString& name, const Table& table) {
    if (const auto file = chooseTarget(tr("Export table"), name, {tr("Table (*.csv)")}))
        attempt([&] { writeFile(*file, toCsv(table)); }, wrote(*file));
}

void FileActions::attempt(const std::function<void()>& action, const QString& success) {
    try {
        action();
        if (!success.isEmpty()) Q_EMIT done(success);
    } catch (const std::exception&) {
        Q_EMIT failed(currentErrorMessage());
    }
}

void FileActions::open(const QStringList& paths) {
    std::vector<fs::path> data;
    for (const QString& name : paths) {
        const fs::path file = pathOf(name);
        folder_ = QFileInfo(name).absolutePath();
        if (!name.endsWith(".toml", Qt::CaseInsensitive))
            data.push_back(file);
        else
            attempt([&] { isLawFile(file) ? document_.openLaw(file) : document_.openScenario(file.string()); });
    }
    if (const auto footage = std::ranges::find_if(data, isFootage); footage != data.end() && data.size() > 1) {
        const Settings tie{{"video.file", footage->string()}};
        data.erase(footage);
        document_.openData(data, tie);
    } else if (!data.empty()) {
        document_.openData(data);
    }
}

void FileActions::chooseData() {
    open(QFileDialog::getOpenFileNames(
        &window_, tr("Open recording"), folder_,
        tr("Tracks (*.csv *.tsv *.txt *.dat *.gz *.xlsx *.xml *.gpx *.h5 *.hdf5 *.mat *.npy *.npz);;Video (*.mp4 *.mov "
           "*.avi *.mkv *.m4v *.webm *.mts);;All files (*)")));
}

void FileActions::chooseScenarioOrLaw() {
    open(QFileDialog::getOpenFileNames(&window_, tr("Open scenario or law"), folder_,
                                       tr("Scenarios and laws (*.toml)")));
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
    return pathOf(dialog.selectedFiles().front());
}

void FileActions::saveScenario() {
    const bool hasInput = document_.simulated() && !document_.simulatedIsStale();
    const Scenario scenario = hasInput ? document_.simulated()->scenario : document_.study().scenario;
    if (const auto file = chooseTarget(tr("Save scenario"), "scenario", {tr("Scenario (*.toml)")}))
        attempt([&] { writeScenario(scenario, *file); }, wrote(*file));
}

void FileActions::saveLaw() {
    const DensityLaw law = readLaw(document_.study().scenario.given());
    if (!law.exists())
        Q_EMIT failed(tr(
            "The simulation has no law yet. Apply a fit or type a line; “Export figures and tables” saves both fits."));
    else if (const auto file = chooseTarget(tr("Save law"), "law", {tr("Law (*.toml)")}))
        attempt([&] { writeLawFile(law, *file); }, wrote(*file));
}

bool FileActions::resultsAreFresh() {
    if (document_.shownIsStale())
        Q_EMIT failed(tr("The results are not up to date. Wait for them, or press Update, and export again."));
    return !document_.shownIsStale();
}

void FileActions::exportTracks() {
    if (!resultsAreFresh()) return;
    const Analysed subject = document_.shown();
    const auto file = chooseTarget(tr("Export tracks"), "tracks", {tr("Table (*.csv)")});
    if (!file) return;
    document_.jobs().start(Jobs::Lane::files, [this, subject, target = *file](Progress& progress) {
        writeTracks(subject.tracks(), target, progress);
        return [this, target] { Q_EMIT done(wrote(target)); };
    });
}

void FileActions::writeClip(const std::function<void(const fs::path&, Progress&)>& write) {
    const auto file = chooseTarget(tr("Export clip"), "clip", {tr("Video (*.mp4)")});
    std::error_code absent;
    if (!file) return;
    if (equivalent(*file, document_.study().footage(), absent)) {
        Q_EMIT failed(tr("That is the footage itself. Choose another name."));
        return;
    }
    document_.jobs().start(Jobs::Lane::files, [this, write, target = *file](Progress& progress) {
        write(target, progress);
        return [this, target] { Q_EMIT done(wrote(target)); };
    });
}

void FileActions::exportFieldClip(const FieldPane& field) {
    writeClip([makeClip = field.clipOnView()](const fs::path& file, Progress& progress) {
        drover::exportFieldClip(makeClip(progress), file, progress);
    });
}

void FileActions::exportOverlayClip(bool withMap) {
    if (document_.dataIsStale() || !document_.data().recording->footage)
        Q_EMIT failed(tr("There is no tracked footage to export yet."));
    else
        writeClip([subject = document_.data(), withMap](const fs::path& file, Progress& progress) {
            drover::exportOverlayClip(subject, withMap, file, progress);
        });
}

void FileActions::exportOne(const Figure& figure) {
    if (!resultsAreFresh()) return;
    // The view may get a new figure while the dialog is open.
    const Figure kept = figure; // NOLINT(performance-unnecessary-copy-initialization)
    const auto file = chooseTarget(tr("Export figure"), QString::fromStdString(kept.name),
                                   {tr("PNG picture (*.png)"), tr("PDF document (*.pdf)"), tr("SVG drawing (*.svg)")});
    if (file)
        attempt([&] { exportFigure(kept, *file, readSettings<FigureSettings>(document_.study().settings)); },
                wrote(*file));
}

void FileActions::exportAll() {
    if (!resultsAreFresh()) return;
    const Analysed subject = document_.shown();
    const auto settings = readSettings<FigureSettings>(document_.study().settings);
    std::vector<Figure> figures = analysisFigures(subject, document_.peer(), settings);
    if (const auto& simulated = document_.simulated();
        simulated && simulated->feedback && !document_.simulatedIsStale())
        figures.push_back(feedbackFigure(*simulated->feedback));

    const QString chosen =
        QFileDialog::getExistingDirectory(&window_, tr("Export figures and tables to a folder"), folder_);
    if (chosen.isEmpty()) return;
    if (QFileInfo::exists(chosen + "/summary.json") &&
        QMessageBox::question(&window_, tr("Replace results?"),
                              tr("This folder already holds results. Replace them?")) != QMessageBox::Yes)
        return;
    folder_ = chosen;
    document_.jobs().start(Jobs::Lane::files, [=, this, folder = pathOf(chosen)](Progress& progress) {
        progress.begin("Writing the tables");
        writeAnalysis(*subject.recording, *subject.analysis, folder);
        return [=, this] { attempt([&] { exportFigures(figures, folder, figureFormats, settings); }, wrote(folder)); };
    });
}

} // namespace drover
