#include "analysis/import/formats/arrays.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/table_reader.h"
#include "analysis/import/tables/wide_table.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

/// From the attributes beside a CSV, whose name has "attributes" for "trajectories". Python writes NaN there, which no
/// JSON reader takes, so the one number is picked out.
std::optional<double> frameRateInAttributes(const Source& source) {
    constexpr std::string_view word = "trajectories";
    std::string name = source.file().stem().string();
    std::string text = name.find(word) == std::string::npos
                           ? ""
                           : source.textBeside(name.replace(name.find(word), word.size(), "attributes") + ".json");
    if (text.empty()) text = source.textBeside("attributes.json");
    const std::size_t colon = text.find(':', text.find("\"frames_per_second\""));
    if (colon == std::string::npos) return std::nullopt;
    return parseNumber(trimmed(std::string_view(text).substr(colon + 1, text.find_first_of(",}\n", colon) - colon - 1)))
        .value_or(missing);
}

bool isTidy(const Source& source) {
    return hasHeadings(source.text(), {"frame", "individual", "x", "y"});
}

bool isIdtrackerai(const Source& source) {
    if (const ArrayFile* file = source.arrays())
        return file->has("trajectories", 3) &&
               (file->has("id_probabilities") || !file->attribute("/", "frames_per_second").empty());
    return frameRateInAttributes(source) && (hasWideHeader(source.text()) || isTidy(source));
}

/// The CSV's own times are rounded to a millisecond, so they are taken from the frame rate, as in the H5.
Recording readIdtrackerai(const Source& source, const ImportSettings& settings, Progress& progress) {
    Recording recording;
    if (const ArrayFile* file = source.arrays()) {
        const NumberArray array = file->numbers("trajectories");
        if (array.shape.size() != 3 || array.shape[2] != 2)
            throw Error(fmt::format("the array trajectories has the shape {}, not (frame, animal, 2).",
                                    shapeText(array.shape)));
        recording = readPositions(array, {0, 1, 2}, {}, "px", settings, progress);
        recording.conventions.fps = parseNumber(file->attribute("/", "frames_per_second"));
        recording.timeSource = "the file's frames_per_second";
    } else {
        const std::optional<double> fps = frameRateInAttributes(source);
        if (!(fps > 0)) throw Error("the file of attributes beside it has no number for frames_per_second.");
        recording = isTidy(source) ? readLongTable(source.text(), {.columns = "t=none"}, settings, progress)
                                   : readWideTable(source.text(), true, settings, progress);
        recording.tracks.units.length = "px";
        recording.conventions.fps = fps;
        recording.timeSource = "attributes.json";
    }
    recording.conventions.yDown = true;
    return recording;
}

} // namespace

FormatEntry idtrackeraiFormat() {
    return {.name = "idtracker.ai",
            .summary = "trajectories.h5, or trajectories.csv beside attributes.json.",
            .recognises = isIdtrackerai,
            .read = readIdtrackerai,
            .extensions = {".csv", ".h5"},
            .folderSigns = {
                {"trajectories/trajectories.h5", "trajectories/trajectories.h5"},
                {"trajectories.npy", "trajectories.h5"},
                {"attributes.json", "trajectories.csv"},
                {"attributes_tidy.json", "trajectories_tidy.csv"},
                {"without_gaps.attributes.json", "without_gaps.trajectories.csv"},
                {"with_gaps.attributes.json", "with_gaps.trajectories.csv"},
                {"trajectories/trajectories_csv/attributes.json", "trajectories/trajectories_csv/trajectories.csv"},
                {"trajectories_csv/attributes.json", "trajectories_csv/trajectories.csv"}}};
}

} // namespace drover
