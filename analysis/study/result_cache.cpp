#include "analysis/study/result_cache.h"

#include "core/base/error.h"
#include "core/base/safe_file.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <fstream>

namespace drover {
namespace {

std::string cacheHeading(const std::string& key, const ResultCache::Kept& result) {
    Checksum sum;
    sum.add(result.bytes);
    return fmt::format("A result of Drover, which may be deleted. {} {} {}\n", key, result.cutShort ? "part" : "whole",
                       sum.text());
}

} // namespace

std::filesystem::path cacheFolderOf(const std::filesystem::path& studyFile) {
    return absolute(studyFile).parent_path() / ('.' + studyFile.filename().string() + "-cache");
}

bool ResultCache::has(const std::string& slot, const std::string& key) const {
    std::string heading(200, '\0');
    if (std::error_code absent; is_regular_file(fileOf(slot), absent))
        std::ifstream(fileOf(slot), std::ios::binary).read(heading.data(), std::ssize(heading));
    return heading.find(key) != std::string::npos;
}

std::optional<ResultCache::Kept> ResultCache::load(const std::string& slot, const std::string& key) const {
    if (!has(slot, key)) return std::nullopt;
    try {
        const std::string whole = readBytes(fileOf(slot), largestKeptResult);
        const std::string heading = whole.substr(0, whole.find('\n') + 1);
        Kept result{whole.substr(heading.size()), heading.find(" part ") != std::string::npos};
        return heading == cacheHeading(key, result) ? std::optional(std::move(result)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void ResultCache::store(const std::string& slot, const std::string& key, const Kept& result) const {
    if (result.bytes.empty() || result.bytes.size() >= largestKeptResult) return;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored))
        if (entry.path().extension() == ".kept" && !takes(entry.path().stem().string())) remove(entry.path(), ignored);
    try {
        writeFile(fileOf(slot), cacheHeading(key, result) + result.bytes);
    } catch (const Error&) {
        return; // a study may lie where nothing can be written
    }
}

} // namespace drover
