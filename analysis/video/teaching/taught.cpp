#include "analysis/video/teaching/taught.h"

#include "analysis/video/assignment.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

namespace drover {

void MarkScore::add(std::span<const Body> marks, std::span<const Body> finds) {
    std::vector<double> costs;
    for (const Body& mark : marks) {
        for (const Body& find : finds) {
            const Vec2 place = mark.ownPlaceOf(find.centre);
            costs.push_back(std::abs(place.x) <= 1 && std::abs(place.y) <= 1 && mark.isDog == find.isDog ? 0 : 2);
        }
    }
    marked += marks.size();
    found += finds.size();
    for (const auto& taken : cheapestAssignment(costs, finds.size(), std::vector(marks.size(), 1.0)))
        hits += taken ? 1 : 0;
}

std::string Teaching::sentences() const {
    const std::string lesson =
        fmt::format("{}{} in {}", counted(marks - dogs, "animal"), dogs > 0 ? " and " + counted(dogs, "dog") : "",
                    counted(pictures, "picture"));
    if (after.marked == 0)
        return fmt::format(
            "Drover has learned from {}. That is too few to hold any back for a score, so mark another picture.",
            lesson);
    const auto inWords = [](const MarkScore& score) {
        return fmt::format("found {} of them, and {} (F1 {:.2f})", score.hits,
                           counted(score.found - score.hits, "false animal"), score.f1());
    };
    return fmt::format("{} {}. For a test, {} were first held back. The taught network {}. The built-in one {}.{}",
                       changesNothing ? "The built-in network is kept, since it did as well as one that was taught from"
                                      : "Drover has learned from",
                       lesson, after.marked, inWords(after), inWords(before),
                       after.marked < 30 ? " So few give only a rough score." : "");
}

std::string taughtFileText(const std::string& taught, const std::string& sentences) {
    std::string text = "# A detector that Drover was taught. Give this file as video.model.\n";
    for (const std::string_view line : split(sentences, '\n')) text += fmt::format("# {}\n", line);
    return text + fmt::format("format = {}\ntaught = {}\n", fileFormat, toToml(taught));
}

} // namespace drover
