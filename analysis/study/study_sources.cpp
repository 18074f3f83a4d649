#include "analysis/study/study_sources.h"

#include <algorithm>
#include <numeric>

namespace drover {

namespace fs = std::filesystem;

namespace {

Files partsFromTheEnd(const fs::path& path) {
    const fs::path whole = absolute(path / "").lexically_normal().parent_path().relative_path();
    Files parts(whole.begin(), whole.end());
    std::ranges::reverse(parts);
    return parts;
}

} // namespace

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
    if (study.ground() == source) study.settings["figure.ground"] = now.string();
    if (auto known = study.checksums.extract(source)) study.checksums[now] = known.mapped();
}

void relinkIn(Study& study, const fs::path& folder) {
    const Files all = study.sources();
    for (const fs::path& source : missingSources(study)) {
        Files parts = partsFromTheEnd(source);
        for (; !parts.empty(); parts.pop_back()) {
            const fs::path found = std::accumulate(parts.rbegin(), parts.rend(), folder, std::divides());
            // Every camera's card has a DJI_0001, so a file goes only to the source whose path ends most like its own.
            const auto likeness = [own = partsFromTheEnd(found)](const fs::path& one) {
                const Files other = partsFromTheEnd(one);
                return std::ranges::mismatch(own, other).in1 - own.begin();
            };
            const auto isRival = [&](const fs::path& one) {
                return one != source && likeness(one) >= likeness(source);
            };
            if (std::error_code unreadable; !exists(found, unreadable) || std::ranges::any_of(all, isRival)) continue;
            relink(study, source, found);
            break;
        }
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
        if (!known.contains(source) && study.checksums.contains(source) && checksum != study.checksums[source])
            warnings.push_back(
                {"data_changed", lastPartOf(source).string() +
                                     " has changed since the study was saved, so the results may not be the same."});
    }
    study.checksums = std::move(now);
    return warnings;
}

} // namespace drover
