#include "ui/window/export_actions.h"

#include "analysis/figures/farm_figure.h"
#include "analysis/maps/gis_files.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/stages/sweep_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/result_folder.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"
#include "core/tracks/tracks_csv.h"
#include "ui/field/field_pane.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/paper_figures.h"
#include "ui/figures/report.h"
#include "ui/window/export_dialog.h"

namespace drover {
namespace {

QString wrote(const std::filesystem::path& path) {
    return QObject::tr("Wrote %1").arg(QString::fromStdString(path.string()));
}

} // namespace

ExportActions::ExportActions(Document& document, FileActions& files, QWidget& window)
    : QObject(&window), document_(document), files_(files), window_(window) {}

void ExportActions::exportTable(const QString& name, const Table& table) {
    if (const auto file = files_.chooseTarget(tr("Export table"), name, {tr("Table (*.csv)")}))
        files_.attempt([&] { writeFile(*file, toCsv(table)); }, wrote(*file));
}

void ExportActions::saveDetector(const std::string& fileText) {
    if (const auto file = files_.chooseTarget(tr("Save the detector"), "detector", {tr("Taught detector (*.toml)")}))
        files_.attempt([&] { writeFile(*file, fileText); }, wrote(*file));
}

void ExportActions::saveScenario() {
    const bool hasInput = document_.simulated() && !document_.simulatedIsStale();
    const Scenario scenario = hasInput ? document_.simulated()->scenario : document_.study().scenario;
    if (const auto file = files_.chooseTarget(tr("Save scenario"), "scenario", {tr("Scenario (*.toml)")}))
        files_.attempt([&] { writeFile(*file, scenarioFileText(scenario)); }, wrote(*file));
}

void ExportActions::saveLaw() {
    const DensityLaw law = readLaw(document_.study().scenario.given());
    if (!law.exists())
        Q_EMIT files_.failed(tr(
            "The simulation has no law yet. Apply a fit or type a line; “Export figures and tables” saves both fits."));
    else if (const auto file = files_.chooseTarget(tr("Save law"), "law", {tr("Law (*.toml)")}))
        files_.attempt([&] { writeFile(*file, lawFileText(law)); }, wrote(*file));
}

bool ExportActions::resultsAreFresh() {
    if (document_.shownIsStale())
        Q_EMIT files_.failed(tr("The results are not up to date. Wait for them, or press Update, and export again."));
    return !document_.shownIsStale();
}

void ExportActions::exportTracks() {
    if (!resultsAreFresh()) return;
    const AnalysedRecording subject = document_.shown();
    QStringList filters{tr("Table (*.csv)")};
    if (subject.units().inFile.place()) filters.append(tr("Lines for a GIS (*.geojson)"));
    const auto file = files_.chooseTarget(tr("Export tracks"), "tracks", filters);
    if (!file) return;
    document_.jobs().start(Jobs::writing, [this, subject, target = *file](Progress& progress) {
        lowered(target.extension().string()) == ".geojson" ? writeTracksAsGeoJson(subject.tracks(), target, progress)
                                                           : writeTracks(subject.tracks(), target, progress);
        return [this, target] { Q_EMIT files_.done(wrote(target)); };
    });
}

void ExportActions::writeClip(const std::function<void(const std::filesystem::path&, Progress&)>& write) {
    const auto file = files_.chooseTarget(tr("Export clip"), "clip", {tr("Video (*.mp4)")});
    std::error_code absent;
    if (!file) return;
    if (std::ranges::any_of(document_.study().sources(),
                            [&](const std::filesystem::path& source) { return equivalent(*file, source, absent); })) {
        Q_EMIT files_.failed(tr("That is the footage itself. Choose another name."));
        return;
    }
    document_.jobs().start(Jobs::writing, [this, write, target = *file](Progress& progress) {
        write(target, progress);
        return [this, target] { Q_EMIT files_.done(wrote(target)); };
    });
}

void ExportActions::exportFieldClip(const FieldPane& field, bool everyClip) {
    writeClip([makeClip = field.clipOnView(everyClip)](const std::filesystem::path& file, Progress& progress) {
        drover::exportFieldClip(makeClip(progress), file, progress);
    });
}

void ExportActions::exportOverlayClip(bool withMap) {
    const AnalysedRecording subject = document_.data();
    for (const Clip& clip : document_.dataIsStale() ? std::span<const Clip>() : subject.tracks().clips) {
        if (const auto& link = subject.recording->memberOf(clip).footage;
            !link || link->files != document_.footage().files())
            continue;
        writeClip([subject, &clip, withMap](const std::filesystem::path& file, Progress& progress) {
            drover::exportOverlayClip(subject, clip, withMap, file, progress);
        });
        return;
    }
    Q_EMIT files_.failed(tr("There is no tracked footage on view to export."));
}

Results ExportActions::resultsWithTheLiveRun() const {
    Results results = document_.results();
    if (document_.running().isLikeData()) return results;
    const auto run = [made = std::make_shared<Memo<Recording>>(), shots = document_.live().snapshots(),
                      scenario = document_.running().scenario()] {
        Progress unwatched;
        return made->get(
            {}, [&] { return Recording{.tracks = tracksOf(shots, scenario, unwatched), .name = scenario.name}; });
    };
    results.stages.push_back(
        {.name = "the run on view",
         .chapter = [run, scenario = document_.running().scenario()](const Evaluator&, const FigureSettings& settings) {
             return Chapter{.figures = {farmFigure(scenario, run, settings)}, .restsOnData = false};
         }});
    std::erase_if(results.stages, [](const Stage& stage) { return stage.name == simulationAnalysisStage().name; });
    return results;
}

void ExportActions::exportNamed(const std::string& name) {
    if (!resultsAreFresh()) return;
    const std::vector<Figure> all = resultsWithTheLiveRun().figures(document_.study().settings);
    if (const auto found = std::ranges::find(all, name, &Figure::name); found != all.end())
        exportOne(*found);
    else
        Q_EMIT files_.failed(tr("The simulation is not up to date. Wait for it, and export again."));
}

void ExportActions::exportOne(Figure figure) {
    if (!resultsAreFresh()) return;
    const Results results = resultsWithTheLiveRun();
    const QString name = figure.panels.empty() ? QString() : QString::fromStdString(figure.name);
    ExportDialog dialog(std::move(figure), results,
                        document_.study().settingsAmong(parametersOf<FigureSettings, PanelSettings>()), &window_);
    if (dialog.exec() != QDialog::Accepted) return;
    PaperFigure recipe = dialog.recipe();
    const auto file =
        files_.chooseTarget(tr("Export figure"), name.isEmpty() ? QString::fromStdString(recipe.panels[0]) : name,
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
    if (!files_.attempt(write, wrote(*file))) return;
    document_.edit(tr("Keep the figure"), [&](Study& study) {
        std::erase_if(study.figures, [&](const PaperFigure& old) {
            return old.name == recipe.name && (replaces || old.panels == recipe.panels);
        });
        for (int number = 2; std::ranges::count(study.figures, recipe.name, &PaperFigure::name) > 0; ++number)
            recipe.name = file->stem().string() + '-' + std::to_string(number);
        study.figures.push_back(recipe);
    });
    if (!movedAside.empty()) Q_EMIT files_.failed(QString::fromStdString(movedAside));
}

void ExportActions::finishFolder(ResultFolder& out, const std::function<void()>& drawFigures) {
    files_.attempt(
        [&] {
            drawFigures();
            out.finish();
        },
        wrote(out.path()));
    if (!out.movedAside().empty()) Q_EMIT files_.failed(QString::fromStdString(joined(out.movedAside())));
}

void ExportActions::exportAll() {
    if (!resultsAreFresh()) return;
    const Results fresh = document_.results();
    const std::string title = document_.shown().recording->title();
    const auto chosen = files_.chooseFolderFor(tr("Export figures and tables to a folder"));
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

void ExportActions::exportReport() {
    if (!resultsAreFresh()) return;
    const Results results = document_.results();
    if (const auto file = files_.chooseTarget(tr("Export a report"), "report", {tr("Web page (*.html)")}))
        files_.attempt([&] { writeFile(*file, reportOf(results, document_.shown().recording->title())); },
                       wrote(*file));
}

void ExportActions::exportSweep(const std::shared_ptr<const SweepResults>& results) {
    const Sweep sweep = results->plan.sweep();
    const Stage stage = sweepStage(sweep.name);
    Results shown{document_.evaluator(), {stage}};
    shown.evaluator.put(stage, results); // it may still be running
    const auto folder = files_.chooseFolderFor(tr("Export the sweep to a folder"));
    if (!folder) return;
    files_.attempt([&] {
        const Study& study = shown.evaluator.study();
        const Chapter chapter = shown.chapters().at(0);
        ResultFolder out(*folder, "the window's export of a sweep", study);
        Progress unwatched;
        writeChapter(chapter, out, {}, unwatched);
        out.write(stage.folder.string() + ".toml", toToml(sweep));
        finishFolder(out, [&] { exportFigures(chapter.figures, out, {}, figureFormats, study.settings); });
    });
}

} // namespace drover
