#include "analysis/import/formats/cvat.h"

#include "analysis/import/containers/xml.h"
#include "analysis/import/tables/collector.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

Recording readCvat(const Source& source, const ImportSettings& settings, Progress& progress) {
    const XmlFile file{std::string(source.text())};
    const auto numberOf = [&](pugi::xml_node box, const char* name) {
        const std::optional<double> number = parseNumber(trimmed(box.attribute(name).value()));
        if (!number)
            throw Error(fmt::format("line {}: a box has {} for {}, where a number is needed.", file.lineOf(box),
                                    inQuotes(box.attribute(name).value()), name));
        return *number;
    };
    if (childOf(file.root(), "track").empty()) throw Error("it has no <track>. Export the task as \"CVAT for video\".");
    Collector collector(settings, true);
    for (const pugi::xml_node track : childrenOf(file.root(), "track")) {
        progress.check();
        for (const pugi::xml_node box : track.children()) {
            Sighting row{.id = track.attribute("id").value(),
                         .kind = track.attribute("label").value(),
                         .line = file.lineOf(box)};
            if (std::string_view(box.name()) != "box") {
                collector.leaveOut("a shape that is not a box", row);
                continue;
            }
            row.at = {
                .frame = numberOf(box, "frame"),
                .position =
                    Vec2{numberOf(box, "xtl") + numberOf(box, "xbr"), numberOf(box, "ytl") + numberOf(box, "ybr")} / 2};
            if (!box.attribute("rotation").empty()) {
                const Vec2 sides{numberOf(box, "xbr") - numberOf(box, "xtl"),
                                 numberOf(box, "ybr") - numberOf(box, "ytl")};
                const Vec2 spine = sides.x >= sides.y ? Vec2{sides.x, 0} : Vec2{0, sides.y};
                row.at.body = BodyShape::along(turned(spine, toRadians(numberOf(box, "rotation"))),
                                               std::min(sides.x, sides.y), false);
            }
            box.attribute("outside").as_bool() ? collector.leaveOut("a mark as outside the picture", row)
                                               : collector.add(row);
        }
    }
    collector.recording().conventions.yDown = true;
    collector.recording().understood.emplace_back("a position is the centre of a box");
    return std::move(collector).finish("px");
}

} // namespace

FormatEntry cvatFormat() {
    return {.name = "CVAT",
            .summary = "XML for video, with tracks of boxes.",
            .recognises = [](const Source& source) { return isXmlOf(source.text(), "annotations"); },
            .read = readCvat,
            .extensions = {".xml"}};
}

} // namespace drover
