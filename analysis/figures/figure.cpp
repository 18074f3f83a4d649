#include "analysis/figures/figure.h"

#include "core/base/text.h"

#include <algorithm>

namespace drover {

std::vector<Figure> panelsOf(std::span<const Figure> figures) {
    std::vector<Figure> panels;
    for (const Figure& figure : figures)
        std::ranges::copy(figure.panels.empty() ? std::span(&figure, 1) : figure.panels, std::back_inserter(panels));
    return panels;
}

std::vector<Chart> chartsOf(std::span<const Figure> panels) {
    std::vector<Chart> charts(panels.size());
    std::ranges::transform(panels, charts.begin(), [](const Figure& panel) { return panel.chart(); });
    return charts;
}

FigureSettings settingsFor(std::span<const Figure> figures, const Settings& given) {
    auto settings = readSettings<FigureSettings>(given);
    if (!given.contains("figure.width") && panelsOf(figures).size() > figures.size()) settings.width = twoColumns;
    return settings;
}

std::string captionOf(std::span<const Figure> panels, std::span<const Chart> charts) {
    std::vector<std::string> parts;
    for (std::size_t p = 0; p < panels.size(); ++p) {
        const std::string& title = panels[p].title;
        parts.push_back((panels.size() > 1 ? '(' + letterOf(p) + ") " : "") + title +
                        (title.ends_with('?') ? "" : "."));
        parts.push_back(charts[p].message.empty() ? charts[p].caption : charts[p].message);
        for (const std::string_view sentence : split(charts[p].source, '\n'))
            if (p + 1 == panels.size() || std::ranges::count(split(charts[p + 1].source, '\n'), sentence) == 0)
                parts.emplace_back(sentence);
    }
    for (std::string& part : parts) part = std::string(trimmed(part));
    std::erase(parts, "");
    return joined(parts, " ");
}

std::map<std::string, std::string> numbersOf(std::span<const Figure> panels, const std::string& name) {
    std::map<std::string, std::string> tables;
    // The suffix keeps a figure that is named after a recording from replacing that recording.
    for (std::size_t p = 0; p < panels.size(); ++p)
        tables[name + (panels.size() > 1 ? '_' + letterOf(p) : "") + "_numbers.csv"] = toCsv(panels[p].numbers());
    return tables;
}

} // namespace drover
