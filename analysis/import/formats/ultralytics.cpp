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

/// Rows of a class and four fractions, and up to two more numbers.
bool holdsLabels(std::string_view text) {
    TextRows rows(text);
    int seen = 0;
    for (; seen < 20 && rows.next(); ++seen) {
        if (rows.separator() != ' ' || rows.cells().size() < 5 || rows.cells().size() > 7) return false;
        if (rows.cell(0).find_first_not_of("0123456789") != std::string_view::npos) return false;
        for (std::size_t column = 1; column < 5; ++column)
            if (!Range{0, 1}.contains(parseNumber(rows.cell(column)).value_or(missing))) return false;
    }
    return seen > 0;
}

void addLabels(std::string_view text, const LabelName& name, const ImportSettings& settings, Collector& collector,
               Progress& progress) {
    if (!settings.imageSize)
        throw NeedsSettings("Ultralytics labels are fractions of an image whose size they do not give. Set "
                            "import.image_size to its width and "
                            "height, such as --set import.image_size=1920,1080.");
    if (std::isnan(name.frame))
        throw Error("the name of a file of labels must end in its frame number, as in clip_12.txt.");
    TableReader table(TextRows(text), std::vector<Heading>(7), {}, DecimalMark::point);
    while (table.next(collector, progress)) {
        const std::size_t width = table.rows().cells().size();
        if (width < 5)
            throw Error(fmt::format("line {}: found {} cells, where a label has 5 to 7.", table.line(), width));
        // A sixth column is an id if it is whole; a confidence is always under 1.
        const bool hasId = width == 7 || (width == 6 && table.number(5) >= 1);
        collector.add({.at = {.frame = name.frame,
                              .position = {table.number(1) * (*settings.imageSize)[0],
                                           table.number(2) * (*settings.imageSize)[1]}},
                       .id = hasId ? table.name(width - 1) : "",
                       .kind = table.name(0),
                       .trial = name.clip,
                       .confidence = width == 6 && hasId ? missing : table.number(5)});
    }
}

Recording finishLabels(Collector&& collector) {
    collector.recording().conventions.yDown = true;
    collector.recording().format = "Ultralytics";
    return std::move(collector).finish("px");
}

} // namespace

FormatEntry ultralyticsFormat() {
    return {.name = "Ultralytics",
            .summary = "A folder with a NAME_FRAME.txt for each frame. Needs import.image_size.",
            .recognises =
                [](const Source& source) {
                    return !std::isnan(labelNameOf(source.file()).frame) && holdsLabels(source.text());
                },
            .read =
                [](const Source& source, const ImportSettings& settings, Progress& progress) {
                    Collector collector(settings, true);
                    addLabels(source.text(), labelNameOf(source.file()), settings, collector, progress);
                    return finishLabels(std::move(collector));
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
    return naming(files[0].parent_path(), [&] { return finishLabels(std::move(collector)); });
}

} // namespace drover
