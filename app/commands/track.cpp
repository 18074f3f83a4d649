#include "analysis/stages/tracking_stage.h"
#include "app/commands/command_run.h"

namespace drover {

namespace {

Answer track(const Call& call) {
    Study study = call.studyOfData();
    const bool detectOnly = call.option("--detect-only").has_value();
    if (detectOnly && call.option("--flow")) throw UsageError("Give --flow or --detect-only, not both.");
    if (call.option("--flow")) study.assign({{"video.flow", true, {}}});
    return CommandRun(call, study).deliver(trackingStage(detectOnly));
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
