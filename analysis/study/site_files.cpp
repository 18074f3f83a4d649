#include "analysis/study/site_files.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/geo/geo_picture.h"
#include "core/geo/outline_file.h"

#include <algorithm>

namespace drover {

std::vector<Assignment> takeSiteFiles(Files& files) {
    const auto endingIn = [&](std::string_view endings) {
        Files found;
        std::ranges::copy_if(files, std::back_inserter(found), [&](const std::filesystem::path& file) {
            std::error_code absent;
            return file.has_extension() && isAmong(lowered(file.extension().string()), endings) &&
                   !is_directory(file, absent);
        });
        return found;
    };
    std::vector<Assignment> settings;
    Files taken = endingIn(outlineEndings);
    if (taken.size() > 1)
        throw UsageError("A field has one file of fences. Put all of its shapes in one, or open only one.");
    if (!taken.empty()) {
        settings.push_back({"field.outline", taken[0].string()});
        std::ranges::copy(endingIn(".shx .dbf .prj .cpg .qix .qmd"), std::back_inserter(taken));
    }
    if (const Files pictures = endingIn(geoPictureEndings); pictures.size() == 1) {
        settings.push_back({"figure.ground", taken.emplace_back(pictures[0]).string()});
        std::ranges::copy(GeoPicture::sidecarsOf(pictures[0]), std::back_inserter(taken));
    }
    std::erase_if(files, [&](const std::filesystem::path& file) { return std::ranges::count(taken, file) > 0; });
    return settings;
}

} // namespace drover
