#include "analysis/import/formats/json_labels.h"

#include "analysis/import/formats/ultralytics.h"
#include "analysis/import/tables/collector.h"
#include "core/base/text_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

namespace {

using Labels = nlohmann::json;

bool looksLikeJson(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\n[");
    return first != std::string_view::npos && text[first] == '{' &&
           text.substr(std::min(text.find_first_not_of(" \t\n", first + 1), text.size())).starts_with('"');
}

bool isJsonWith(std::string_view text, std::string_view key) {
    return looksLikeJson(text) && text.substr(0, 1U << 16U).find(key) != std::string_view::npos;
}

/// Hands `read` the parsed text. What it finds missing or of another type is an Error.
void readJson(std::string_view text, const std::function<void(const Labels&)>& read) {
    constexpr int deepest = 20;
    try {
        read(Labels::parse(text, [](int depth, auto /*event*/, auto& /*value*/) { return depth < deepest; }));
    } catch (const Labels::exception& error) {
        throw Error(fmt::format("its JSON cannot be read: {}", error.what()));
    }
}

std::string wordIn(const Labels& value) {
    if (value.is_string()) return value.get<std::string>();
    return value.is_number() ? value.dump() : "";
}

Recording finishJsonLabels(Collector&& collector, const char* format) {
    collector.recording().format = format;
    collector.recording().conventions.yDown = collector.recording().conventions.leavesIdsOut = true;
    collector.recording().understood.emplace_back("a position is the centre of a shape");
    return std::move(collector).finish("px");
}

void addTrackOfLabelStudio(const Labels& region, const std::string& trial, const Pair& picture, Collector& collector) {
    const std::string id = wordIn(region.at("id"));
    const Labels& value = region.at("value");
    const std::string kind = value.contains("labels") && !value["labels"].empty() ? wordIn(value["labels"].at(0)) : "";
    for (const Labels& box : value.at("sequence")) {
        // Percentages of the picture, from the corner about which the box is turned.
        const Vec2 corner{box.at("x").get<double>() * picture[0], box.at("y").get<double>() * picture[1]};
        const Vec2 along = direction(toRadians(box.value("rotation", 0.0)));
        const Vec2 centre = corner + box.at("width").get<double>() * picture[0] / 2 * along +
                            box.at("height").get<double>() * picture[1] / 2 * Vec2{-along.y, along.x};
        collector.add({.at = {.frame = box.at("frame").get<double>(), .position = centre / 100},
                       .id = id,
                       .kind = kind,
                       .trial = trial});
    }
}

Recording readLabelStudio(const Source& source, const ImportSettings& settings, Progress& progress) {
    if (!settings.imageSize)
        throw NeedsSettings("Label Studio gives boxes as percentages of a picture whose size it does not give. Set "
                            "import.image_size to its width and height, such as 1920,1080.");
    Collector collector(settings, true);
    readJson(source.text(), [&, picture = *settings.imageSize](const Labels& all) {
        for (const Labels& task : all.is_array() ? all : Labels::array({all})) {
            progress.check();
            const Labels& annotations = task.at("annotations");
            for (const Labels& region : annotations.empty() ? Labels::array() : annotations.back().at("result"))
                if (region.value("type", "") == "videorectangle")
                    addTrackOfLabelStudio(region, wordIn(task.value("id", Labels())), picture, collector);
        }
    });
    collector.recording().understood.emplace_back("only the key frames of the latest annotation were read");
    return finishJsonLabels(std::move(collector), "Label Studio");
}

void addShapesOfLabelMe(std::string_view text, const std::filesystem::path& file, Collector& collector) {
    const LabelName name = labelNameOf(file);
    if (std::isnan(name.frame))
        throw Error("the name of a file of labels must end in its frame number, as in clip_12.json.");
    readJson(text, [&](const Labels& all) {
        for (const Labels& shape : all.at("shapes")) {
            Range east = Range::none();
            Range south = Range::none();
            for (const Labels& point : shape.at("points")) {
                east.include(point.at(0).get<double>());
                south.include(point.at(1).get<double>());
                if (shape.value("shape_type", Labels()) == "circle") break; // its second point is on its edge
            }
            const std::string id = wordIn(shape.value("group_id", Labels()));
            const std::string kind = wordIn(shape.value("label", Labels()));
            collector.add({.at = {.frame = name.frame, .position = {east.middle(), south.middle()}},
                           .id = id,
                           .kind = kind,
                           .trial = name.clip});
        }
    });
}

bool isLabelMe(std::string_view text) {
    return isJsonWith(text, "\"shapes\"");
}

bool isLabelStudio(const Source& source) {
    return isJsonWith(source.text(), "\"videorectangle\"");
}

} // namespace

FormatEntry labelStudioFormat() {
    return {.name = "Label Studio",
            .summary = "The JSON export of boxes in a video. Needs import.image_size.",
            .recognises = isLabelStudio,
            .read = readLabelStudio,
            .countsFramesFromOne = true};
}

FormatEntry labelMeFormat() {
    return {.name = "LabelMe",
            .summary = "A folder with a JSON file for each frame; the animal is a shape's group_id.",
            .recognises = [](const Source& source) { return isLabelMe(source.text()); },
            .read =
                [](const Source& source, const ImportSettings& settings, Progress& /*progress*/) {
                    Collector collector(settings, true);
                    addShapesOfLabelMe(source.text(), source.file(), collector);
                    return finishJsonLabels(std::move(collector), "LabelMe");
                }};
}

bool areLabelMeFiles(std::span<const std::filesystem::path> files) {
    return files.size() > 1 && files[0].extension() == ".json" && isLabelMe(readText(files[0], largestDataFile));
}

Recording readLabelMe(std::span<const std::filesystem::path> files, const ImportSettings& settings,
                      Progress& progress) {
    progress.begin("Reading labels");
    Collector collector(settings, true);
    for (std::size_t i = 0; i < files.size(); ++i) {
        progress.advance(i, files.size());
        const std::string text = readText(files[i], largestDataFile);
        naming(files[i], [&] { addShapesOfLabelMe(text, files[i], collector); });
    }
    return naming(files[0].parent_path(), [&] { return finishJsonLabels(std::move(collector), "LabelMe"); });
}

void refuseOtherJson(const Source& source) {
    if (!looksLikeJson(source.text()) || isLabelMe(source.text()) || isLabelStudio(source)) return;
    std::string kind = "a JSON file";
    std::string table = "pandas.json_normalize(all)";
    if (source.text().find("\"image_id\"") != std::string_view::npos &&
        source.text().find("\"bbox\"") != std::string_view::npos) {
        kind = "a JSON file of COCO boxes";
        table =
            R"(pandas.DataFrame([dict(frame=a["image_id"], id=a.get("track_id", a.get("attributes", {}).get("track_id")), category=a.get("category_id"), x=a["bbox"][0] + a["bbox"][2] / 2, y=-a["bbox"][1] - a["bbox"][3] / 2) for a in (all["annotations"] if type(all) is dict else all)]))";
    } else if (isJsonWith(source.text(), "\"FeatureCollection\"")) {
        kind = "a GeoJSON file";
        table =
            R"(pandas.DataFrame([dict(f["properties"], lon=f["geometry"]["coordinates"][0], lat=f["geometry"]["coordinates"][1]) for f in all["features"]]))";
    }
    const std::string file = absolute(source.file()).string();
    throw Error(
        fmt::format("this is {}, which Drover does not read. This line makes a CSV file of it:\n  python3 -c 'import "
                    "sys, json, pandas; all = json.load(open(sys.argv[1])); {}.to_csv(sys.argv[2], index=False)' {} {}",
                    kind, table, shellQuoted(file), shellQuoted(file + ".csv")));
}

} // namespace drover
