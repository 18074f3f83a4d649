#include "analysis/study/result_cache.h"

#include "analysis/recording/version.h"
#include "core/base/error.h"
#include "core/base/safe_file.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

constexpr std::size_t largestCachedResult = 256U << 20U;

std::string cacheHeading(const std::string& key, std::string_view bytes) {
    Checksum sum;
    sum.add(bytes);
    return fmt::format("A result of Drover {} {}, which may be deleted. {} {}\n", programVersion(), sourceFingerprint(),
                       key, sum.text());
}

} // namespace

ResultCache::ResultCache(const std::filesystem::path& studyFile, std::set<std::string> keys)
    : folder_(absolute(studyFile).parent_path() / ('.' + studyFile.filename().string() + "-cache")),
      keys_(std::move(keys)) {}

std::filesystem::path ResultCache::fileOf(const std::string& key) const {
    return folder_ / fmt::format("{}-{}.result", key, sourceFingerprint());
}

bool ResultCache::has(const std::string& key) const {
    std::error_code absent;
    return is_regular_file(fileOf(key), absent);
}

std::optional<std::string> ResultCache::load(const std::string& key) const {
    if (!has(key)) return std::nullopt;
    try {
        const std::string whole = readBytes(fileOf(key), 2 * largestCachedResult);
        std::string bytes = whole.substr(whole.find('\n') + 1);
        return whole.starts_with(cacheHeading(key, bytes)) ? std::optional(std::move(bytes)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void ResultCache::store(const std::string& key, const std::string& bytes) const {
    if (bytes.empty() || bytes.size() > largestCachedResult) return;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored))
        if (entry.path().extension() == ".result" &&
            std::ranges::none_of(keys_, [&](const std::string& own) { return fileOf(own) == entry.path(); }))
            remove(entry.path(), ignored);
    try {
        writeFile(fileOf(key), cacheHeading(key, bytes) + bytes);
    } catch (const Error&) {
        return; // a study may lie where nothing can be written
    }
}

} // namespace drover
