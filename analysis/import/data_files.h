#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace drover {

/// Files that are read together: the animals of one herd, or else each a trial.
struct FileGroup {
    std::string name; ///< of their folder
    std::vector<std::filesystem::path> files;
    bool fromFolder = false;
};

/// The files that were named are one group, and each folder with data is one. Throws Error for a folder with none.
std::vector<FileGroup> findDataFiles(const std::vector<std::filesystem::path>& sources);
/// A file's name without its endings: "03" for 03.csv.gz.
std::string labelOf(const std::filesystem::path& file);

} // namespace drover
