#include "analysis/import/containers/named_axes.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/pose.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace drover {

namespace {

bool isSleap(const Source& source) {
    if (const ArrayFile* file = source.arrays()) return file->has("tracks", 4) && file->has("node_names");
    return hasHeadings(source.text(), {"track", "frameidx", "instancescore"}) ||
           hasHeadings(source.text(), {"frameidx", "inst0track"});
}

Recording finishSleap(Poses&& poses, Collector&& collector) {
    std::move(poses).deliver(collector);
    collector.recording().conventions.yDown = collector.recording().conventions.leavesIdsOut = true;
    return std::move(collector).finish("px");
}

/// The columns of one instance in a row. A row has one, or a slot "inst0." and so on for each of a frame.
struct InstanceColumns {
    std::size_t track = absentColumn;
    std::vector<std::array<std::size_t, 3>> nodes; ///< x, y and the score
};

std::map<std::string, InstanceColumns> instancesIn(std::span<const Heading> headings, std::vector<std::string>& nodes) {
    const bool hasSlots = indexOf(headings, "inst0track") != absentColumn;
    std::map<std::string, InstanceColumns> instances;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const std::size_t start = hasSlots ? headings[column].text.find('.') + 1 : 0;
        const std::string text = headings[column].text.substr(start);
        if (hasSlots && start == 0) continue;
        InstanceColumns& instance = instances[headings[column].text.substr(0, start)];
        if (lowered(text) == "track") instance.track = column;
        const std::size_t dot = text.rfind('.');
        constexpr std::array endings{".x", ".y", ".score"};
        const auto* ending = std::ranges::find(endings, dot == std::string::npos ? "" : lowered(text.substr(dot)));
        if (ending == endings.end() || headings[column].name == "instancescore") continue;
        const std::size_t node = placeIn(nodes, text.substr(0, dot));
        instance.nodes.resize(nodes.size(), {absentColumn, absentColumn, absentColumn});
        instance.nodes[node][static_cast<std::size_t>(ending - endings.begin())] = column;
    }
    return instances;
}

Recording readSleapText(const Source& source, const ImportSettings& settings, Progress& progress) {
    TextRows rows(source.text());
    const std::optional<std::vector<Heading>> headings = seekHeadings(rows, {"frameidx"});
    if (!headings) throw Error("there is no header with track and frame_idx.");
    std::vector<std::string> nodes;
    const auto instances = instancesIn(*headings, nodes);
    std::vector<std::size_t> numeric;
    for (const auto& [slot, instance] : instances)
        for (const auto& node : instance.nodes) numeric.insert(numeric.end(), node.begin(), node.end());
    TableReader table(rows, *headings, numeric, settings.decimal);
    Collector collector(settings, true);
    Poses poses(nodes, settings, -infinity);
    const std::size_t frame = indexOf(*headings, "frameidx");
    while (table.next(collector, progress)) {
        for (const auto& [slot, instance] : instances) {
            const auto isEmpty = [&](const auto& node) { return isMissingCell(table.cell(node[0])); };
            if (!slot.empty() && std::ranges::all_of(instance.nodes, isEmpty)) continue;
            poses.begin(
                {.at = {.frame = table.wholeNumber(frame)}, .id = table.name(instance.track), .line = table.line()});
            for (std::size_t n = 0; n < instance.nodes.size(); ++n)
                poses.add(n, {table.number(instance.nodes[n][0]), table.number(instance.nodes[n][1])},
                          table.number(instance.nodes[n][2]));
        }
    }
    return finishSleap(std::move(poses), std::move(collector));
}

Recording readSleap(const Source& source, const ImportSettings& settings, Progress& progress) {
    if (source.arrays() == nullptr) return readSleapText(source, settings, progress);
    const ArrayFile& file = *source.arrays();
    const NamedAxes points(file, "tracks", {"track", "xy", "node", "frame"});
    const ArrayShape& sizes = points.sizes();
    const std::vector<std::string> nodes = file.texts("node_names");
    if (sizes[1] != 2 || sizes[2] != nodes.size())
        throw Error(fmt::format("the array tracks has the shape {}, which is not (track, 2, {} nodes, frame).",
                                shapeText(sizes), nodes.size()));
    std::optional<NamedAxes> scores;
    if (settings.minConfidence && file.has("point_scores", 3))
        scores.emplace(file, "point_scores", std::vector<std::string>{"track", "node", "frame"});
    if (scores && scores->sizes() != ArrayShape{sizes[0], sizes[2], sizes[3]})
        throw Error("the arrays tracks and point_scores differ in shape.");
    std::vector<std::string> ids = file.texts("track_names");
    while (ids.size() < sizes[0]) ids.push_back(std::to_string(ids.size() + 1));

    Collector collector(settings, true);
    Poses poses(nodes, settings, -infinity);
    for (std::size_t frame = 0; frame < sizes[3]; ++frame) {
        progress.advance(frame, sizes[3]);
        for (std::size_t track = 0; track < sizes[0]; ++track) {
            poses.begin({.at = {.frame = static_cast<double>(frame)}, .id = ids[track]});
            for (std::size_t node = 0; node < nodes.size(); ++node)
                poses.add(node, {points.at({track, 0, node, frame}), points.at({track, 1, node, frame})},
                          scores ? scores->at({track, node, frame}) : missing);
        }
    }
    return finishSleap(std::move(poses), std::move(collector));
}

} // namespace

FormatEntry sleapFormat() {
    return {.name = "SLEAP",
            .summary = "An analysis CSV or H5.",
            .recognises = isSleap,
            .read = readSleap,
            .extensions = {".csv", ".h5"}};
}

} // namespace drover
