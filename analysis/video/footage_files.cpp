#include "analysis/video/footage_files.h"

#include "analysis/recording/written_files.h"
#include "core/base/text.h"

#include <algorithm>
#include <fstream>

namespace drover {

namespace {

constexpr int deepestFlight = 4; // as in condition/card/DCIM/100MEDIA

bool endsInOneOf(const std::filesystem::path& file, std::string_view endings) {
    return std::ranges::count(split(endings, ' '), lowered(file.extension().string())) > 0;
}

Files endingIn(const std::filesystem::path& folder, std::string_view endings) {
    Files files;
    const WrittenFiles written = WrittenFiles::in(folder);
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable))
        if (!entry.path().filename().string().starts_with('.') && !written.has(entry.path()) &&
            endsInOneOf(entry.path(), endings))
            files.push_back(entry.path());
    std::ranges::sort(files, [](const auto& a, const auto& b) {
        return a.stem() != b.stem() ? naturalLess(a.stem().string(), b.stem().string()) : a < b;
    });
    return files;
}

} // namespace

Files foundBelow(const std::filesystem::path& folder, const std::function<Files(const std::filesystem::path&)>& within,
                 int depth) {
    Files found = within(folder);
    Files folders;
    std::error_code unreadable;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, unreadable))
        if (const std::string name = entry.path().filename().string();
            entry.is_directory(unreadable) && !name.starts_with('.') && name != "__MACOSX" && depth < deepestFlight)
            folders.push_back(entry.path());
    std::ranges::sort(folders, [](const std::filesystem::path& a, const std::filesystem::path& b) {
        return naturalLess(a.filename().string(), b.filename().string());
    });
    for (const std::filesystem::path& inner : folders)
        std::ranges::copy(foundBelow(inner, within, depth + 1), std::back_inserter(found));
    return found;
}

Files imagesIn(const std::filesystem::path& folder) {
    return endingIn(folder, imageEndings);
}

Files videosIn(const std::filesystem::path& folder) {
    return endingIn(folder, videoEndings);
}

bool isBesideAVideo(const std::filesystem::path& file) {
    return endsInOneOf(file, ".srt .lrf .lrv .thm");
}

bool isFootage(const std::filesystem::path& source) {
    std::error_code unreadable;
    if (is_directory(source, unreadable))
        return !imagesIn(source).empty() && endingIn(source, ".csv .tsv .h5 .npz .xlsx .gpx .mat").empty();
    if (endsInOneOf(source, videoEndings)) return true;
    std::string start(12, '\0');
    if (is_regular_file(source, unreadable)) std::ifstream(source, std::ios::binary).read(start.data(), 12);
    return start.substr(4, 4) == "ftyp" || start.substr(8, 4) == "AVI " || start.starts_with("\x1A\x45\xDF\xA3");
}

} // namespace drover
