#include "analysis/import/formats/ultralytics.h"

#include "analysis/import/tables/table_reader.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

namespace drover {

namespace {

constexpr std::uintmax_t largestLabelFile = 64U << 20U;

struct LabelName {
    std::string clip;
    double frame = missing;
};

LabelName labelNameOf(const std::filesystem::path& file) {
    const std::string stem = file.stem().string();
    const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
    return {stem.substr(0, stem.substr(0, digits).find_last_not_of("_-") + 1),
            parseNumber(stem.substr(digits)).value_or(missing)};
}

/// Rows of a class and at least four fractions. A corner may lie a little outside the picture.
bool holdsLabels(std::string_view text) {
    TextRows rows(text);
    int seen = 0;
    for (; seen < 20 && rows.next(); ++seen) {
        if (rows.separator() != ' ' || rows.cells().size() < 5) return false;
        if (rows.cell(0).find_first_not_of("0123456789") != std::string_view::npos) return false;
        const Range fractions = rows.cells().size() > 7 ? Range{-0.2, 1.2} : Range{0, 1};
        for (std::size_t column = 1; column < 5; ++column)
            if (!fractions.contains(parseNumber(rows.cell(column)).value_or(missing))) return false;
    }
    return seen > 0;
}

/// What follows the class in a row: a box; its four corners; or a box and key points. Then perhaps a confidence and an
/// id.
struct LabelLayout {
    bool corners = false;
    std::size_t keyPoints = 0;
    std::size_t perPoint = 3; ///< x, y and perhaps how well it is seen

