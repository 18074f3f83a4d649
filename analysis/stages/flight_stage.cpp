#include "analysis/stages/flight_stage.h"

#include "analysis/import/tables/import_settings.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/recordings_table.h"
#include "analysis/video/track_video.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace drover {

namespace {

std::string detectionsText(const FootageLink& footage) {
    std::string text = "frame,x,y,axis,length,width\n";
    for (const auto& [frame, pixel, body] : footage.detections) {
        text += fmt::format("{},{:.2f},{:.2f}", frame, pixel.x, pixel.y);
        for (const double value : {body.bearing, body.length, body.width})
            text += std::isnan(value) ? "," : fmt::format(",{:.2f}", value);
        text += '\n';
    }
    return text;
}

std::string cameraText(const FootageLink& footage) {
    std::string text = "frame,h11,h12,h13,h21,h22,h23,h31,h32,h33\n";
    for (std::int64_t frame = footage.firstFrame; footage.covers(frame); ++frame)
        text += fmt::format("{},{}\n", frame, fmt::join(footage.of(frame), ","));
    return text;
}

Chapter trackingChapter(const std::shared_ptr<const Recording>& recording) {
    const std::shared_ptr<const FootageLink> footage = recording->footage;
    const bool tracked = !recording->tracks.frames.empty();
    Chapter chapter{.title = "The tracking",
                    .facts = {{"Footage", joined(recording->understood, "; ")},
                              {"Found", counted(footage->detections.size(), "detection") + " in " +
                                            counted(footage->toGround.size(), "frame")}},
                    .warnings = recording->warnings,
                    .summary = summaryOf(*recording),
                    .files = {textFile("detections.csv", [footage] { return detectionsText(*footage); })}};
    if (footage->fps)
        chapter.facts.push_back({"Frame rate", rounded(*footage->fps, 4) + " a second" +
                                                   (tracked ? ", from " + recording->timeSource : "")});
    if (recording->tracks.identifiedAnimals() > 0)
        chapter.facts.push_back({"Tracks", withCommas(recording->tracks.identifiedAnimals())});
    if (!tracked) return chapter;
    std::ranges::move(scaleFactsOf(*recording), std::back_inserter(chapter.facts));
    chapter.files.push_back(tracksFile(recording));
    chapter.files.push_back(textFile("camera.csv", [footage] { return cameraText(*footage); }));
    return chapter;
}

StageOf<Recording> detectingStage(const std::string& label) {
    return {{.name = "detect: " + label,
             .inputs = [label](const Study& study) { return Inputs{recordingStage(label).inputs(study).study}; },
             .compute =
                 [](const Work& work) {
                     const RecordingEntry& entry = work.study.recordings[0];
                     return shared(detectInVideo(entry.files, readSettings<VideoSettings>(entry.settings),
                                                 readSettings<ImportSettings>(entry.settings).fps, work.progress));
                 }}};
}

} // namespace

StageOf<Recording> flightStage(const std::string& label, bool detectOnly) {
    StageOf<Recording> stage = detectOnly ? detectingStage(label) : recordingStage(label);
    stage.chapter = [plain = stage](const Evaluator& results, const FigureSettings&) {
        const auto recording = results.fresh(plain);
        return recording ? std::optional(trackingChapter(recording)) : std::nullopt;
    };
    return stage;
}

StageOf<Recording> pooledFlightsStage() {
    StageOf<Recording> stage = readStage();
    stage.chapter = [](const Evaluator& results, const FigureSettings&) -> std::optional<Chapter> {
        const auto all = results.fresh(readStage());
        if (!all) return std::nullopt;
        return Chapter{.title = "The flights",
                       .facts = scaleFactsOf(*all),
                       .warnings = all->warnings,
                       .summary = summaryOf(*all),
                       .files = {tracksFile(all),
                                 tableFile("recordings.csv", [all] { return recordingsTable(all->pool.members); })}};
    };
    return stage;
}

} // namespace drover
