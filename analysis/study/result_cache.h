#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace drover {

/// The results of one saved study, in a hidden folder beside its file. A result is found by the key of its inputs, and
/// only by the version of Drover that made it. Nothing here throws: what is missing or damaged is only worked out
/// again.
class ResultCache {
public:
    /// It holds only the results with these `keys`, so that trying something out never displaces a saved result.
    ResultCache(const std::filesystem::path& studyFile, std::set<std::string> keys);

    /// Quick, and so perhaps true of a damaged result.
    bool has(const std::string& key) const;
    std::optional<std::string> load(const std::string& key) const;
    /// It belongs to the study, and is not there whole.
    bool wants(const std::string& key) const { return keys_.contains(key) && !load(key); }
    /// Also removes the results that no longer belong to the study.
    void store(const std::string& key, const std::string& bytes) const;

private:
    std::filesystem::path fileOf(const std::string& key) const;

    std::filesystem::path folder_;
    std::set<std::string> keys_;
};

} // namespace drover
