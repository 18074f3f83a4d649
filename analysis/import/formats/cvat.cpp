#include "analysis/import/containers/xml.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/pose.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

class CvatReader {
public:
    CvatReader(const Source& source, const ImportSettings& settings)
        : file_(std::string(source.text())), settings_(settings), collector_(settings, true) {}

    Recording read(Progress& progress) && {
        const std::vector<pugi::xml_node> tracks = childrenOf(file_.root(), "track");
        if (tracks.empty()) throw Error("it has no <track>. Export the task as \"CVAT for video\".");
        for (const pugi::xml_node point : tracks[0].child("skeleton").children("points"))
            parts_.emplace_back(point.attribute("label").value());
        if (!parts_.empty()) poses_.emplace(parts_, settings_, -infinity);
        const pugi::xml_node tasks = file_.root().child("meta").child("project").child("tasks");
        for (const pugi::xml_node track : tracks) {
            progress.check();
            // Each task of a project is a video of its own. Two may share a name.
            const char* task = track.attribute("task_id").value();
            std::string trial = task;
            for (const pugi::xml_node one : tasks)
                if (std::string_view(one.child_value("id")) == task)
                    trial = fmt::format("{} ({})", one.child_value("name"), task);
            for (const pugi::xml_node shape : track.children())
                add(shape, {.id = track.attribute("id").value(),
                            .kind = track.attribute("label").value(),
                            .trial = trial,
                            .line = file_.lineOf(shape)});
        }
        if (poses_) std::move(*poses_).deliver(collector_);
        collector_.recording().conventions.yDown = true;
        if (!poses_) collector_.recording().understood.emplace_back("a position is the centre of a shape");
        if (between_ > 0)
            collector_.recording().understood.push_back(
                fmt::format("CVAT interpolated {} between key frames, which count as neighbours but give no angles",
                            counted(between_, "shape")));
        return std::move(collector_).finish("px");
    }

private:
    double numberOf(pugi::xml_node shape, const char* name) const {
        const std::optional<double> number = parseNumber(trimmed(shape.attribute(name).value()));
        if (!number)
            throw Error(fmt::format("line {}: a {} has {} for {}, where a number is needed.", file_.lineOf(shape),
                                    shape.name(), inQuotes(shape.attribute(name).value()), name));
        return *number;
    }

    /// The mean of "x,y;x,y".
    static Vec2 middleOfPoints(pugi::xml_node shape) {
        const std::vector<std::string_view> points = split(shape.attribute("points").value(), ';');
        Vec2 sum;
        for (const std::string_view point : points) {
            const std::vector<std::string_view> numbers = split(point, ',');
            sum += Vec2{parseNumber(trimmed(numbers.front())).value_or(missing),
                        numbers.size() == 2 ? parseNumber(trimmed(numbers[1])).value_or(missing) : missing};
        }
        return sum / static_cast<double>(points.size());
    }

    void add(pugi::xml_node shape, SeenRow row) {
        const std::string_view kind = shape.name();
        if (!isAmong(kind,
                     poses_ ? "box ellipse points polygon polyline skeleton" : "box ellipse points polygon polyline")) {
            collector_.leaveOut("a shape that is not a box", row);
            return;
        }
        if (shape.attribute("outside").as_bool()) {
            collector_.leaveOut("a mark as outside the picture", row);
            return;
        }
        row.at = {.frame = numberOf(shape, "frame"), .filled = !shape.attribute("keyframe").as_bool(true)};
        between_ += row.at.filled ? 1 : 0;
        if (kind == "skeleton") {
            poses_->begin(row);
            for (const pugi::xml_node point : shape.children("points"))
                if (const auto part = std::ranges::find(parts_, point.attribute("label").value());
                    part != parts_.end() && !point.attribute("outside").as_bool())
                    poses_->add(static_cast<std::size_t>(part - parts_.begin()), middleOfPoints(point), missing);
            return;
        }
        const auto pairOf = [&](const char* x, const char* y) { return Vec2{numberOf(shape, x), numberOf(shape, y)}; };
        Vec2 sides{missing, missing};
        if (kind == "box") {
            row.at.position = (pairOf("xtl", "ytl") + pairOf("xbr", "ybr")) / 2;
            sides = pairOf("xbr", "ybr") - pairOf("xtl", "ytl");
        } else if (kind == "ellipse") {
            row.at.position = pairOf("cx", "cy");
            sides = 2 * pairOf("rx", "ry");
        } else {
            row.at.position = middleOfPoints(shape);
        }
        if (!shape.attribute("rotation").empty() && isFinite(sides))
            row.at.body = BodyShape::along(turned(sides.x >= sides.y ? Vec2{sides.x, 0} : Vec2{0, sides.y},
                                                  toRadians(numberOf(shape, "rotation"))),
                                           std::min(sides.x, sides.y), false);
        collector_.add(row);
    }

    XmlFile file_;
    const ImportSettings& settings_;
    Collector collector_;
    std::vector<std::string> parts_; ///< of a skeleton
    std::optional<Poses> poses_;
    std::size_t between_ = 0;
};

} // namespace

FormatEntry cvatFormat() {
    return {.name = "CVAT",
            .summary = "XML for video, with tracks of boxes, points, outlines or skeletons. Each task is a trial.",
            .recognises = [](const Source& source) { return isXmlOf(source.text(), "annotations"); },
            .read = [](const Source& source, const ImportSettings& settings,
                       Progress& progress) { return CvatReader(source, settings).read(progress); },
            .extensions = {".xml"}};
}

} // namespace drover
