#include "analysis/import/formats/format_registry.h"
#include "analysis/import/formats/pandas_frame.h"
#include "analysis/import/tables/pose.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace drover {

namespace {

/// Which columns hold each animal's body parts.
class PoseColumns {
public:
    /// Each column is named by its scorer, perhaps its individual, its body part and its coordinate.
    PoseColumns(const std::vector<std::vector<std::string>>& columns, const ImportSettings& settings)
        : collector_(settings, true) {
        bool hasLandmarks = false;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::vector<std::string>& names = columns[column];
            constexpr std::array coordinates{"x", "y", "likelihood"};
            const auto* coordinate = std::ranges::find(coordinates, names.size() < 3 ? "" : lowered(names.back()));
            if (coordinate == coordinates.end()) continue;
            hasLandmarks = hasLandmarks || (names.size() > 3 && names[1] == "single");
            if (names.size() > 3 && names[1] == "single") continue;
            const std::size_t part = placeIn(parts_, names[names.size() - 2]);
            auto& found = animals_[names.size() > 3 ? names[1] : "1"]
                              .try_emplace(part, std::array{absentColumn, absentColumn, absentColumn})
                              .first->second;
            found[static_cast<std::size_t>(coordinate - coordinates.begin())] = column;
        }
        if (animals_.empty()) throw Error("it has no columns x and y of a body part.");
        poses_.emplace(parts_, settings, usualLikelihood);
        collector_.recording().conventions.yDown = true;
        if (hasLandmarks)
            collector_.recording().understood.emplace_back(
                "the individual \"single\" holds landmarks, and is not an animal");
    }

    /// `numberAt(column)` is NaN for a column that is absent.
    void addRow(double frame, std::size_t line, const std::function<double(std::size_t)>& numberAt) {
        for (const auto& [id, parts] : animals_) {
            poses_->begin({.at = {.frame = frame}, .id = id, .line = line});
            for (const auto& [part, at] : parts) poses_->add(part, {numberAt(at[0]), numberAt(at[1])}, numberAt(at[2]));
        }
    }
    Collector& collector() { return collector_; }

    Recording finish() && {
        std::move(*poses_).deliver(collector_);
        return std::move(collector_).finish("px");
    }

private:
    Collector collector_;
    std::vector<std::string> parts_;
    std::map<std::string, std::map<std::size_t, std::array<std::size_t, 3>>> animals_;
    std::optional<Poses> poses_;
};

/// Leaves `rows` on the row that starts with "scorer".
bool seekScorer(TextRows& rows) {
    for (int row = 0; row < 10 && rows.next(); ++row)
        if (lowered(rows.cell(0)) == "scorer") return true;
    return false;
}

Recording readDeepLabCutText(const Source& source, const ImportSettings& settings, Progress& progress) {
    TextRows rows(source.text());
    std::vector<std::vector<std::string>> columns;
    for (bool more = seekScorer(rows); more; more = lowered(rows.cell(0)) != "coords" && rows.next()) {
        columns.resize(std::max(columns.size(), rows.cells().size()));
        if (columns[0].size() == 4) throw Error(fmt::format("line {}: the header has no row of coords.", rows.line()));
        for (std::size_t column = 0; column < columns.size(); ++column) columns[column].emplace_back(rows.cell(column));
    }
    PoseColumns poses(columns, settings);
    std::vector<Heading> headings(columns.size());
    for (std::size_t column = 0; column < columns.size(); ++column)
        headings[column].text = joined(std::span(columns[column]).subspan(1), " ");
    std::vector<std::size_t> numeric(columns.size());
    std::iota(numeric.begin(), numeric.end(), 0);
    TableReader table(rows, headings, numeric, settings.decimal);
    while (table.next(poses.collector(), progress))
        poses.addRow(table.wholeNumber(0), table.line(), [&](std::size_t column) { return table.number(column); });
    return std::move(poses).finish();
}

Recording readDeepLabCut(const Source& source, const ImportSettings& settings, Progress& progress) {
    if (source.arrays() == nullptr) return readDeepLabCutText(source, settings, progress);
    const PandasFrame frame = PandasFrame::read(*source.arrays(), PandasFrame::groupIn(*source.arrays()).value_or(""));
    PoseColumns poses(frame.columns, settings);
    for (std::size_t row = 0; row < frame.index.size(); ++row) {
        progress.advance(row, frame.index.size());
        poses.addRow(frame.index[row], 0, [&](std::size_t column) {
            return column == absentColumn ? missing : frame.values[row * frame.columns.size() + column];
        });
    }
    return std::move(poses).finish();
}

bool isDeepLabCut(const Source& source) {
    TextRows rows(source.text());
    return source.arrays() != nullptr ? PandasFrame::groupIn(*source.arrays()).has_value() : seekScorer(rows);
}

} // namespace

FormatEntry deepLabCutFormat() {
    return {.name = "DeepLabCut",
            .summary = "CSV or H5, of one or several animals.",
            .recognises = isDeepLabCut,
            .read = readDeepLabCut,
            .extensions = {".csv", ".h5"}};
}

} // namespace drover
