#include "analysis/study/further_columns.h"

#include "analysis/import/tables/columns.h"
#include "core/base/table.h"
#include "core/base/text.h"

#include <algorithm>

namespace drover {

FurtherColumns furtherColumnsOf(const Recording& recording) {
    FurtherColumns further;
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < recording.extras.names.size(); ++c) {
        const std::string& name = recording.extras.names[c];
        const auto& fates = recording.conventions.report.columns;
        const auto fate = std::ranges::find(fates, name, &ColumnFate::name);
        if (fate != fates.end() && !fate->use.empty() && !isAmong(fate->use, "class confidence state")) continue;
        further.header += ',' + csvText(isUsualName(parseHeading(name).name) ? "file_" + name : name);
        columns.push_back(c);
    }
    if (columns.empty()) return further;
    further.cellsOf = [&recording, columns](std::size_t row) {
        const std::uint32_t extra = recording.tracks.extra.empty() ? 0 : recording.tracks.extra[row];
        std::string text;
        for (const std::size_t c : columns) {
            const std::string cell =
                extra > 0 && c < recording.extras.rows[extra - 1].size() ? recording.extras.rows[extra - 1][c] : "";
            text += ',' + (parseNumber(cell) ? cell : csvText(cell));
        }
        return text;
    };
    return further;
}

} // namespace drover
