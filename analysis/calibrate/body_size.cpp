#include "analysis/calibrate/body_size.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double lengthInWidths = 2.4; // of sheep from above, in the oriented boxes of Doll and Loos

} // namespace

BodySource giveBodySize(Scenario& scenario, const AnalysedRecording& recording) {
    const auto herd = scenario.read<HerdSettings>();
    if (herd.bodies || herd.bodyLength != HerdSettings().bodyLength || herd.bodyWidth != HerdSettings().bodyWidth)
        return BodySource::scenario;

    const Tracks& tracks = recording.tracks();
    const double length = quantile(tracks.body, &BodyShape::length, 0.5);
    double width = quantile(tracks.body, &BodyShape::width, 0.5);
    if (length > 0 && !(width > 0)) width = length / lengthInWidths;
    // How near they come is only an upper limit, and says nothing in an unknown unit. About a fifth of the gaps that
    // are measured between real animals are under a width, through errors of tracking.
    if (!(length > 0) && tracks.units.inMetres())
        width = std::min(quantile(recording.analysis->rows.crowding.nearestNeighbour, 0.2), HerdSettings().bodyWidth);
    if (!(width > 0)) return BodySource::none;
    const auto usable = [](double size) { return std::clamp(*parseNumber(fmt::format("{:.2g}", size)), 0.001, 1e4); };
    scenario.assign({{"herd.body_length", usable(length > 0 ? std::max(length, width) : lengthInWidths * width)},
                     {"herd.body_width", usable(width)}});
    return length > 0 ? BodySource::tracks : BodySource::spacing;
}

} // namespace drover
