#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace drover {

/// Which files of one folder Drover wrote. The folder keeps this in a hidden file.
struct WrittenFiles {
    struct Entry {
        std::string command; ///< empty for a file that was moved aside, which is never touched again
        std::string checksum;
        bool operator==(const Entry&) const = default;
    };

    std::map<std::string, Entry> files; ///< by name
    bool besideData = false;            ///< the folder is the user's own, and not one of results alone

    /// Empty if the folder has no such list, or a damaged one.
    static WrittenFiles in(const std::filesystem::path& folder);
    void saveIn(const std::filesystem::path& folder) const;
    /// If it holds nothing but the list.
    static void removeEmptyFolder(const std::filesystem::path& folder);
    bool has(const std::filesystem::path& file) const { return files.contains(file.filename().string()); }
};

} // namespace drover
