#include "analysis/study/outputs.h"
#include "analysis/video/track_video.h"
#include "app/command.h"
#include "app/console.h"
#include "app/steps.h"
#include "core/base/text.h"
#include "core/tracks/tracks_csv.h"

#include <nlohmann/json.hpp>

namespace drover {

namespace {

void track(const Call& call) {
    Study study = call.studyOfData();
    const bool detectOnly = call.option("--detect-only").has_value();
    if (detectOnly && call.option("--flow")) throw UsageError("Give --flow or --detect-only, not both.");
    if (call.option("--flow")) study.assign({{"video.flow", true, {}}});
    const std::filesystem::path folder = call.out;
    Recording recording;
    {
        ConsoleProgress progress;
        recording = detectOnly ? detectInVideo(study.data[0], readSettings<VideoSettings>(study.settings),
                                               readSettings<ImportSettings>(study.settings), progress)
                               : trackFootage(study, progress);
        writeTracking(recording, folder, progress);
    }
    const FootageLink& footage = *recording.footage;
    std::vector<Fact> facts{{"Footage", joined(recording.understood, "; ")},
                            {"Found", counted(footage.detections.size(), "detection") + " in " +
                                          counted(footage.toGround.size(), "frame")}};
    if (footage.fps)
        facts.push_back({"Frame rate", rounded(*footage.fps, 4) + " a second" +
                                           (detectOnly ? "" : ", from " + recording.timeSource)});
    if (recording.tracks.identifiedAnimals() > 0)
        facts.push_back({"Tracks", withCommas(recording.tracks.animals.size())});

    report(call, summaryOf(recording), facts);
}

} // namespace

Command trackCommand() {
    return {.name = "track",
            .summary = "Turn overhead footage into tracks, with the camera's motion taken out.",
            .example = "drover track flight.mp4 --scale 0.02 --out flight",
            .argument = "VIDEO",
            .argumentHelp = "A video file, or a folder of images.",
            .fewestArguments = 1,
            .mostArguments = 1,
            .output = Output::folder,
            .readsData = true,
            .options = {{"--flow", "", "For a packed herd: velocities from optical flow, without ids (video.flow)."},
                        {"--detect-only", "", "Write only detections.csv. The frames need not follow each other."}},
            .run = track};
}

} // namespace drover
