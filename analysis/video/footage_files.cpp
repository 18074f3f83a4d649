#include "analysis/video/footage_files.h"

#include "analysis/recording/written_files.h"
#include "core/base/text.h"

#include <algorithm>
#include <fstream>

namespace drover {

namespace {

bool endsInOneOf(const std::filesystem::path& file, std::string_view endings) {
    return std::ranges::count(split(endings, ' '), lowered(file.extension().string())) > 0;
}

} // namespace

std::vector<std::filesystem::path> imagesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> images;
    const WrittenFiles written = WrittenFiles::in(folder);
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable))
        if (!entry.path().filename().string().starts_with('.') && !written.has(entry.path()) &&
            endsInOneOf(entry.path(), ".jpg .jpeg .png .tif .tiff .bmp .pgm .ppm .webp"))
            images.push_back(entry.path());
    std::ranges::sort(images,
                      [](const auto& a, const auto& b) { return naturalLess(a.stem().string(), b.stem().string()); });
    return images;
}

bool isFootage(const std::filesystem::path& source) {
    std::error_code unreadable;
    if (is_directory(source, unreadable)) {
        const auto isTable = [written = WrittenFiles::in(source)](const auto& entry) {
            return !written.has(entry.path()) && endsInOneOf(entry.path(), ".csv .tsv .h5 .npz .xlsx .gpx .mat");
        };
        return !imagesIn(source).empty() &&
               std::ranges::none_of(std::filesystem::directory_iterator(source, unreadable), isTable);
    }
    if (endsInOneOf(source, ".mp4 .m4v .mov .avi .mkv .webm .mpg .mpeg .mts .m2ts .wmv")) return true;
    std::string start(12, '\0');
    if (is_regular_file(source, unreadable)) std::ifstream(source, std::ios::binary).read(start.data(), 12);
    return start.substr(4, 4) == "ftyp" || start.substr(8, 4) == "AVI " || start.starts_with("\x1A\x45\xDF\xA3");
}

} // namespace drover
