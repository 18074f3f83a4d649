#include "analysis/recording/written_files.h"

#include "core/base/safe_file.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace drover {

namespace {

constexpr const char* listOfWrittenFiles = ".drover-written.json";

} // namespace

WrittenFiles WrittenFiles::in(const std::filesystem::path& folder) {
    std::ifstream stream(folder / listOfWrittenFiles);
    if (!stream) return {};
    try {
        const nlohmann::json list = nlohmann::json::parse(stream);
        WrittenFiles written{.besideData = list.at("beside_data")};
        for (const auto& [name, entry] : list.at("files").items())
            if (std::filesystem::path(name).filename() == name)
                written.files[name] = {entry.at("command"), entry.at("checksum")};
        return written;
    } catch (const nlohmann::json::exception&) {
        return {};
    }
}

void WrittenFiles::removeEmptyFolder(const std::filesystem::path& folder) {
    std::error_code ignored;
    if (std::distance(std::filesystem::directory_iterator(folder, ignored), {}) == 1 &&
        remove(folder / listOfWrittenFiles, ignored))
        remove(folder, ignored);
}

void WrittenFiles::saveIn(const std::filesystem::path& folder) const {
    nlohmann::json list{{"beside_data", besideData}, {"files", nlohmann::json::object()}};
    for (const auto& [name, entry] : files)
        list["files"][name] = {{"command", entry.command}, {"checksum", entry.checksum}};
    writeFile(folder / listOfWrittenFiles, list.dump(1) + '\n');
}

} // namespace drover
