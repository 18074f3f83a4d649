#include "app/python/bindings.h"

#include <fmt/format.h>

namespace drover {
namespace {

std::string hexOf(Colour colour) {
    return fmt::format("#{:06x}", colour.rgb);
}

py::dict dictOf(const Axis& axis) {
    py::list names;
    for (const std::string& name : axis.names) names.append(textOf(name));
    return py::dict(py::arg("label") = textOf(axis.label), py::arg("range") = Pair{axis.range.low, axis.range.high},
                    py::arg("names") = names, py::arg("downwards") = axis.downwards,
                    py::arg("whole") = axis.wholeNumbers);
}

py::dict dictOf(const ChartLayer& layer) {
    constexpr std::array markers{"", "o", "s", "^", "D", "v"};
    return py::dict(py::arg("points") = bytesOf(layer.points), py::arg("colour") = hexOf(layer.colour),
                    py::arg("legend") = textOf(layer.legend), py::arg("line_width") = layer.lineWidth,
                    py::arg("line_opacity") = layer.lineOpacity, py::arg("fill_opacity") = layer.fillOpacity,
                    py::arg("dashed") = layer.dashed,
                    py::arg("marker") = markers[static_cast<std::size_t>(layer.marker)],
                    py::arg("marker_size") = layer.markerSize);
}

py::dict dictOf(const MapGrid& grid) {
    return py::dict(py::arg("shape") = std::pair{grid.height, grid.width},
                    py::arg("extent") =
                        std::array{grid.northWest.x, grid.southEast().x, grid.southEast().y, grid.northWest.y});
}

/// As a table of values, their positions on the bar, and the colours at even positions.
py::dict dictOf(const ColourBar& bar) {
    constexpr int steps = 256;
    std::vector<double> values;
    std::vector<double> positions;
    std::vector<std::string> colours;
    for (int step = 0; step < steps; ++step) {
        values.push_back(std::lerp(bar.scale.range().low, bar.scale.range().high, step / (steps - 1.0)));
        positions.push_back(bar.scale.position(values.back()));
        colours.push_back(hexOf(bar.colourAt(step / (steps - 1.0))));
    }
    return py::dict(py::arg("label") = textOf(bar.label), py::arg("values") = values, py::arg("positions") = positions,
                    py::arg("colours") = colours, py::arg("ticks") = bar.scale.ticks(0.14));
}

void addMap(py::dict& panel, const MapParts& map, Range east) {
    panel["is_map"] = map.isMap;
    panel["has_axes"] = map.hasAxes;
    if (map.bar) panel["bar"] = dictOf(*map.bar);
    if (map.picture) {
        panel["picture"] = dictOf(map.picture->grid);
        panel["picture"]["pixels"] = bytesOf(map.picture->pixels);
    }
    if (map.surface) {
        const py::dict surface = dictOf(map.surface->grid);
        surface["values"] = bytesOf(map.surface->values);
        surface["opacity"] = bytesOf(map.surface->opacity);
        surface["most_opaque"] = map.picture ? 1 - groundShowing : 1;
        panel["surface"] = surface;
    }
    std::vector<std::array<double, 3>> cells;
    cells.reserve(map.cells.size());
    for (const auto& [centre, value] : map.cells) cells.push_back({centre.x, centre.y, value});
    panel["cells"] = bytesOf(cells);
    panel["cell"] = map.cell;
    py::list notes;
    for (const auto& [place, text] : map.notes) notes.append(py::make_tuple(place.x, place.y, textOf(text)));
    panel["notes"] = notes;
    if (map.scaleBar)
        panel["scale_bar"] =
            py::make_tuple(scaleBarFor(east.size()), textOf(map.scaleBar->lengthInWords(scaleBarFor(east.size()))));
}

py::dict lookOf(const Figure& figure, const Settings& settings) {
    const FigureSettings sheet = settingsFor({&figure, 1}, settings);
    const auto first = readSettings<PanelSettings>(settings);
    const auto ends = [](const std::optional<Range>& range) {
        return range ? std::optional(Pair{range->low, range->high}) : std::nullopt;
    };
    constexpr std::array legends{"above", "below", "upper left", "upper right", "lower left", "lower right", ""};
    return py::dict(
        py::arg("width") = sheet.width, py::arg("height") = sheet.height,
        py::arg("columns") = sheet.columnsFor(panelsOf({&figure, 1}).size()), py::arg("dpi") = sheet.dpi,
        py::arg("font") = textOf(sheet.font), py::arg("font_size") = sheet.textPointsFor(panelsOf({&figure, 1}).size()),
        py::arg("legend") = legends[static_cast<std::size_t>(sheet.legend)], py::arg("grid") = sheet.grid,
        py::arg("titles") = sheet.titles, py::arg("captions") = sheet.captions, py::arg("title") = textOf(first.title),
        py::arg("x") = py::make_tuple(textOf(first.xLabel), ends(first.xRange), first.logX),
        py::arg("y") = py::make_tuple(textOf(first.yLabel), ends(first.yRange), first.logY));
}

} // namespace

py::dict describe(const Figure& figure, std::span<const Chart> charts, const Settings& settings) {
    const std::vector<Figure> panels = panelsOf({&figure, 1});
    py::list described;
    for (std::size_t p = 0; p < charts.size(); ++p) {
        const Chart& chart = charts[p];
        py::list layers;
        for (const ChartLayer& layer : chart.layers) layers.append(dictOf(layer));
        py::dict panel(py::arg("title") = textOf(panels[p].title), py::arg("caption") = textOf(chart.caption),
                       py::arg("message") = textOf(chart.message), py::arg("x") = dictOf(chart.x),
                       py::arg("y") = dictOf(chart.y), py::arg("layers") = layers,
                       py::arg("legend_title") = textOf(chart.legendTitle));
        addMap(panel, chart.map, chart.x.range);
        described.append(panel);
    }
    return py::dict(py::arg("panels") = described, py::arg("caption") = textOf(captionOf(panels, charts)),
                    py::arg("look") = lookOf(figure, settings));
}

} // namespace drover
