#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/text.h"

#include <algorithm>

namespace drover {

namespace {

/// The comments at the top, in lower case.
std::string commentsOf(std::string_view text) {
    std::string comments;
    for (const std::string_view line : split(text.substr(0, 1U << 16U), '\n')) {
        if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) break;
        comments.append(line).append("\n");
    }
    return lowered(comments);
}

bool isPeTrack(const Source& source) {
    const std::string comments = commentsOf(source.text());
    if (comments.find("framerate") == std::string::npos && comments.find("petrack") == std::string::npos) return false;
    TextRows rows(source.text());
    const bool otherOrder = hasHeadings(source.text(), {"frame", "x", "y"}) &&
                            indexOf(*seekHeadings(rows, {"frame", "x", "y"}), "frame") != 1;
    rows = TextRows(source.text());
    return !otherOrder && rows.next() && isData(rows.cells()) && rows.cells().size() >= 4;
}

Recording readPeTrack(const Source& source, const ImportSettings& settings, Progress& progress) {
    const std::string comments = commentsOf(source.text());

    Dialect dialect{.columns = "id=1,frame=2,x=3,y=4"};
    std::string words = comments;
    std::ranges::replace_if(
        words, [](char c) { return std::string_view("\n\t[](),.").find(c) != std::string_view::npos; }, ' ');
    for (const std::string_view lead : {" in ", "x/"})
        for (std::size_t at = words.find(lead); at != std::string::npos; at = words.find(lead, at + 1))
            if (const std::string unit =
                    words.substr(at + lead.size(), words.find(' ', at + lead.size()) - at - lead.size());
                metresIn(unit))
                dialect.unit = unit;

    const TextRows rows(source.text());
    TextRows first = rows;
    first.next();
    Recording recording = readLongTable(rows, std::vector<Heading>(std::max<std::size_t>(4, first.cells().size())),
                                        dialect, settings, progress);
    if (const std::size_t at = comments.find("framerate"); at != std::string::npos) {
        std::string_view rest = split(std::string_view(comments).substr(at), '\n')[0];
        rest.remove_prefix(std::min(rest.find_first_of("0123456789"), rest.size()));
        recording.conventions.fps = parseNumber(rest.substr(0, rest.find_first_not_of("0123456789.")));
        recording.timeSource = "the file's framerate comment";
    }
    return recording;
}

} // namespace

FormatEntry peTrackFormat() {
    return {.name = "PeTrack",
            .summary = "id, frame, x, y, under comments that give the frame rate and the unit.",
            .recognises = isPeTrack,
            .read = readPeTrack,
            .extensions = {".txt"}};
}

} // namespace drover
