#include "analysis/stages/read_stage.h"

#include "analysis/study/serialization.h"
#include "analysis/video/footage_files.h"

namespace drover {

namespace {

Settings readingSettings(const Study& study) {
    return study.sections({"import.", "clean.", "video."});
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
    static const StageOf<Recording> stage{
        {.name = "read",
         .inputs = [](const Study& study) { return Inputs{{.data = study.data, .settings = readingSettings(study)}}; },
         .compute = [](const Work& work) { return shared(readData(work.study, work.progress)); },
         .encode =
             [](const AnyResult& result) {
                 const auto recording = std::static_pointer_cast<const Recording>(result);
                 return recording->footage ? encoded(*recording) : ""; // a table is read as quickly as a cache
             },
         .decode =
             [](const std::string& bytes, const Work& work) {
                 auto recording = decoded<Recording>(bytes);
                 FootageLink link = *recording.footage;
                 link.file = work.study.footage();
                 recording.footage = shared(std::move(link));
                 return shared(std::move(recording));
             }}};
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
