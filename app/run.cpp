#include "analysis/study/findings_summary.h"
#include "analysis/study/study_file.h"
#include "app/command.h"
#include "app/console.h"
#include "app/steps.h"
#include "core/base/safe_file.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/report.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void runStudy(const Call& call) {
    const std::filesystem::path file = call.arguments[0];
    const std::filesystem::path folder = call.out;
    OpenedStudy opened = loadStudy(file);
    Study& study = opened.study;
    study.assign(call.assignments());
    for (const std::string& place : call.every("--relink")) {
        relinkIn(study, place);
        relinkIn(study, std::filesystem::absolute(place).parent_path()); // it may name the data itself
    }
    relinkIn(study, absolute(file).parent_path());
    if (const auto lost = missingSources(study); !lost.empty())
        throw Error(file.string() + ": its data " + lost[0].filename().string() + " is missing from " +
                    lost[0].parent_path().string() +
                    ", where the study's relative path leads. Name the folder that it is in now with --relink.");
    for (const char* name : {"simulate/tracks.csv", "analyze/frames.csv"}) protectData(study, folder / name);
    std::ranges::move(withProgress([&](Progress& progress) { return verifySources(study, progress); }),
                      std::back_inserter(opened.warnings));
    if (const auto bundle = call.option("--bundle"))
        withProgress([&](Progress& progress) { exportBundle(study, *bundle, file.stem().string(), progress); });

    Results results = withProgress([&](Progress& progress) { return rebuild(study, folder, progress); });
    results.warnings = opened.warnings;
    std::vector<Fact> facts;
    withoutDisplay([&] {
        const auto settings = readSettings<FigureSettings>(study.settings);
        for (const Chapter& chapter : chaptersOf(results, settings)) {
            exportFigures(chapter.figures, folder / chapter.folder, call.figureFormats(), settings);
            facts.push_back({"Rebuilt", chapter.title});
        }
        std::ranges::move(exportPaperFigures(results, study, folder / "figures", call.figureFormats()),
                          std::back_inserter(results.warnings));
        writeFile(folder / "report.html", reportOf(results, study, file.stem().string()));
    });
    writeFile(folder / "summary.json", toText(summaryOf(results)));
    report(call, summaryOf(results), facts);
}

} // namespace

Command runCommand() {
    return {
        .name = "run",
        .summary = "Rebuild every result of a saved study, with a report.",
        .example = "drover run paper.drover --figures pdf --out results",
        .argument = "STUDY",
        .argumentHelp = "A .drover file that the window saved.",
        .fewestArguments = 1,
        .mostArguments = 1,
        .output = Output::folder,
        .options = {{"--relink", "FOLDER", "Look here for data that is no longer where the study has it. Repeatable."},
                    {"--bundle", "FOLDER", "Also gather the study and its data in this new folder."}},
        .run = runStudy};
}

} // namespace drover
