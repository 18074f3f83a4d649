#include "analysis/import/data_files.h"

#include "analysis/import/formats/format_registry.h"
#include "analysis/recording/written_files.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace drover {

namespace {

namespace fs = std::filesystem;

constexpr int deepestFolder = 3;

std::optional<fs::path> knownMember(const fs::path& folder, const WrittenFiles& written) {
    std::error_code absent;
    for (const FormatEntry& format : formats())
        for (const auto& [sign, tracks] : format.folderSigns)
            if (exists(folder / sign, absent) && exists(folder / tracks, absent) &&
                !(written.besideData && written.has(sign)))
                return folder / tracks;
    return std::nullopt;
}

/// Many tools leave a JSON file beside their tracks, so those are data only in a folder that has no other.
FileGroup jsonFilesIn(const fs::path& folder) {
    FileGroup group{weakly_canonical(absolute(folder)).filename().string(), {}, true};
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable))
        if (const std::string name = entry.path().filename().string();
            name.ends_with(".json") && !name.starts_with('.') && name != "summary.json")
            group.files.push_back(entry.path());
    std::ranges::sort(group.files);
    return group;
}

void addFolder(const fs::path& folder, int depth, std::vector<FileGroup>& groups) {
    FileGroup group{weakly_canonical(absolute(folder)).filename().string(), {}, true};
    std::vector<fs::path> folders;
    const WrittenFiles written = WrittenFiles::in(folder);
    std::error_code problem;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, problem)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX" || written.has(name)) continue;
        if (entry.is_directory(problem))
            folders.push_back(entry.path());
        else if (dataExtensions().contains(lowered(entry.path().extension().string())))
            group.files.push_back(entry.path());
        problem.clear();
    }
    if (problem) throw Error(fmt::format("{}: cannot read the folder: {}.", folder.string(), problem.message()));
    if (const auto member = knownMember(folder, written)) group.files = {*member};
    const auto before = [](const fs::path& a, const fs::path& b) {
        return labelOf(a) != labelOf(b) ? naturalLess(labelOf(a), labelOf(b)) : a < b;
    };
    std::ranges::sort(group.files, before);
    std::ranges::sort(folders, before);
    const bool onlyNotes = std::ranges::all_of(group.files, [&](const fs::path& file) {
        return lowered(file.stem().string()).starts_with("readme") || (!folders.empty() && file.extension() == ".log");
    });
    if (!onlyNotes)
        groups.push_back(std::move(group));
    else if (depth < deepestFolder)
        for (const fs::path& inner : folders) addFolder(inner, depth + 1, groups);
}

} // namespace

std::string labelOf(const fs::path& file) {
    return (file.extension() == ".gz" ? file.stem().stem() : file.stem()).string();
}

std::vector<FileGroup> findDataFiles(const std::vector<fs::path>& sources) {
    std::vector<FileGroup> groups(1);
    for (const fs::path& source : sources) {
        std::error_code unreadable;
        const std::size_t before = groups.size();
        if (!is_directory(source, unreadable)) {
            groups[0].files.push_back(source);
            continue;
        }
        addFolder(source, 1, groups);
        if (groups.size() == before && exists(source / "tracks.csv", unreadable)) // results that lie inside other data
            groups.push_back({weakly_canonical(absolute(source)).filename().string(), {source / "tracks.csv"}, true});
        if (FileGroup json = groups.size() == before ? jsonFilesIn(source) : FileGroup(); !json.files.empty())
            groups.push_back(std::move(json));
        if (groups.size() == before) throw Error(source.string() + ": the folder holds no file of tracks.");
    }
    if (groups[0].files.empty())
        groups.erase(groups.begin());
    else
        groups[0].name = labelOf(groups[0].files[0]);
    return groups;
}

} // namespace drover
