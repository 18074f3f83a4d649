#include "analysis/import/containers/named_axes.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/pose.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace drover {

namespace {

/// The names along an axis, which later releases of the package call by the singular. Numbers if it has none.
std::vector<std::string> namesAlong(const ArrayFile& file, const std::string& axis, std::size_t count) {
    std::vector<std::string> names = file.texts(file.has(axis) ? axis : axis + "s");
    if (std::set(names.begin(), names.end()).size() < names.size())
        names.clear(); // an axis without names is stored as zeros
    names.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        if (names[i].empty()) names[i] = std::to_string(i + 1);
    return names;
}

/// Boxes have no key points, and a selection from a data set may have lost either axis.
std::vector<std::string> axesOf(const ArrayFile& file) {
    const std::string dims = file.attribute("position", "dims");
    std::vector<std::string> axes{"time"};
    for (const char* axis : {"individual", "keypoint"})
        if (dims.find(axis) != std::string::npos) axes.emplace_back(axis);
    return axes;
}

/// They may be of each key point, or of each animal as a whole.
std::optional<NamedAxes> confidencesIn(const ArrayFile& file) {
    for (auto axes = axesOf(file); !axes.empty(); axes.pop_back())
        if (file.has("confidence", axes.size())) return std::make_optional<NamedAxes>(file, "confidence", axes);
    return std::nullopt;
}

std::string lengthUnitIn(const ArrayFile& file) {
    for (const char* holder : {"position", "/"})
        if (std::string unit = file.attribute(holder, "space_unit"); !unit.empty()) return unit;
    return "px";
}

Recording readMovement(const Source& source, const ImportSettings& settings, Progress& progress) {
    const ArrayFile& file = arraysOf(source);
    std::vector<std::string> axes = axesOf(file);
    const std::optional<NamedAxes> confidences = confidencesIn(file);
    const bool hasAnimals = axes.size() > 1 && axes[1] == "individual";
    const bool hasParts = axes.back() == "keypoint";
    axes.insert(axes.begin(), "space");
    const NamedAxes positions(file, "position", axes);
    const ArrayShape& sizes = positions.sizes();
    std::vector<double> times = file.numbers("time").values;
    if (std::ranges::adjacent_find(times, std::not_equal_to()) == times.end())
        std::iota(times.begin(), times.end(), 0.0);
    if (sizes[0] < 2 || sizes[1] != times.size() ||
        (confidences &&
         !std::ranges::equal(confidences->sizes(), std::span(sizes).subspan(1, confidences->sizes().size()))))
        throw Error(fmt::format("the array position has the shape {}, which does not fit its times and confidences.",
                                shapeText(sizes)));

    const std::vector<std::string> ids = namesAlong(file, "individual", hasAnimals ? sizes[2] : 1);
    const std::vector<std::string> parts = namesAlong(file, "keypoint", hasParts ? sizes.back() : 1);
    const double fps = parseNumber(file.attribute("/", "fps")).value_or(missing);
    const bool inSeconds = file.attribute("/", "time_unit").starts_with("sec") ||
                           std::ranges::any_of(times, [](double time) { return std::fmod(time, 1) != 0; });
    const bool numbered = !inSeconds || fps > 0;
    const double framesPerUnit = inSeconds ? fps : 1;
    Collector collector(settings, numbered, !numbered);
    Poses poses(parts, settings,
                file.attribute("/", "source_software").find("DeepLabCut") != std::string::npos ? usualLikelihood
                                                                                               : -infinity);
    for (std::size_t t = 0; t < times.size(); ++t) {
        progress.advance(t, times.size());
        const double frame = numbered ? std::round(times[t] * framesPerUnit) : missing;
        for (std::size_t animal = 0; animal < ids.size(); ++animal) {
            poses.begin({.at = {.frame = frame, .time = times[t]}, .id = ids[animal]});
            for (std::size_t part = 0; part < parts.size(); ++part) {
                const std::size_t third = hasAnimals ? animal : part;
                poses.add(part, {positions.at({0, t, third, part}), positions.at({1, t, third, part})},
                          confidences ? confidences->at({t, third, part}) : missing);
            }
        }
    }
    std::move(poses).deliver(collector);
    collector.recording().conventions.yDown = true;
    collector.recording().conventions.fps = fps;
    collector.recording().timeSource = numbered ? "the file's fps" : "the file's times";
    return std::move(collector).finish(lengthUnitIn(file));
}

} // namespace

FormatEntry movementFormat() {
    return {.name = "movement",
            .summary = "A netCDF-4 file of poses or boxes from the Python package movement.",
            .recognises =
                [](const Source& source) {
                    return source.arrays() != nullptr && source.arrays()->has("position") &&
                           source.arrays()->has("space") && source.arrays()->has("time");
                },
            .read = readMovement,
            .extensions = {".nc"}};
}

} // namespace drover
