#include "analysis/stages/read_stage.h"

#include "analysis/stages/tracking_stage.h"
#include "analysis/video/footage_files.h"

namespace drover {

namespace {

Settings readingSettings(const Study& study) {
    return study.sections({"import.", "clean.", "video.", "analysis.write_samples"});
}

/// The study's settings say how to read the first set. The second takes of them only what it does not state itself,
/// and never an edit.
Recording readOther(const Study& study, Progress& progress) {
    Study other{.data = study.other, .settings = study.settings};
    if (study.other == study.data) return readData(other, progress);
    for (const char* key : {"video.file", "clean.edits"}) other.settings.erase(key);
    if (isFootage(other.data.at(0))) return readData(other, progress);
    const auto tryReading = [&](const Settings& settings) -> std::optional<Recording> {
        try {
            return readData({.data = study.other, .settings = settings}, progress);
        } catch (const Error&) {
            return std::nullopt; // it needs more of the settings
        }
    };
    std::optional<Recording> plain = tryReading({});
    if (plain && (plain->tracks.simulated || other.settings.empty())) return std::move(*plain);
    Settings unitless = other.settings;
    for (const char* key : {"import.scale", "import.fps"}) unitless.erase(key);
    if (!plain) plain = tryReading(unitless);
    if (plain && plain->tracks.units.inMetres()) other.settings.erase("import.scale");
    if (plain && !plain->tracks.units.timeInFrames()) other.settings.erase("import.fps");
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
