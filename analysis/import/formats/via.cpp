#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

namespace {

using Attributes = nlohmann::json;

/// VIA writes what the user typed as text, and its own values as numbers. Empty if it is absent.
std::string attributeText(const Attributes& all, const char* name) {
    if (!all.contains(name)) return {};
    if (all[name].is_string()) return all[name].get<std::string>();
    return all[name].is_number() ? all[name].dump() : "";
}

double attributeNumber(const Attributes& all, const char* name) {
    return parseNumber(attributeText(all, name)).value_or(missing);
}

Vec2 middleOfRegion(const Attributes& shape) {
    if (shape.contains("cx")) return {attributeNumber(shape, "cx"), attributeNumber(shape, "cy")};
    const auto meanOf = [&](const char* name) {
        return momentsOf(valuesOf(shape.value(name, Attributes()),
                                  [](const Attributes& one) { return one.is_number() ? one.get<double>() : missing; }))
            .mean;
    };
    if (shape.contains("all_points_x")) return {meanOf("all_points_x"), meanOf("all_points_y")};
    return {attributeNumber(shape, "x") + attributeNumber(shape, "width") / 2,
            attributeNumber(shape, "y") + attributeNumber(shape, "height") / 2};
}

Recording readVia(const Source& source, const ImportSettings& settings, Progress& progress) {
    TextRows rows(source.text());
    const auto headings = seekHeadings(rows, {"filename", "regionshapeattributes"});
    if (!headings) throw Error("there is no header with filename and region_shape_attributes.");
    TableReader table(rows, *headings, {}, DecimalMark::point);
    const auto attributesIn = [&](std::string_view name) {
        const std::size_t column = indexOf(*headings, name);
        const std::string_view cell = table.cell(column);
        Attributes all = cell.empty()
                             ? Attributes::object()
                             : Attributes::parse(
                                   cell.substr(0, 100'000),
                                   [](int depth, auto /*event*/, auto& /*value*/) { return depth < 4; }, false);
        if (!all.is_object()) table.refuse(column, "a JSON object");
        return all;
    };
    Collector collector(settings, true);
    while (table.next(collector, progress)) {
        const Attributes picture = attributesIn("fileattributes");
        const Attributes region = attributesIn("regionattributes");
        // Without a "frame", the last number in the picture's name is the frame, and what comes before it the video.
        std::string_view name = table.cell(indexOf(*headings, "filename"));
        name = name.substr(0, name.rfind('.'));
        name = name.substr(0, name.find_last_of("0123456789") + 1);
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        const bool numbered = picture.contains("frame");
        const std::string id = attributeText(region, region.contains("track") ? "track" : "id");
        const std::string kind = attributeText(region, region.contains("class") ? "class" : "label");
        const std::string trial = numbered
                                      ? attributeText(picture, "clip")
                                      : std::string(name.substr(0, name.substr(0, digits).find_last_not_of("_-") + 1));
        collector.add({.at = {.frame = numbered ? attributeNumber(picture, "frame")
                                                : parseNumber(name.substr(digits)).value_or(missing),
                              .position = middleOfRegion(attributesIn("regionshapeattributes"))},
                       .id = id,
                       .kind = kind,
                       .trial = trial,
                       .confidence = attributeNumber(region, "confidence"),
                       .line = table.line()});
    }
    collector.recording().conventions.yDown = collector.recording().conventions.leavesIdsOut = true;
    collector.recording().understood.emplace_back("a position is the centre of a region");
    return std::move(collector).finish("px");
}

} // namespace

FormatEntry viaFormat() {
    return {.name = "VIA",
            .summary = "The CSV of the VGG Image Annotator; the animal is a region's track.",
            .recognises =
                [](const Source& source) { return hasHeadings(source.text(), {"filename", "regionshapeattributes"}); },
            .read = readVia,
            .extensions = {".csv"}};
}

} // namespace drover
