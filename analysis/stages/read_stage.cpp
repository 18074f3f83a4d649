#include "analysis/stages/read_stage.h"

#include "analysis/import/pool.h"
#include "analysis/import/tables/import_settings.h"
#include "analysis/study/read_entry.h"
#include "analysis/study/serialization.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

namespace drover {
namespace {

const std::vector<RecordingEntry>& entriesOf(const Study& study, DataSet set) {
    return set == DataSet::first ? study.recordings : study.other;
}

/// Without its name, which changes no result of its own. The sample, if it has left the study.
RecordingEntry entryOf(const Study& study, const std::string& label, DataSet set) {
    const auto found = std::ranges::find(entriesOf(study, set), label, &RecordingEntry::label);
    return found == entriesOf(study, set).end() ? RecordingEntry() : RecordingEntry{found->files, {}, found->settings};
}

std::string stageName(std::string_view verb, const std::string& label, DataSet set) {
    return fmt::format("{}{}: {}", verb, set == DataSet::first ? "" : " other", label);
}

Inputs trackingInputs(const Study& study, const RecordingEntry& entry) {
    const RecordingEntry part = trackedPartOf(entry);
    Settings settings = part.settings;
    for (const auto& [key, table] : fileSettings) settings.erase(key);
    std::string text = fmt::format("tracking {}\n{}", Tracking::format, toTomlLines(settings));
    for (const std::filesystem::path& source : part.sources())
        text += (study.checksums.contains(source) ? study.checksums.at(source) : source.string()) + '\n';
    return {.study = {.recordings = {part}}, .other = text, .lasting = true};
}

AnyResult keptTracking(const std::string& bytes, const Work& /*work*/) {
    try {
        auto tracking = decoded<Tracking>(bytes);
        return tracking.isWhole() ? shared(std::move(tracking)) : nullptr;
    } catch (const std::exception&) {
        return nullptr;
    }
}

StageOf<Recording> poolingStage(std::string name, DataSet set) {
    const auto inputs = [set](const Study& study) {
        Inputs all{{.recordings = entriesOf(study, set)}};
        for (const RecordingEntry& entry : all.study.recordings)
            all.stages.push_back(recordingStage(entry.label(), set));
        return all;
    };
    const auto compute = [set](const Work& work) {
        std::vector<Pooling::Member> members;
        bool keepsCopies = false;
        for (const RecordingEntry& entry : work.study.recordings) {
            members.push_back({entry.name, work.of(recordingStage(entry.label(), set))});
            keepsCopies = keepsCopies || readSettings<ImportSettings>(entry.settings).files == FilesAre::trials;
        }
        if (members.at(0).name.empty()) return members[0].recording;
        work.progress.begin("Pooling the recordings");
        return shared(pooled(std::move(members), keepsCopies));
    };
    return {{.name = std::move(name), .inputs = inputs, .compute = compute}};
}

} // namespace

StageOf<Tracking> trackingStage(const std::string& label, DataSet set) {
    return {
        {.name = stageName("track", label, set),
         .inputs = [label, set](const Study& study) { return trackingInputs(study, entryOf(study, label, set)); },
         .compute =
             [](const Work& work) {
                 const auto show = [&](Tracking soFar) { work.show(shared(std::move(soFar))); };
                 return shared(trackEntry(work.study.recordings[0], work.progress,
                                          work.space.watch ? TrackingWatcher(show) : nullptr));
             },
         .encode = [](const AnyResult& result) { return encoded(*std::static_pointer_cast<const Tracking>(result)); },
         .decode = keptTracking,
         .takesTurns = true}};
}

StageOf<Recording> recordingStage(const std::string& label, DataSet set) {
    const auto inputs = [label, set](const Study& study) {
        Inputs own{{.recordings = {entryOf(study, label, set)}, .settings = study.section("analysis.write_samples")}};
        if (needsTracking(own.study.recordings[0])) own.stages = {trackingStage(label, set)};
        return own;
    };
    const auto compute = [label, set](const Work& work) {
        const ReadingOptions options{readSettings<MapAndFitSettings>(work.study.settings).writeSamples,
                                     set == DataSet::second};
        const auto tracking = work.results.empty() ? nullptr : work.of(trackingStage(label, set));
        return shared(readEntry(work.study.recordings[0], tracking.get(), options, work.progress));
    };
    return {{.name = stageName("read", label, set), .inputs = inputs, .compute = compute}};
}

const StageOf<Recording>& readStage() {
    static const StageOf<Recording> stage = poolingStage("read", DataSet::first);
    return stage;
}

const StageOf<Recording>& readOtherStage() {
    static const StageOf<Recording> stage = poolingStage("read other", DataSet::second);
    return stage;
}

std::vector<Stage> trackingStagesOf(const Study& study) {
    std::vector<Stage> stages;
    for (const DataSet set : {DataSet::first, DataSet::second})
        for (const RecordingEntry& entry : entriesOf(study, set))
            if (needsTracking(entry)) stages.push_back(trackingStage(entry.label(), set));
    return stages;
}

} // namespace drover
