#include "analysis/stages/tracking_stage.h"

#include "analysis/study/evaluator.h"
#include "analysis/study/serialization.h"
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
    chapter.files.push_back(tracksFile(recording));
    chapter.files.push_back(textFile("camera.csv", [footage] { return cameraText(*footage); }));
    return chapter;
}

} // namespace

StageOf<Recording> cachedWithFootage(StageOf<Recording> stage) {
    stage.encode = [](const AnyResult& result) {
        const auto recording = std::static_pointer_cast<const Recording>(result);
        return recording->footage ? encoded(*recording) : "";
    };
    stage.decode = [](const std::string& bytes, const Work& work) {
        auto recording = decoded<Recording>(bytes);
        FootageLink link = *recording.footage;
        link.file = work.study.footage();
        recording.footage = shared(std::move(link));
        return shared(std::move(recording));
    };
    return stage;
}

StageOf<Recording> trackingStage(bool detectOnly) {
    return cachedWithFootage(
        {{.name = detectOnly ? "detect" : "track",
          .inputs =
              [](const Study& study) {
                  return Inputs{{.data = study.data, .settings = study.sections({"import.", "video."})}};
              },
          .compute =
              [detectOnly](const Work& work) {
                  const Study& study = work.study;
                  if (!detectOnly) return shared(trackFootage(study, work.progress));
                  return shared(detectInVideo(study.data.at(0), readSettings<VideoSettings>(study.settings),
                                              readSettings<ImportSettings>(study.settings), work.progress));
              },
          .folder = "track",
          .chapter = [detectOnly](const Evaluator& results, const FigureSettings&) -> std::optional<Chapter> {
              const auto recording = results.fresh(trackingStage(detectOnly));
              return recording ? std::optional(trackingChapter(recording)) : std::nullopt;
          }}});
}

} // namespace drover
