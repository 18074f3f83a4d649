#include "analysis/study/recording_entry.h"

#include "analysis/clean/clean_settings.h"
#include "analysis/import/data_files.h"
#include "analysis/import/tables/import_settings.h"
#include "analysis/video/footage_files.h"
#include "analysis/video/video_settings.h"

namespace drover {

std::string RecordingEntry::label() const {
    if (!name.empty()) return name;
    if (files.empty()) return "Built-in sample";
    std::error_code absent;
    return is_directory(files[0], absent) ? lastPartOf(files[0]).string() : labelOf(files[0]);
}

bool RecordingEntry::isFootage() const {
    return !files.empty() && drover::isFootage(files[0]);
}

Files RecordingEntry::footage() const {
    if (isFootage()) return files;
    const std::string tied = text("video.file");
    return tied.empty() ? Files() : Files{tied};
}

Files RecordingEntry::sources() const {
    Files all = files;
    for (const auto& [key, table] : fileSettings)
        if (const std::string file = text(key); !file.empty()) all.emplace_back(file);
    return all;
}

std::string RecordingEntry::text(const std::string& key) const {
    const auto found = settings.find(key);
    return found == settings.end() ? "" : std::get<std::string>(found->second);
}

Catalog readingParameters() {
    return parametersOf<ImportSettings, CleanSettings, VideoSettings>();
}

bool isReadingKey(std::string_view key) {
    key.remove_prefix(key.rfind(':') + 1);
    return key.starts_with("import.") || key.starts_with("clean.") || key.starts_with("video.");
}

bool isOfOneRecording(std::string_view key) {
    return isAmong(key, "clean.edits import.condition video.file video.examples video.marks video.region video.ruler "
                        "video.ground_points");
}

std::filesystem::path lastPartOf(const std::filesystem::path& source) {
    if (source.empty()) return {};
    const std::filesystem::path whole = absolute(source).lexically_normal();
    return whole.has_filename() ? whole.filename() : whole.parent_path().filename();
}

} // namespace drover
