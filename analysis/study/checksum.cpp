#include "analysis/study/checksum.h"

#include "analysis/recording/written_files.h"
#include "analysis/video/telemetry.h"
#include "core/base/error.h"
#include "core/base/safe_file.h"
#include "core/geo/geo_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace drover {

std::vector<std::filesystem::path> filesOf(const std::filesystem::path& source) {
    if (!is_directory(source)) return {source};
    std::vector<std::filesystem::path> files;
    for (std::filesystem::recursive_directory_iterator entry(source); entry != end(entry); ++entry) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file() && entry->path().extension() != ".drover" &&
                 entry->path().filename() != "UNFINISHED")
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    std::map<std::filesystem::path, WrittenFiles> lists;
    std::vector<std::filesystem::path> own;
    for (const std::filesystem::path& file : files) {
        const auto [list, isNew] = lists.try_emplace(file.parent_path());
        if (isNew) list->second = WrittenFiles::in(file.parent_path());
        if (!list->second.besideData || !list->second.has(file)) own.push_back(file);
    }
    return own.empty() ? files : own;
}

std::vector<std::filesystem::path> companionsOf(const std::filesystem::path& source) {
    std::vector<std::filesystem::path> files = GeoPicture::sidecarsOf(source);
    std::error_code absent;
    for (const char* name : {"camera.csv", "attributes.json", "seqinfo.ini", "classes.txt"})
        if (!is_directory(source, absent) && exists(source.parent_path() / name, absent))
            files.push_back(source.parent_path() / name);
    if (const std::filesystem::path telemetry = telemetryFileOf(source); !telemetry.empty() && telemetry != source)
        files.push_back(telemetry);
    return files;
}

std::string checksumOfNames(const std::filesystem::path& folder) {
    Checksum names;
    for (const std::filesystem::path& file : filesOf(folder))
        names.add(file.lexically_relative(folder).generic_string() + '\n');
    return names.text();
}

std::string checksumOf(const std::filesystem::path& source, Progress& progress) {
    std::vector<char> buffer(1U << 20U);
    Checksum sum;
    for (const std::filesystem::path& file : filesOf(source)) {
        std::ifstream stream(file, std::ios::binary);
        if (!stream)
            throw Error(fmt::format("{}: cannot read it: {}.", file.string(), std::generic_category().message(errno)));
        while (stream.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
            progress.check();
            sum.add({buffer.data(), static_cast<std::size_t>(stream.gcount())});
        }
    }
    return is_directory(source) ? sum.text() + ' ' + checksumOfNames(source) : sum.text();
}

} // namespace drover
