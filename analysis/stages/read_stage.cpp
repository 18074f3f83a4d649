#include "analysis/stages/read_stage.h"

#include "analysis/stages/tracking_stage.h"
#include "analysis/video/footage_files.h"

namespace drover {

namespace {

Settings readingSettings(const Study& study) {
    return study.sections({"import.", "clean.", "video.", "analysis.write_samples"});
}

Recording readOther(const Study& study, Progress& progress) {
    Study other{.data = study.other};
    try {
        if (!isFootage(other.data.at(0)))
            if (Recording plain = readData(other, progress); plain.tracks.simulated && study.other != study.data)
                return plain;
    } catch (const Error&) {
        progress.check(); // it needs the study's settings
    }
    other.settings = study.settings;
    if (study.other != study.data) other.settings.erase("video.file");
    return readData(other, progress);
}

} // namespace

const StageOf<Recording>& readStage() {
    static const StageOf<Recording> stage =
        cachedWithFootage({{.name = "read",
                            .inputs =
                                [](const Study& study) {
                                    // Footage is tracked in a stage of its own, so that an edit of the tracks does not
                                    // track it again.
                                    return Inputs{{.data = study.data, .settings = readingSettings(study)},
                                                  study.tracksFootage() ? std::vector<Stage>{trackingStage(false)}
                                                                        : std::vector<Stage>()};
                                },
                            .compute =
                                [](const Work& work) {
                                    return shared(work.results.empty() ? readData(work.study, work.progress)
                                                                       : prepared(*work.of(trackingStage(false)),
                                                                                  work.study, work.progress));
                                }}});
    return stage;
}

const StageOf<Recording>& readOtherStage() {
    static const StageOf<Recording> stage{
        {.name = "read other",
         .inputs =
             [](const Study& study) {
                 return Inputs{{.data = study.data, .settings = readingSettings(study), .other = study.other}};
             },
         .compute = [](const Work& work) { return shared(readOther(work.study, work.progress)); }}};
    return stage;
}

} // namespace drover
