#include "analysis/study/study_sources.h"

#include <algorithm>

namespace drover {

namespace fs = std::filesystem;

Files missingSources(const Study& study) {
    Files sources = study.sources();
    std::erase_if(sources, [](const fs::path& source) {
        std::error_code unreadable;
        return exists(source, unreadable);
    });
    return sources;
}

void relink(Study& study, const fs::path& source, const fs::path& now) {
    for (std::vector<RecordingEntry>* set : {&study.recordings, &study.other}) {
        for (RecordingEntry& one : *set) {
            std::ranges::replace(one.files, source, now);
            for (const auto& [key, table] : fileSettings)
                if (one.text(key) == source) one.settings[key] = now.string();
        }
    }
    if (auto known = study.checksums.extract(source)) study.checksums[now] = known.mapped();
}

void relinkIn(Study& study, const fs::path& folder) {
    std::error_code unreadable;
    const Files all = study.sources();
    for (const fs::path& source : missingSources(study)) {
        const fs::path name = lastPartOf(source);
        const fs::path own = folderNameOf(source) / name;
        // Every camera's card has a DJI_0001, so the name alone counts only if no other source has it.
        const bool isItsFolder =
            lastPartOf(folder) == own.parent_path() || std::ranges::count(all, name, lastPartOf) == 1;
        if (exists(folder / own, unreadable))
            relink(study, source, folder / own);
        else if (isItsFolder && exists(folder / name, unreadable))
            relink(study, source, folder / name);
    }
}

Warnings verifySources(Study& study, Progress& progress, const Checksums& known) {
    Warnings warnings;
    Checksums now;
    const auto take = [&](const fs::path& file) {
        return now[file] = known.contains(file) ? known.at(file) : checksumOf(file, progress);
    };
    for (const fs::path& source : study.sources()) {
        progress.begin("Checking " + lastPartOf(source).string());
        const std::string checksum = take(source);
        for (const fs::path& companion : companionsOf(source)) take(companion);
        // A study of format 1 has only the first part of a folder's.
        if (!known.contains(source) && study.checksums.contains(source) &&
            !checksum.starts_with(study.checksums[source]))
            warnings.push_back(
                {"data_changed", lastPartOf(source).string() +
                                     " has changed since the study was saved, so the results may not be the same."});
    }
    study.checksums = std::move(now);
    return warnings;
}

} // namespace drover
