#include "analysis/stages/bundle.h"

#include "analysis/stages/read_stage.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "core/tracks/tracks_csv.h"

namespace drover {

namespace fs = std::filesystem;

void requireRoomForABundle(const fs::path& folder) {
    if (std::error_code absent; exists(folder, absent) && !fs::is_empty(folder))
        throw Error(folder.string() + ": a bundle needs a new or an empty folder.");
}

void exportBundle(Evaluator results, const fs::path& folder, const std::string& name, Progress& progress) {
    requireRoomForABundle(folder);
    Study study = results.study();
    const Files sources = study.sources();
    std::vector<Files> files(sources.size()); // listed first, as the bundle may lie inside a source
    std::ranges::transform(sources, files.begin(), filesOf);
    std::map<fs::path, fs::path> copies; // of the folders that hold them, which keep their names
    for (std::size_t s = 0; s < sources.size(); ++s) {
        const fs::path& source = sources[s];
        progress.begin("Copying " + lastPartOf(source).string());
        const fs::path place = folder / "data" / std::to_string(copies.size() + 1) / folderNameOf(source);
        const fs::path copy = copies.try_emplace(source.parent_path(), place).first->second / lastPartOf(source);
        std::ranges::copy(companionsOf(source), std::back_inserter(files[s]));
        for (const fs::path& file : files[s]) {
            progress.check();
            const fs::path target =
                is_directory(source) ? copy / file.lexically_relative(source) : copy.parent_path() / file.filename();
            create_directories(target.parent_path());
            copy_file(file, target, fs::copy_options::skip_existing);
        }
        relink(study, source, copy);
    }
    progress.begin("Keeping the results");
    const fs::path file = folder / (name + ".drover");
    results.setCache(cacheOf(results.study(), file));
    for (const Stage& stage : stagesOf(study)) results.store(stage);
    if (const auto data = results.fresh(readStage())) writeTracks(data->tracks, folder / "tracks.csv", progress);
    saveStudy(study, file);
}

} // namespace drover
