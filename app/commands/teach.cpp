#include "analysis/import/tables/import_settings.h"
#include "analysis/study/reading_settings.h"
#include "analysis/study/summary.h"
#include "analysis/video/teaching/marked_folder.h"
#include "app/commands/command_run.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

Json jsonOfScore(const MarkScore& score) {
    return {{"found", score.found}, {"hits", score.hits}, {"f1", score.marked == 0 ? Json() : Json(score.f1())}};
}

Answer teachDetector(const Call& call) {
    const std::filesystem::path folder = call.arguments[0];
    const Settings settings = readingSettingsAmong(call.assignments());
    for (const Assignment& one : call.assignments())
        if (one.key != "import.dogs")
            throw UsageError("Teaching takes only the setting import.dogs, and not " + inQuotes(one.key) + ".");
    const Study study{.recordings = {{{folder}}}};
    if (!call.out.empty()) checkTarget(call.out, study);
    if (std::error_code absent;
        is_regular_file(std::filesystem::path(call.out), absent) && isOfMarkedPictures(call.out))
        throw UsageError(
            call.out +
            " may be one of the pictures or of their labels. Give --out another name, such as detector.toml.");
    Warnings warnings;
    const Teaching teaching = call.watched([&](Progress& progress) {
        return teachFromFolder(folder, readSettings<ImportSettings>(settings).dogs, warnings, progress);
    });
    const std::string text = taughtFileText(teaching.taught, teaching.sentences());
    if (!call.out.empty()) writeFile(call.out, text);
    Json summary = bareSummary();
    summary["teaching"] = {{"pictures", teaching.pictures},
                           {"marks", teaching.marks},
                           {"dogs", teaching.dogs},
                           {"held_out",
                            {{"marks", teaching.after.marked},
                             {"taught", jsonOfScore(teaching.after)},
                             {"built_in", jsonOfScore(teaching.before)}}},
                           {"kept_built_in", teaching.changesNothing},
                           {"sentence", teaching.sentences()}};
    return {withWarnings(summary, warnings),
            {{"Teaching", teaching.sentences()},
             {"Next",
              "Track with it: drover track FLIGHT --set " + shellQuoted("video.model=" + call.out) + " --out FOLDER"}},
            study,
            {textFile("detector.toml", [text] { return std::string(text); })}};
}

} // namespace

Command teachCommand() {
    return {.name = "teach",
            .summary = "Teach the detector your animals from a few marked pictures. video.model takes the file.",
            .example = "drover teach marked --out goats.toml",
            .argument = "FOLDER",
            .argumentHelp = "Overhead pictures, each with a YOLO text file that marks every animal in it.",
            .fewestArguments = 1,
            .mostArguments = 1,
            .output = Output::file,
            .run = teachDetector};
}

} // namespace drover
