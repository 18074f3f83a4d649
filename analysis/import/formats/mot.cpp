#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/text.h"

namespace drover {

namespace {

/// Nine numbers in ground truth and ten in detections or results, each starting frame, id, left, top, width, height.
bool isMot(const Source& source) {
    TextRows rows(source.text());
    int seen = 0;
    for (; seen < 20 && rows.next(); ++seen) {
        std::vector<double> cells;
        for (const std::string_view cell : rows.cells()) cells.push_back(parseNumber(cell).value_or(missing));
        const auto whole = [&](std::size_t column) { return cells[column] == std::floor(cells[column]); };
        if (cells.size() < 7 || cells.size() > 10 || !whole(0) || !whole(1) || cells[0] < 0 ||
            !(cells[4] > 0 && cells[5] > 0))
            return false;
        const bool classed = cells.size() == 9 && Range{0, 1}.contains(cells[6]) && whole(7) &&
                             (whole(8) || Range{0, 1}.contains(cells[8]));
        const bool byName = source.file().filename() == "gt.txt" || source.file().filename() == "det.txt";
        if (!classed && !byName && !(cells.size() >= 9 && cells.back() == -1) && !(cells.size() == 7 && cells[1] == -1))
            return false;
    }
    return seen > 0;
}

std::optional<double> frameRateBeside(const Source& source) {
    for (const char* name : {"seqinfo.ini", "../seqinfo.ini"}) {
        const std::string text = lowered(source.textBeside(name));
        for (const std::string_view line : split(text, '\n'))
            if (const auto parts = split(line, '='); parts.size() == 2 && trimmed(parts[0]) == "framerate")
                return parseNumber(trimmed(parts[1]));
    }
    return std::nullopt;
}

/// Ground truth has a flag of 0 or 1 where a tracker has its confidence.
bool isGroundTruth(const Source& source) {
    for (TextRows rows(source.text()); source.file().filename() != "gt.txt" && rows.next();)
        if (const double flag = parseNumber(rows.cell(6)).value_or(1);
            rows.cells().size() != 9 || (flag != 0 && flag != 1))
            return false;
    return true;
}

Recording readMot(const Source& source, const ImportSettings& settings, Progress& progress) {
    TableReader table(TextRows(source.text()), std::vector<Heading>(10), {2, 3, 4, 5}, settings.decimal);
    Collector collector(settings, true);
    const bool truth = isGroundTruth(source);
    while (table.next(collector, progress)) {
        const SeenRow row{
            .at = {.frame = table.wholeNumber(0),
                   .position = {table.number(2) + table.number(4) / 2, table.number(3) + table.number(5) / 2}},
            .id = table.number(1) < 0 ? "" : table.name(1),
            .kind = table.rows().cells().size() == 9 && table.number(7) >= 0 ? table.name(7) : "",
            .confidence = truth ? missing : table.number(6),
            .line = table.line()};
        // A detector's confidence of 0 is only a low one.
        const bool ignored =
            table.number(6) == 0 && (truth || lowered(source.file().stem().string()).find("gt") != std::string::npos);
        ignored ? collector.leaveOut("a mark to ignore them", row) : collector.add(row);
    }
    Recording recording = std::move(collector).finish("px");
    recording.conventions.yDown = recording.conventions.leavesIdsOut = true;
    recording.understood.emplace_back(truth ? "it is ground truth" : "it is a tracker's output, with its confidences");
    recording.conventions.fps = frameRateBeside(source);
    recording.timeSource = "seqinfo.ini";
    recording.understood.emplace_back("a position is the centre of a box");
    return recording;
}

} // namespace

FormatEntry motFormat() {
    return {.name = "MOTChallenge",
            .summary = "Boxes with no header; the frame rate is from seqinfo.ini.",
            .recognises = isMot,
            .read = readMot,
            .extensions = {".txt"},
            .folderSigns = {{"seqinfo.ini", "gt/gt.txt"}, {"seqinfo.ini", "det/det.txt"}},
            .yieldsToNamedColumns = true,
            .countsFramesFromOne = true};
}

} // namespace drover
