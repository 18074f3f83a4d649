#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

bool isEthoVision(const Source& source) {
    return lowered(source.text().substr(0, 60)).find("header lines") != std::string::npos &&
           hasHeadings(source.text(), {"trialtime"});
}

/// Above the table, a row for each fact about the track.
std::string factNamed(std::string_view text, std::string_view name) {
    for (TextRows rows(text); rows.next() && !isData(rows.cells());)
        if (parseHeading(rows.cell(0)).name == name) return std::string(rows.cell(1));
    return {};
}

Recording readEthoVision(const Source& source, const ImportSettings& settings, Progress& progress) {
    Recording recording =
        readLongTable(source.text(), {.columns = "id=none,trial=none,heading=none"}, settings, progress);
    Tracks& tracks = recording.tracks;
    std::vector<std::string> place;
    for (const char* name : {"trialname", "arenaname"}) {
        std::vector<std::string> words; // EthoVision pads its numbers with spaces
        const std::string fact = factNamed(source.text(), name);
        for (const std::string_view word : split(fact, ' '))
            if (!word.empty()) words.emplace_back(word);
        if (!words.empty()) place.push_back(joined(words, " "));
    }
    if (!place.empty() && tracks.trials.size() == 1) tracks.trials[0] = joined(place, "/");
    if (const std::string subject = factNamed(source.text(), "subjectname");
        !subject.empty() && tracks.animals.size() == 1)
        recording.conventions.ownName = subject;
    return recording;
}

} // namespace

FormatEntry ethoVisionFormat() {
    return {.name = "EthoVision",
            .summary = "Raw data as text or xlsx; a file or a sheet for each subject. Each arena is a trial.",
            .recognises = isEthoVision,
            .read = readEthoVision,
            .extensions = {".txt", ".csv", ".xlsx"}};
}

} // namespace drover
