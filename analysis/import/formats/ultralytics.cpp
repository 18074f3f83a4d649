#include "analysis/import/formats/ultralytics.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

namespace drover {

namespace {

constexpr std::uintmax_t largestLabelFile = 64U << 20U;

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

/// What follows the class in a row: a box; its four corners; a box and key points; or an outline. Then perhaps a
/// confidence and an id.
struct LabelLayout {
    bool corners = false;
    std::size_t keyPoints = 0;
    std::size_t perPoint = 3; ///< x, y and perhaps how well it is seen

    bool outline = false;
    bool endsInAnId = false; ///< of an outline, whose length does not say so

    std::size_t endIn(std::span<const double> row) const {
        if (outline && row.size() % 2 == 0) return row.size() - 1;
        if (outline) return row.size() - (endsInAnId && row.back() >= 1 ? 2 : 0);
        return corners ? 9 : 5 + keyPoints * perPoint;
    }
};

bool hasItsWidth(const LabelLayout& layout, std::span<const double> row) {
    return row.size() >= (layout.outline ? 7 : layout.endIn(row)) && row.size() <= layout.endIn(row) + 2;
}

/// Oriented corners make a parallelogram, and key points lie in or near their box.
bool fits(const LabelLayout& layout, std::span<const double> row) {
    if (!hasItsWidth(layout, row)) return false;
    const auto pointAt = [&](std::size_t column) { return Vec2{row[column], row[column + 1]}; };
    if (layout.outline) {
        // Where a box has its size, an outline has its second corner.
        double reach = 0;
        for (std::size_t column = 5; column < layout.endIn(row); column += 2)
            reach = std::max(reach, length(pointAt(column) - pointAt(1)));
        return length(pointAt(3) - pointAt(1)) <= std::min(1.5 * reach, 0.01 + 0.25 * length(pointAt(1)));
    }
    if (layout.corners)
        return length(pointAt(1) + pointAt(5) - pointAt(3) - pointAt(7)) < 0.2 * length(pointAt(1) - pointAt(5));
    for (std::size_t column = 5; column < layout.endIn(row); column += layout.perPoint)
        if (pointAt(column) != Vec2{} && !(length(pointAt(column) - pointAt(1)) <= length(pointAt(3)))) return false;
    return true;
}

struct LabelFile {
    std::filesystem::path file;
    std::vector<std::vector<double>> rows;
    std::vector<std::size_t> lines;
};

/// The one that the most rows fit, and of those the simplest.
LabelLayout layoutOfLabels(std::span<const LabelFile> files) {
    constexpr std::size_t mostTried = 5000;
    std::vector<std::span<const double>> rows;
    for (std::size_t f = 0; f < files.size() && rows.size() < mostTried; f += files.size() / 200 + 1)
        rows.insert(rows.end(), files[f].rows.begin(), files[f].rows.end());
    const auto width = static_cast<std::size_t>(
        std::fmax(7, quantile(rows, [](std::span<const double> row) { return static_cast<double>(row.size()); }, 0.5)));
    const bool endInIds =
        2 * std::ranges::count_if(rows, [](std::span<const double> row) { return row.back() >= 1; }) > std::ssize(rows);
    const std::array layouts{LabelLayout(),
                             LabelLayout{.corners = true},
                             LabelLayout{.outline = true, .endsInAnId = endInIds},
                             LabelLayout{false, (width - (endInIds && (width - 5) % 3 != 0 ? 6 : 5)) / 3, 3},
                             LabelLayout{false, (width - 5) / 2, 2},
                             LabelLayout{false, (width - 6) / 2, 2}};
    return std::ranges::max(layouts, {}, [&](const LabelLayout& layout) {
        return std::ranges::count_if(rows, [&](std::span<const double> row) { return fits(layout, row); });
    });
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
    if (layout.outline) {
        // The centroid of its area, by the shoelace formula.
        Vec2 moment;
        double area = 0;
        for (std::size_t column = 3; column + 2 < layout.endIn(row); column += 2) {
            const double piece = cross(pixelAt(column) - pixelAt(1), pixelAt(column + 2) - pixelAt(1));
            moment += piece / 3 * (pixelAt(1) + pixelAt(column) + pixelAt(column + 2));
            area += piece;
        }
        return {.position = area != 0 ? moment / area : pixelAt(1)};
    }
    if (layout.corners) {
        Vec2 spine = pixelAt(3) - pixelAt(1);
        Vec2 across = pixelAt(5) - pixelAt(3);
        if (length(across) > length(spine)) std::swap(spine, across);
        return {.position = (pixelAt(1) + pixelAt(3) + pixelAt(5) + pixelAt(7)) / 4,
                .body = BodyShape::along(spine, length(across), false)};
    }
    std::vector<Vec2> points;
    for (std::size_t column = 5; column < layout.endIn(row); column += layout.perPoint) {
        const bool hidden = pixelAt(column) == Vec2{} ||
                            (layout.perPoint == 3 && row[column + 2] < settings.minConfidence.value_or(0.5));
        points.push_back(hidden ? Vec2{missing, missing} : pixelAt(column));
    }
    return {.position = pixelAt(1), .body = points.empty() ? BodyShape() : bodyOfKeyPoints(points, settings)};
}

LabelFile labelFileOf(std::string_view text, const std::filesystem::path& file, const ImportSettings& settings,
                      Progress& progress) {
    constexpr std::size_t mostCells = 20'000;
    if (!settings.imageSize)
        throw NeedsSettings("Ultralytics labels are fractions of an image whose size they do not give. Set "
                            "import.image_size to its width and height, such as --set import.image_size=1920,1080.");
    LabelFile labels{file};
    for (TextRows rows(text); rows.next(); progress.check()) {
        std::vector<double>& row = labels.rows.emplace_back();
        labels.lines.push_back(rows.line());
        for (const std::string_view cell : std::span(rows.cells()).first(std::min(mostCells, rows.cells().size()))) {
            const std::optional<double> number = cellNumber(cell, '.');
            if (!number)
                throw Error(fmt::format("line {}, column {}: found {}, where a number is needed.", rows.line(),
                                        row.size() + 1, inQuotes(cell)));
            row.push_back(*number);
        }
    }
    return labels;
}

const std::vector<double>& checkedRow(const LabelFile& labels, std::size_t r, const LabelLayout& layout) {
    if (!hasItsWidth(layout, labels.rows[r]))
        throw Error(fmt::format("line {}: found {} cells, which are not a box, an oriented box, a box with key "
                                "points or an outline as in the other rows.",
                                labels.lines[r], labels.rows[r].size()));
    return labels.rows[r];
}

void addRowsOfLabels(const LabelFile& labels, const LabelLayout& layout, const ImportSettings& settings,
                     Collector& collector) {
    const LabelName name = labelNameOf(labels.file);
    if (std::isnan(name.frame))
        throw Error("the name of a file of labels must end in its frame number, as in clip_12.txt.");
    for (std::size_t r = 0; r < labels.rows.size(); ++r) {
        const std::vector<double>& row = checkedRow(labels, r, layout);
        // A lone further column is an id if it is whole; a confidence is always under 1.
        const std::size_t further = row.size() - layout.endIn(row);
        const bool hasId = further == 2 || (further == 1 && row.back() >= 1);
        const std::string id = hasId ? fmt::format("{}", row.back()) : "";
        const std::string kind = fmt::format("{}", row[0]);
        SeenRow sighting{.at = observationOfLabel(row, layout, settings),
                         .id = id,
                         .kind = kind,
                         .trial = name.clip,
                         .confidence = further > (hasId ? 1U : 0U) ? row[layout.endIn(row)] : missing};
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

LabelName labelNameOf(const std::filesystem::path& file) {
    std::string stem = file.stem().string();
    if (const std::size_t mark = stem.rfind(".rf."); mark != std::string::npos)
        stem.erase(std::min(mark, stem.rfind('_', mark)));
    const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
    return {stem.substr(0, stem.substr(0, digits).find_last_not_of("_-") + 1),
            parseNumber(stem.substr(digits)).value_or(missing)};
}

std::vector<PictureLabel> labelsOfPicture(const std::filesystem::path& file, Vec2 size, Progress& progress) {
    const std::string text = readText(file, largestLabelFile);
    const ImportSettings settings{.imageSize = Pair{size.x, size.y}};
    return naming(file, [&] {
        const LabelFile labels = labelFileOf(text, file, settings, progress);
        const LabelLayout layout = layoutOfLabels({&labels, 1});
        std::vector<PictureLabel> all;
        for (std::size_t r = 0; r < labels.rows.size(); ++r) {
            const std::vector<double>& row = checkedRow(labels, r, layout);
            if (!std::ranges::all_of(std::span(row).subspan(1, 4),
                                     [](double share) { return std::abs(share - 0.5) < 1; }))
                throw Error(fmt::format("line {}: places and sizes must be fractions of the picture, from 0 to 1.",
                                        labels.lines[r]));
            Vec2 box{row[3], row[4]};
            if (layout.outline || layout.corners) {
                std::array extent{Range::none(), Range::none()};
                for (std::size_t column = 1; column < layout.endIn(row); ++column)
                    extent[column % 2].include(row[column]);
                box = {extent[1].size(), extent[0].size()};
            }
            const Observation seen = observationOfLabel(row, layout, settings);
            all.push_back({fmt::format("{}", row[0]), seen.position, {box.x * size.x, box.y * size.y}, seen.body});
        }
        return all;
    });
}

FormatEntry ultralyticsFormat() {
    return {.name = "Ultralytics",
            .summary =
                "A folder with a NAME_FRAME.txt of boxes, poses or outlines for each frame. Needs import.image_size.",
            .recognises =
                [](const Source& source) {
                    return !std::isnan(labelNameOf(source.file()).frame) && holdsLabels(source.text());
                },
            .read =
                [](const Source& source, const ImportSettings& settings, Progress& progress) {
                    Collector collector(settings, true);
                    const LabelFile labels = labelFileOf(source.text(), source.file(), settings, progress);
                    addRowsOfLabels(labels, layoutOfLabels({&labels, 1}), settings, collector);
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
    std::vector<LabelFile> all;
    Collector collector(settings, true);
    for (std::size_t i = 0; i < files.size(); ++i) {
        progress.advance(i, files.size());
        if (files[i].filename() == "classes.txt") continue;
        const std::string text = readText(files[i], largestLabelFile);
        all.push_back(naming(files[i], [&] { return labelFileOf(text, files[i], settings, progress); }));
    }
    const LabelLayout layout = layoutOfLabels(all);
    for (const LabelFile& labels : all)
        naming(labels.file, [&] { addRowsOfLabels(labels, layout, settings, collector); });
    return naming(files[0].parent_path(), [&] { return finishLabels(std::move(collector), settings); });
}

} // namespace drover
