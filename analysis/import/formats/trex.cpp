#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/long_table.h"

#include <fmt/format.h>

namespace drover {

namespace {

bool isTrex(const Source& source) {
    return source.arrays() != nullptr ? source.arrays()->has("X#wcentroid")
                                      : hasHeadings(source.text(), {"xwcentroid", "ywcentroid", "frame"});
}

Recording readTrexText(const Source& source, const ImportSettings& settings, Progress& progress) {
    TextRows rows(source.text());
    std::optional<std::vector<Heading>> headings = seekHeadings(rows, {"xwcentroid", "ywcentroid", "frame"});
    if (!headings) throw Error("there is no header with X#wcentroid, Y#wcentroid and frame.");
    // Plain X, Y, VX and VY are of the head, and the frame may be given twice.
    const std::size_t frame = indexOf(*headings, "frame");
    for (std::size_t column = 0; column < headings->size(); ++column) {
        std::string& name = (*headings)[column].name;
        if (column != frame && name != "time" && name != "missing" && name != "xwcentroid" && name != "ywcentroid")
            name.clear();
    }
    return readLongTable(rows, *headings,
                         {.columns = "x=X#wcentroid,y=Y#wcentroid",
                          .unit = "cm",
                          .filters = {{"missing", Dialect::Filter::yes, "no position"}}},
                         settings, progress);
}

Recording readTrexArrays(const ArrayFile& file, const ImportSettings& settings) {
    const std::vector<double> frames = file.numbers("frame").values;
    const auto column = [&](const char* name, bool needed) {
        std::vector<double> values =
            needed || file.has(name) ? file.numbers(name).values : std::vector(frames.size(), missing);
        if (values.size() != frames.size()) throw Error(fmt::format("the arrays frame and {} differ in length.", name));
        return values;
    };
    const std::vector<double> x = column("X#wcentroid", true);
    const std::vector<double> y = column("Y#wcentroid", true);
    const std::vector<double> lost = column("missing", false);
    const std::vector<double> times = column("time", false);
    const std::optional<double> fps = file.scalar("frame_rate");
    Collector collector(settings, true, !fps && !settings.fps && file.has("time"));
    for (std::size_t i = 0; i < frames.size(); ++i)
        collector.add(
            {.at = {.frame = frames[i], .time = times[i], .position = {lost[i] == 1 ? missing : x[i], y[i]}}});
    collector.recording().conventions.fps = fps;
    collector.recording().timeSource = fps ? "the file's frame_rate" : "the file's times";
    return std::move(collector).finish(file.scalar("cm_per_pixel") == 1 ? "px" : "cm");
}

Recording readTrex(const Source& source, const ImportSettings& settings, Progress& progress) {
    Recording recording = source.arrays() != nullptr ? readTrexArrays(*source.arrays(), settings)
                                                     : readTrexText(source, settings, progress);
    recording.conventions.yDown = true;
    if (!settings.scale || !settings.fps)
        recording.warnings.push_back({"tracker_units_doubted",
                                      "TRex's centimetres can rest on an assumed arena width, and its frame rate on "
                                      "the video's label. Check the "
                                      "herd's size and speed, and give --scale or --fps if they are wrong.",
                                      "import.scale"});
    return recording;
}

} // namespace

FormatEntry trexFormat() {
    return {.name = "TRex",
            .summary = "One CSV or NPZ an animal; the position is the weighted centroid.",
            .recognises = isTrex,
            .read = readTrex,
            .extensions = {".csv", ".npz"}};
}

} // namespace drover
