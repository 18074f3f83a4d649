#include "analysis/import/preview.h"

#include "analysis/import/data_files.h"
#include "analysis/import/tables/source.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <utility>

namespace drover {

TablePreview previewOf(const std::vector<std::filesystem::path>& sources, const ImportSettings& settings) {
    constexpr std::size_t mostShown = 40;
    constexpr std::size_t mostColumnsShown = 200;
    TablePreview preview;
    try {
        const std::filesystem::path file = findDataFiles(sources).at(0).files.at(0);
        const Source source(file, readBytes(file, largestDataFile), settings);
        if (source.arrays() != nullptr)
            for (const auto& [name, shape] : source.arrays()->shapes())
                preview.rows.push_back({name, shapeText(shape)});
        for (TextRows rows(source.text()); preview.rows.size() < mostShown && rows.next();) {
            const auto cells = std::span(rows.cells()).first(std::min(rows.cells().size(), mostColumnsShown));
            // The last row of words before the numbers is the header.
            if (isData(cells) && preview.header.empty() && !preview.rows.empty() &&
                std::ranges::none_of(preview.rows, [](const auto& row) {
                    return isData(std::vector<std::string_view>(row.begin(), row.end()));
                }))
                preview.header = std::exchange(preview.rows, {}).back();
            preview.rows.emplace_back(cells.begin(), cells.end());
        }
    } catch (const Error&) {
        return preview; // reading the file in earnest reports the cause
    }
    return preview;
}

} // namespace drover
