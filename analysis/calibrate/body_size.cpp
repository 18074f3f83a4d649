#include "analysis/calibrate/body_size.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double lengthInWidths = 2.4; // of sheep from above, in the oriented boxes of Doll and Loos

} // namespace

BodySource giveBodies(Scenario& scenario, const AnalysedRecording& recording) {
    const auto herd = scenario.read<HerdSettings>();
    scenario.set("herd.bodies", true);
    if (herd.bodies || herd.bodyLength != HerdSettings().bodyLength || herd.bodyWidth != HerdSettings().bodyWidth)
        return BodySource::scenario;

    const Tracks& tracks = recording.tracks();
    const double length = quantile(tracks.body, &BodyShape::length, 0.5);
    double width = quantile(tracks.body, &BodyShape::width, 0.5);
    if (length > 0 && !(width > 0)) width = length / lengthInWidths;
    // Real animals that stand nearer than a width apart are tracking error, and about a fifth do. Simulated ones
    // without a size are points, so theirs must be too small to matter.
    const std::vector<double>& nearest = recording.analysis->rows.crowding.nearestNeighbour;
    if (!(length > 0)) width = tracks.simulated ? quantile(nearest, 0.05) / lengthInWidths : quantile(nearest, 0.2);
    if (!(width > 0)) {
        scenario.set("herd.bodies", false);
        return BodySource::none;
    }
    const auto usable = [](double size) { return std::clamp(*parseNumber(fmt::format("{:.2g}", size)), 0.001, 1e4); };
    scenario.assign({{"herd.body_length", usable(length > 0 ? std::max(length, width) : lengthInWidths * width)},
                     {"herd.body_width", usable(width)}});
    return length > 0 ? BodySource::tracks : BodySource::spacing;
}

} // namespace drover
