#include "ui/window/file_actions.h"

#include "analysis/figures/farm_figure.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/maps/gis_files.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/stages/sweep_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/reading_settings.h"
#include "analysis/study/recording_list.h"
#include "analysis/study/result_folder.h"
#include "analysis/study/site_files.h"
#include "analysis/study/study_file.h"
#include "analysis/sweep/sweep_file.h"
#include "analysis/video/footage_files.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "core/sim/scenario_file.h"
#include "core/tracks/tracks_csv.h"
#include "ui/field/field_pane.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/paper_figures.h"
#include "ui/figures/report.h"
#include "ui/window/export_dialog.h"
#include "ui/window/import_dialog.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace drover {
namespace {

namespace fs = std::filesystem;

QString wrote(const fs::path& path) {
    return QObject::tr("Wrote %1").arg(QString::fromStdString(path.string()));
}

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

void FileActions::exportTable(const QString& name, const Table& table) {
    if (const auto file = chooseTarget(tr("Export table"), name, {tr("Table (*.csv)")}))
        attempt([&] { writeFile(*file, toCsv(table)); }, wrote(*file));
}

void FileActions::saveDetector(const std::string& fileText) {
    if (const auto file = chooseTarget(tr("Save the detector"), "detector", {tr("Taught detector (*.toml)")}))
        attempt([&] { writeFile(*file, fileText); }, wrote(*file));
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

void FileActions::saveScenario() {
    const bool hasInput = document_.simulated() && !document_.simulatedIsStale();
    const Scenario scenario = hasInput ? document_.simulated()->scenario : document_.study().scenario;
    if (const auto file = chooseTarget(tr("Save scenario"), "scenario", {tr("Scenario (*.toml)")}))
        attempt([&] { writeFile(*file, scenarioFileText(scenario)); }, wrote(*file));
}

void FileActions::saveLaw() {
    const DensityLaw law = readLaw(document_.study().scenario.given());
    if (!law.exists())
        Q_EMIT failed(tr(
            "The simulation has no law yet. Apply a fit or type a line; “Export figures and tables” saves both fits."));
    else if (const auto file = chooseTarget(tr("Save law"), "law", {tr("Law (*.toml)")}))
        attempt([&] { writeFile(*file, lawFileText(law)); }, wrote(*file));
}

bool FileActions::resultsAreFresh() {
    if (document_.shownIsStale())
        Q_EMIT failed(tr("The results are not up to date. Wait for them, or press Update, and export again."));
    return !document_.shownIsStale();
}

void FileActions::exportTracks() {
    if (!resultsAreFresh()) return;
    const AnalysedRecording subject = document_.shown();
    QStringList filters{tr("Table (*.csv)")};
    if (subject.units().inFile.place()) filters.append(tr("Lines for a GIS (*.geojson)"));
    const auto file = chooseTarget(tr("Export tracks"), "tracks", filters);
    if (!file) return;
    document_.jobs().start(Jobs::writing, [this, subject, target = *file](Progress& progress) {
        lowered(target.extension().string()) == ".geojson" ? writeTracksAsGeoJson(subject.tracks(), target, progress)
                                                           : writeTracks(subject.tracks(), target, progress);
        return [this, target] { Q_EMIT done(wrote(target)); };
    });
}

void FileActions::writeClip(const std::function<void(const fs::path&, Progress&)>& write) {
    const auto file = chooseTarget(tr("Export clip"), "clip", {tr("Video (*.mp4)")});
    std::error_code absent;
    if (!file) return;
    if (std::ranges::any_of(document_.study().sources(),
                            [&](const fs::path& source) { return equivalent(*file, source, absent); })) {
        Q_EMIT failed(tr("That is the footage itself. Choose another name."));
        return;
    }
    document_.jobs().start(Jobs::writing, [this, write, target = *file](Progress& progress) {
        write(target, progress);
        return [this, target] { Q_EMIT done(wrote(target)); };
    });
}

void FileActions::exportFieldClip(const FieldPane& field, bool everyClip) {
    writeClip([makeClip = field.clipOnView(everyClip)](const fs::path& file, Progress& progress) {
        drover::exportFieldClip(makeClip(progress), file, progress);
    });
}

void FileActions::exportOverlayClip(bool withMap) {
    const AnalysedRecording subject = document_.data();
    for (const Clip& clip : document_.dataIsStale() ? std::span<const Clip>() : subject.tracks().clips) {
        if (const auto& link = subject.recording->memberOf(clip).footage;
            !link || link->files != document_.footage().files())
            continue;
        writeClip([subject, &clip, withMap](const fs::path& file, Progress& progress) {
            drover::exportOverlayClip(subject, clip, withMap, file, progress);
        });
        return;
    }
    Q_EMIT failed(tr("There is no tracked footage on view to export."));
}

Results FileActions::resultsWithTheLiveRun() const {
    Results results = document_.results();
    if (document_.runsLikeData()) return results;
    const auto run = [made = std::make_shared<Memo<Recording>>(), shots = document_.live().snapshots(),
                      scenario = document_.liveScenario()] {
        Progress unwatched;
        return made->get(
            {}, [&] { return Recording{.tracks = tracksOf(shots, scenario, unwatched), .name = scenario.name}; });
    };
    results.stages.push_back(
        {.name = "the run on view",
         .chapter = [run, scenario = document_.liveScenario()](const Evaluator&, const FigureSettings& settings) {
             return Chapter{.figures = {farmFigure(scenario, run, settings)}, .restsOnData = false};
         }});
    std::erase_if(results.stages, [](const Stage& stage) { return stage.name == simulationAnalysisStage().name; });
    return results;
}

void FileActions::exportNamed(const std::string& name) {
    if (!resultsAreFresh()) return;
    const std::vector<Figure> all = resultsWithTheLiveRun().figures(document_.study().settings);
    if (const auto found = std::ranges::find(all, name, &Figure::name); found != all.end())
        exportOne(*found);
    else
        Q_EMIT failed(tr("The simulation is not up to date. Wait for it, and export again."));
}

void FileActions::exportOne(Figure figure) {
    if (!resultsAreFresh()) return;
    const Results results = resultsWithTheLiveRun();
    const QString name = figure.panels.empty() ? QString() : QString::fromStdString(figure.name);
    ExportDialog dialog(std::move(figure), results,
                        document_.study().settingsAmong(parametersOf<FigureSettings, PanelSettings>()), &window_);
    if (dialog.exec() != QDialog::Accepted) return;
    PaperFigure recipe = dialog.recipe();
    const auto file =
        chooseTarget(tr("Export figure"), name.isEmpty() ? QString::fromStdString(recipe.panels[0]) : name,
                     {tr("PDF document (*.pdf)"), tr("SVG drawing (*.svg)"), tr("PNG picture (*.png)")});
    if (!file) return;
    recipe.name = file->stem().string();
    const bool replaces = exists(*file);
    std::string movedAside;
    const auto write = [&] {
        ResultFolder out(file->parent_path(), "the window's export of a figure", document_.study());
        out.addOnly();
        const std::string ending = file->extension().string().substr(1);
        writeFile(*file,
                  dialog.sheet().bytes(lowered(ending)).toStdString()); // the file dialog has asked about this one
        writeSheet(dialog.sheet(), methodsOf(results.chapters(), recipe.panels), out, recipe.name, {});
        if (!out.movedAside().empty()) movedAside = joined(out.movedAside());
    };
    if (!attempt(write, wrote(*file))) return;
    document_.edit(tr("Keep the figure"), [&](Study& study) {
        std::erase_if(study.figures, [&](const PaperFigure& old) {
            return old.name == recipe.name && (replaces || old.panels == recipe.panels);
        });
        for (int number = 2; std::ranges::count(study.figures, recipe.name, &PaperFigure::name) > 0; ++number)
            recipe.name = file->stem().string() + '-' + std::to_string(number);
        study.figures.push_back(recipe);
    });
    if (!movedAside.empty()) Q_EMIT failed(QString::fromStdString(movedAside));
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

void FileActions::finishFolder(ResultFolder& out, const std::function<void()>& drawFigures) {
    attempt(
        [&] {
            drawFigures();
            out.finish();
        },
        wrote(out.path()));
    if (!out.movedAside().empty()) Q_EMIT failed(QString::fromStdString(joined(out.movedAside())));
}

void FileActions::exportAll() {
    if (!resultsAreFresh()) return;
    const Results fresh = document_.results();
    const std::string title = document_.shown().recording->title();
    const auto chosen = chooseFolderFor(tr("Export figures and tables to a folder"));
    if (!chosen) return;
    document_.jobs().start(Jobs::writing, [this, fresh, title, folder = *chosen](Progress& progress) {
        Results results = fresh;
        const auto out = std::make_shared<ResultFolder>(folder, "the window's export", results.evaluator.study());
        results.evaluator.update(results.stages.front(), {progress});
        for (const Chapter& chapter : results.chapters()) writeChapter(chapter, *out, chapter.folder, progress);
        return [this, results, title, out] {
            finishFolder(*out, [&] { writeReport(results, title, {}, *out, figureFormats); });
        };
    });
}

void FileActions::exportReport() {
    if (!resultsAreFresh()) return;
    const Results results = document_.results();
    if (const auto file = chooseTarget(tr("Export a report"), "report", {tr("Web page (*.html)")}))
        attempt([&] { writeFile(*file, reportOf(results, document_.shown().recording->title())); }, wrote(*file));
}

void FileActions::exportSweep(const std::shared_ptr<const SweepResults>& results) {
    const Sweep sweep = results->plan.sweep();
    const Stage stage = sweepStage(sweep.name);
    Results shown{document_.evaluator(), {stage}};
    shown.evaluator.put(stage, results); // it may still be running
    const auto folder = chooseFolderFor(tr("Export the sweep to a folder"));
    if (!folder) return;
    attempt([&] {
        const Study& study = shown.evaluator.study();
        const Chapter chapter = shown.chapters().at(0);
        ResultFolder out(*folder, "the window's export of a sweep", study);
        Progress unwatched;
        writeChapter(chapter, out, {}, unwatched);
        out.write(stage.folder.string() + ".toml", toToml(sweep));
        finishFolder(out, [&] { exportFigures(chapter.figures, out, {}, figureFormats, study.settings); });
    });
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
