#include "analysis/import/formats/idtrackerai.h"

#include "analysis/import/formats/arrays.h"
#include "analysis/import/tables/wide_table.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

namespace {

bool isIdtrackerai(const Source& source) {
    if (const ArrayFile* file = source.arrays())
        return file->has("trajectories", 3) &&
               (file->has("id_probabilities") || !file->attribute("/", "frames_per_second").empty());
    return source.textBeside("attributes.json").find("frames_per_second") != std::string::npos &&
           hasWideHeader(source.text());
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
        const auto attributes = nlohmann::json::parse(source.textBeside("attributes.json"), nullptr, false);
        if (!attributes.contains("frames_per_second") || !attributes["frames_per_second"].is_number())
            throw Error("attributes.json beside it is damaged, or has no number for frames_per_second.");
        recording = readWideTable(source.text(), true, settings, progress);
        recording.tracks.units.length = "px";
        recording.conventions.fps = attributes["frames_per_second"].get<double>();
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
            .folderSigns = {{"attributes.json", "trajectories.csv"}}};
}

} // namespace drover