    std::size_t end() const { return corners ? 9 : 5 + keyPoints * perPoint; }
};

/// Oriented corners make a parallelogram, and key points lie in or near their box.
bool fits(const LabelLayout& layout, std::span<const double> row) {
    if (row.size() < layout.end() || row.size() > layout.end() + 2) return false;
    const auto pointAt = [&](std::size_t column) { return Vec2{row[column], row[column + 1]}; };
    if (layout.corners)
        return length(pointAt(1) + pointAt(5) - pointAt(3) - pointAt(7)) < 0.2 * length(pointAt(1) - pointAt(5));
    for (std::size_t column = 5; column < layout.end(); column += layout.perPoint)
        if (pointAt(column) != Vec2{} && !(length(pointAt(column) - pointAt(1)) <= length(pointAt(3)))) return false;
    return true;
}

std::optional<LabelLayout> layoutOfLabel(std::span<const double> row) {
    for (const LabelLayout& layout : {LabelLayout(),
                                      {.corners = true},
                                      {false, (row.size() - 5) / 3, 3},
                                      {false, (row.size() - 5) / 2, 2},
                                      {false, (row.size() - 6) / 2, 2}})
        if (fits(layout, row)) return layout;
    return std::nullopt;
}

/// Key points have no names, so they are numbered from 1. Two are taken as a head and a tail.
BodyShape bodyOfKeyPoints(std::span<const Vec2> points, const ImportSettings& settings) {
    const std::vector<std::string> chosen = namesIn(settings.spine);
    if (chosen.empty())
        return points.size() == 2 ? BodyShape::along(points[0] - points[1], missing, true) : BodyShape();
    const auto pointNamed = [&](std::size_t end) {
        const double number = chosen.size() == 2 ? parseNumber(chosen[end]).value_or(0) : 0;
        if (number < 1 || number > static_cast<double>(points.size()))
            throw NeedsSettings(
                fmt::format("import.spine must be the numbers of two key points, from 1 to {}.", points.size()));
        return points[static_cast<std::size_t>(number) - 1];
    };
    return BodyShape::along(pointNamed(0) - pointNamed(1), missing, true);
}

Observation observationOfLabel(std::span<const double> row, const LabelLayout& layout, const ImportSettings& settings) {
    const auto pixelAt = [&](std::size_t column) {
        return Vec2{row[column] * (*settings.imageSize)[0], row[column + 1] * (*settings.imageSize)[1]};
    };
    if (layout.corners) {
        Vec2 spine = pixelAt(3) - pixelAt(1);
        Vec2 across = pixelAt(5) - pixelAt(3);
        if (length(across) > length(spine)) std::swap(spine, across);
        return {.position = (pixelAt(1) + pixelAt(3) + pixelAt(5) + pixelAt(7)) / 4,
                .body = BodyShape::along(spine, length(across), false)};
    }
    std::vector<Vec2> points;
    for (std::size_t column = 5; column < layout.end(); column += layout.perPoint) {
        const bool hidden = pixelAt(column) == Vec2{} ||
                            (layout.perPoint == 3 && row[column + 2] < settings.minConfidence.value_or(0.5));
        points.push_back(hidden ? Vec2{missing, missing} : pixelAt(column));
    }
    return {.position = pixelAt(1), .body = points.empty() ? BodyShape() : bodyOfKeyPoints(points, settings)};
}

void addLabels(std::string_view text, const LabelName& name, const ImportSettings& settings, Collector& collector,
               Progress& progress) {
    constexpr std::size_t mostCells = 1000;
    if (!settings.imageSize)
        throw NeedsSettings("Ultralytics labels are fractions of an image whose size they do not give. Set "
                            "import.image_size to its width and height, such as --set import.image_size=1920,1080.");
    if (std::isnan(name.frame))
        throw Error("the name of a file of labels must end in its frame number, as in clip_12.txt.");
    TableReader table(TextRows(text), std::vector<Heading>(mostCells), {}, DecimalMark::point);
    while (table.next(collector, progress)) {
        std::vector<double> row{0};
        while (row.size() < table.rows().cells().size()) row.push_back(table.number(row.size()));
        const std::optional<LabelLayout> layout = row.size() < 5 ? std::nullopt : layoutOfLabel(row);
        if (!layout)
            throw Error(
                fmt::format("line {}: found {} cells, which are not a box, an oriented box or a box with key points.",
                            table.line(), row.size()));
        // A lone further column is an id if it is whole; a confidence is always under 1.
        const std::size_t further = row.size() - layout->end();
        const bool hasId = further == 2 || (further == 1 && row.back() >= 1);
        Sighting sighting{.at = observationOfLabel(row, *layout, settings),
                          .id = hasId ? table.name(row.size() - 1) : "",
                          .kind = table.name(0),
                          .trial = name.clip,
                          .confidence = further > (hasId ? 1U : 0U) ? row[layout->end()] : missing};
        sighting.at.frame = name.frame;
        collector.add(sighting);
    }
}

Recording finishLabels(Collector&& collector, const ImportSettings& settings) {
    collector.recording().conventions.yDown = collector.recording().conventions.leavesIdsOut = true;
    collector.recording().format = "Ultralytics";
    Recording recording = std::move(collector).finish("px");
    if (settings.repeats == Repeats::explain && losesMuchToRepeats(recording))
        throw NeedsSettings(
            fmt::format("the same ids come again and again within a file, so it seems to hold many frames. Ultralytics "
                        "does that when every frame has one name. Save a file for each frame. {}",
                        keepFirstAdvice));
    return recording;
}

} // namespace

FormatEntry ultralyticsFormat() {
    return {
        .name = "Ultralytics",
        .summary =
            "A folder with a NAME_FRAME.txt of boxes, oriented boxes or poses for each frame. Needs import.image_size.",
        .recognises =
            [](const Source& source) {
                return !std::isnan(labelNameOf(source.file()).frame) && holdsLabels(source.text());
            },
        .read =
            [](const Source& source, const ImportSettings& settings, Progress& progress) {
                Collector collector(settings, true);
                addLabels(source.text(), labelNameOf(source.file()), settings, collector, progress);
                return finishLabels(std::move(collector), settings);
            },
        .extensions = {".txt"},
        .yieldsToNamedColumns = true,
        .countsFramesFromOne = true};
}

bool areUltralyticsLabels(std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) {
        std::error_code unreadable;
        if (file.filename() == "classes.txt") continue;
        if (lowered(file.extension().string()) != ".txt" || std::isnan(labelNameOf(file).frame) ||
            file_size(file, unreadable) > largestLabelFile)
            return false;
        if (const std::string text = readText(file, largestLabelFile); !trimmed(split(text, '\n')[0]).empty())
            return naming(file, [&] { return holdsLabels(text); });
    }
    return false;
}

Recording readUltralytics(std::span<const std::filesystem::path> files, const ImportSettings& settings,
                          Progress& progress) {
    progress.begin("Reading labels");
    Collector collector(settings, true);
    for (std::size_t i = 0; i < files.size(); ++i) {
        progress.advance(i, files.size());
        if (files[i].filename() == "classes.txt") continue;
        const std::string text = readText(files[i], largestLabelFile);
        naming(files[i], [&] { addLabels(text, labelNameOf(files[i]), settings, collector, progress); });
    }
    return naming(files[0].parent_path(), [&] { return finishLabels(std::move(collector), settings); });
}

} // namespace drover
