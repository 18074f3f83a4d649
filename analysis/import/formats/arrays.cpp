#include "analysis/import/formats/arrays.h"

#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/long_table.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace drover {

namespace {

constexpr std::array<std::string_view, 3> axisNames{"frame", "animal", "xy"};

Vec2 positionIn(const NumberArray& array, const AxisOrder& order, std::size_t frame, std::size_t animal) {
    std::array<std::size_t, 3> at{};
    at[order[0]] = frame;
    at[order[1]] = animal;
    const double x = array.at(at[0], at[1], at[2]);
    at[order[2]] = 1;
    return {x, array.at(at[0], at[1], at[2])};
}

/// The median distance from one frame to the next, if the axes were in this order.
double usualStep(const NumberArray& array, const AxisOrder& order) {
    const std::size_t steps = array.shape[order[0]] - 1;
    const std::size_t count = steps * array.shape[order[1]];
    std::vector<double> distances;
    for (std::size_t i = 0; i < count; i += count / 100'003 + 1)
        distances.push_back(length(positionIn(array, order, i % steps + 1, i / steps) -
                                   positionIn(array, order, i % steps, i / steps)));
    return median(distances);
}

AxisOrder givenOrder(const std::string& axes, const ArrayShape& shape) {
    std::vector<std::string> words;
    for (const std::string_view word : split(axes, ',')) words.push_back(lowered(trimmed(word)));
    AxisOrder order{};
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
        order[axis] = static_cast<std::size_t>(std::ranges::find(words, axisNames[axis]) - words.begin());
        if (words.size() != 3 || order[axis] == 3)
            throw UsageError(
                fmt::format("import.axes is {}, but must be frame, animal and xy in some order.", inQuotes(axes)));
    }
    if (shape[order[2]] < 2)
        throw NeedsSettings(
            fmt::format("import.axes is {}, but the array has the shape {}.", inQuotes(axes), shapeText(shape)));
    return order;
}

/// Animals move less from frame to frame than they stand apart, and that tells the two axes from each other.
AxisOrder detectedOrder(const NumberArray& array) {
    if (array.shape[1] == 2 && array.shape[2] == 3)
        throw NeedsSettings(
            fmt::format("the array has the shape {}. For two animals with x, y and z, give --set "
                        "import.axes=frame,animal,xy. For three animals, give --set import.axes=frame,xy,animal.",
                        shapeText(array.shape)));
    if (std::ranges::count(array.shape, 2) == 1) {
        const auto xy = static_cast<std::size_t>(std::ranges::find(array.shape, 2) - array.shape.begin());
        const AxisOrder one{xy == 0 ? 1U : 0U, xy == 2 ? 1U : 2U, xy};
        const AxisOrder other{one[1], one[0], xy};
        if (array.shape[one[1]] == 1 || usualStep(array, one) < usualStep(array, other) / 3) return one;
        if (array.shape[one[0]] == 1 || usualStep(array, other) < usualStep(array, one) / 3) return other;
    }
    throw NeedsSettings(fmt::format("the array has the shape {}, and the order of its axes is unclear. Name it, as "
                                    "with --set import.axes=frame,animal,xy.",
                                    shapeText(array.shape)));
}

std::string chosenArray(const ArrayFile& file, const std::string& wanted) {
    std::vector<std::string> cubes;
    std::vector<std::string> paths; // of one animal
    std::vector<std::string> all;
    for (const auto& [name, shape] : file.shapes()) {
        if (all.size() < 20) all.push_back(fmt::format("{} {}", name, shapeText(shape)));
        if (!wanted.empty() && name != wanted && "/" + name != wanted) continue;
        if (shape.size() == 3 && (std::ranges::count(shape, 2) > 0 || !wanted.empty() || file.shapes().size() == 1))
            cubes.push_back(name);
        if (shape.size() == 2 && std::ranges::count(shape, 2) > 0) paths.push_back(name);
    }
    const std::vector<std::string>& fitting = cubes.empty() ? paths : cubes;
    if (fitting.size() == 1) return fitting[0];
    if (fitting.empty() && wanted.empty())
        throw Error(fmt::format("it has no array of positions, with the axes frame, animal and xy. It holds: {}.",
                                all.empty() ? "nothing" : joined(all)));
    throw NeedsSettings(fmt::format(
        "set import.array to the array of positions, with the axes frame, animal and xy. It holds: {}.", joined(all)));
}

/// Vectors of one length, each a column under its own name, as text; none unless they are all that the file has of that
/// size.
std::optional<std::string> tableOfVectors(const ArrayFile& file) {
    std::vector<std::string> names;
    std::vector<std::vector<double>> columns;
    for (const auto& [name, shape] : file.shapes()) {
        const auto longAxes = std::ranges::count_if(shape, [](std::size_t size) { return size > 1; });
        if (longAxes > 1) return std::nullopt;
        if (longAxes == 0 || !file.members(name).empty()) continue;
        names.push_back(name.substr(name.find_last_of("./") + 1));
        columns.push_back(file.numbers(name).values);
        if (columns.back().size() != columns[0].size()) return std::nullopt;
    }
    if (columns.size() < 3) return std::nullopt;
    std::string text = joined(names, ",") + '\n';
    for (std::size_t row = 0; row < columns[0].size(); ++row)
        for (std::size_t c = 0; c < columns.size(); ++c)
            text += fmt::format("{}{}", columns[c][row], c + 1 < columns.size() ? ',' : '\n');
    return text;
}

/// A matrix, or an array of records with their fields as a header.
std::string textOfTable(const ArrayFile& file, const std::string& name) {
    const std::vector<std::string> members = file.members(name);
    std::vector<NumberArray> fields;
    fields.reserve(members.size());
    for (const std::string& member : members) fields.push_back(file.field(name, member));
    const NumberArray matrix =
        members.empty() ? file.numbers(name) : NumberArray{{fields[0].shape.at(0), members.size()}, {}};
    const bool lies = members.empty() && matrix.shape[0] < matrix.shape[1];
    const std::size_t width = matrix.shape[lies ? 0 : 1];
    std::string text = members.empty() ? "" : joined(members, ",") + '\n';
    for (std::size_t row = 0; row < matrix.shape[lies ? 1 : 0]; ++row)
        for (std::size_t c = 0; c < width; ++c)
            text += fmt::format("{}{}",
                                members.empty() ? matrix.values[lies ? c * matrix.shape[1] + row : row * width + c]
                                                : fields[c].values.at(row),
                                c + 1 < width ? ',' : '\n');
    return text;
}

/// An array with a row for each observation, as text; none if the file has no such one, or has one of positions.
std::optional<std::string> tableAmong(const ArrayFile& file, const std::string& wanted) {
    constexpr std::size_t mostColumnsOfATable = 40;
    std::vector<std::string> tables;
    for (const auto& [name, shape] : file.shapes()) {
        if (!wanted.empty() && name != wanted && "/" + name != wanted) continue;
        if (shape.size() == 3 || (shape.size() == 2 && std::ranges::count(shape, 2) > 0)) return std::nullopt;
        const bool isMatrix =
            shape.size() == 2 && std::ranges::min(shape) >= 3 && std::ranges::min(shape) <= mostColumnsOfATable;
        if (isMatrix || (shape.size() == 1 && file.members(name).size() >= 3)) tables.push_back(name);
    }
    if (tables.size() != 1) return tables.empty() && wanted.empty() ? tableOfVectors(file) : std::nullopt;
    return textOfTable(file, tables[0]);
}

Recording readArrays(const Source& source, const ImportSettings& settings, Progress& progress) {
    if (const auto table = tableAmong(arraysOf(source), settings.array))
        return readLongTable(*table, {}, settings, progress);
    const std::string name = chosenArray(arraysOf(source), settings.array);
    NumberArray array = arraysOf(source).numbers(name);
    if (array.values.empty()) throw Error(fmt::format("the array {} is empty.", inQuotes(name)));
    if (array.shape.size() == 2) array.shape.insert(array.shape.begin() + 1, 1);
    const AxisOrder order = settings.axes.empty() ? detectedOrder(array) : givenOrder(settings.axes, array.shape);
    Recording recording = readPositions(array, order, {}, "", settings, progress);
    std::vector<std::string> words(3);
    for (std::size_t axis = 0; axis < order.size(); ++axis) words[order[axis]] = axisNames[axis];
    recording.understood.push_back(fmt::format("{} {} has the axes {}", name, shapeText(array.shape), joined(words)));
    return recording;
}

} // namespace

Recording readPositions(const NumberArray& array, const AxisOrder& order, std::vector<std::string> ids,
                        std::string_view unit, const ImportSettings& settings, Progress& progress) {
    const std::size_t animals = array.values.empty() ? 0 : array.shape[order[1]];
    while (ids.size() < animals) ids.push_back(std::to_string(ids.size() + 1));
    Collector collector(settings, true);
    for (std::size_t frame = 0; frame < array.shape[order[0]]; ++frame) {
        progress.advance(frame, array.shape[order[0]]);
        for (std::size_t animal = 0; animal < animals; ++animal)
            collector.add(
                {.at = {.frame = static_cast<double>(frame), .position = positionIn(array, order, frame, animal)},
                 .id = ids[animal]});
    }
    return std::move(collector).finish(unit);
}

FormatEntry arraysFormat() {
    return {.name = "arrays",
            .summary = "NPY, NPZ, MAT or H5 with the axes frame, animal and xy in any order, or with a table.",
            .recognises = [](const Source& source) { return source.arrays() != nullptr; },
            .read = readArrays,
            .extensions = {".npy", ".npz", ".mat", ".h5", ".hdf5"}};
}

} // namespace drover
