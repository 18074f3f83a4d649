#include "ui/document/automatic_values.h"

#include "analysis/stages/fit_stage.h"
#include "analysis/stages/optimise_stage.h"
#include "analysis/stages/read_stage.h"
#include "core/base/text.h"

namespace drover {
namespace {

std::string ofTheAnalysis(const AnalysedRecording& subject, const std::string& key) {
    const Analysis& analysis = *subject.analysis;
    const Estimator& used = analysis.rows.estimator;
    if (key == "analysis.cell") return rounded(analysis.ground.cellSize);
    if (key == "analysis.herd_cell") return rounded(analysis.herd.cellSize);
    if (key == "analysis.radius") return used.radius ? rounded(*used.radius) : "not used";
    if (key == "analysis.orientation") return analysis.rows.ofBodies() ? "axis" : "travel";
    if (key != "analysis.body_as") return {};
    if (!analysis.rows.ofBodies()) return "not used";
    return used.isAxial() ? "an axis" : "facing";
}

std::string ofTheRecording(const Recording& recording, const std::string& key) {
    const Tracks& tracks = recording.tracks;
    if (recording.footage && recording.footage->chosen.contains(key)) return recording.footage->chosen.at(key);
    if (key == "import.fps" && !tracks.units.timeInFrames()) return rounded(1 / cadenceOf(tracks).interval, 4);
    if (const auto& link = recording.footage; link && key == "import.scale" && tracks.units.inMetres())
        return rounded(length(link->groundOf(link->firstFrame, {1, 0}) - link->groundOf(link->firstFrame, {})));
    if (key == "import.scale" && tracks.units.inMetres()) return "not needed";
    if (key == "figure.marks") return showsSheep(recording, Marks::detect) ? "sheep" : "plain marks";
    return {};
}

std::string ofTheSearches(const Document& document, const std::string& key) {
    const Evaluator& results = document.evaluator();
    if (const auto herd = results.fresh(latestFitStage(document.study())); herd && herd->fitted.chosen.contains(key))
        return herd->fitted.chosen.at(key);
    if (const auto made = key == "optimise.runs" ? results.fresh(optimiseStage()) : nullptr)
        return withCommas(made->runs);
    return {};
}

} // namespace

bool showsSheep(const Recording& recording, Marks marks) {
    if (marks != Marks::detect) return marks == Marks::sheep;
    return std::ranges::any_of(recording.members(),
                               [](const Recording* one) { return one->footage && one->footage->showsSheep; }) ||
           std::ranges::any_of(recording.tracks.animals,
                               [](const Animal& one) { return one.role == Role::dog || one.role == Role::shepherd; });
}

std::string automaticValue(const Document& document, const std::string& key) {
    std::string text = ofTheSearches(document, key);
    const Recordings& recordings = document.recordings();
    if (isReadingKey(key) && recordings.differIn(key)) return "each has its own";
    const auto own = isReadingKey(key) && recordings.chosen() != nullptr
                         ? document.evaluator().fresh(recordingStage(recordings.chosen()->label()))
                         : document.evaluator().fresh(readStage());
    if (own) text += ofTheRecording(*own, key);
    if (!document.shownIsStale()) text += ofTheAnalysis(document.shown(), key);
    return text;
}

} // namespace drover
