#include "ui/document/automatic_values.h"

#include "analysis/stages/fit_stage.h"
#include "analysis/stages/optimise_stage.h"
#include "analysis/stages/read_stage.h"
#include "core/base/text.h"

namespace drover {
namespace {

ChosenValues chosenBy(const Analysis& analysis) {
    const Estimator& used = analysis.rows.estimator;
    const char* body = used.isAxial() ? "an axis" : "facing";
    return {{"analysis.cell", rounded(analysis.ground.cellSize)},
            {"analysis.herd_cell", rounded(analysis.herd.cellSize)},
            {"analysis.radius", used.radius ? rounded(*used.radius) : "not used"},
            {"analysis.orientation", analysis.rows.ofBodies() ? "axis" : "travel"},
            {"analysis.body_as", analysis.rows.ofBodies() ? body : "not used"}};
}

ChosenValues chosenBy(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    const auto& link = recording.footage;
    ChosenValues chosen = link ? link->chosen : ChosenValues();
    if (!tracks.units.timeInFrames()) chosen.emplace("import.fps", rounded(1 / cadenceOf(tracks).interval, 4));
    if (tracks.units.inMetres())
        chosen.emplace("import.scale", link ? rounded(length(link->groundOf(link->firstFrame, {1, 0}) -
                                                             link->groundOf(link->firstFrame, {})))
                                            : "not needed");
    return chosen;
}

} // namespace

bool showsSheep(const Recording& recording, Marks marks) {
    if (marks != Marks::detect) return marks == Marks::sheep;
    return std::ranges::any_of(recording.members(),
                               [](const Recording* one) { return one->footage && one->footage->showsSheep; }) ||
           std::ranges::any_of(recording.tracks.animals,
                               [](const Animal& one) { return one.role == Role::dog || one.role == Role::shepherd; });
}

ChosenValues automaticValues(const Document& document) {
    const Evaluator& results = document.evaluator();
    const RecordingEntry* entry = document.recordings().chosen();
    const auto pooled = results.fresh(readStage());
    ChosenValues all;
    if (const auto own = entry != nullptr ? results.fresh(recordingStage(entry->label())) : pooled)
        all = chosenBy(*own);
    if (pooled) all["figure.marks"] = showsSheep(*pooled, Marks::detect) ? "sheep" : "plain marks";
    if (!document.shownIsStale()) all.merge(chosenBy(*document.shown().analysis));
    if (const auto herd = results.fresh(latestFitStage(document.study()))) all.merge(ChosenValues(herd->fitted.chosen));
    if (const auto made = results.fresh(optimiseStage())) all["optimise.runs"] = withCommas(made->runs);
    return all;
}

} // namespace drover
