#include "analysis/import/body_lengths.h"

#include "core/base/statistics.h"
#include "core/space/centroid.h"

#include <algorithm>
#include <span>

namespace drover {
namespace {

/// NaN for a frame that has none.
double medianLengthIn(const Tracks& tracks, const Frame& frame) {
    if (tracks.body.empty()) return missing;
    return quantile(std::span(tracks.body).subspan(frame.begin, frame.herdSize()), &BodyShape::length, 0.5);
}

/// A frame without lengths takes those of the frame before it, or of the first after it.
std::vector<double> lengthsByFrame(const Tracks& tracks) {
    std::vector<double> lengths =
        valuesOf(tracks.frames, [&](const Frame& frame) { return medianLengthIn(tracks, frame); });
    const double usual = median(lengths);
    if (std::isnan(usual))
        throw NeedsSettings(
            "import.body_lengths needs the length of each body, and this data has none. Name its column "
            "with --columns length=NAME.");
    for (const Clip& clip : tracks.clips) {
        const auto own = std::span(lengths).subspan(clip.firstFrame, clip.endFrame - clip.firstFrame);
        const auto first = std::ranges::find_if(own, [](double size) { return size > 0; });
        double last = first == own.end() ? usual : *first;
        for (double& size : own) last = size = size > 0 ? size : last;
    }
    return lengths;
}

} // namespace

void measureInBodyLengths(Recording& recording) {
    Tracks& tracks = recording.tracks;
    const std::vector<double> lengths = lengthsByFrame(tracks);
    std::vector<double> usual;
    usual.reserve(tracks.clips.size());
    for (const Clip& clip : tracks.clips)
        usual.push_back(median(std::span(lengths).subspan(clip.firstFrame, clip.endFrame - clip.firstFrame)));
    FootageLink link = recording.footage ? *recording.footage : FootageLink();
    for (FootageLink::Homography& h : link.toGround)
        for (double& entry : std::span(h).first(6)) entry /= usual[0];
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        const double factor = 1 / lengths[f];
        // The median wavers from frame to frame, which would throw a herd far from the origin to and fro. So where
        // there are velocities, a frame is scaled about its herd, and the herd's own place by the clip's median.
        const Vec2 pivot = tracks.hasIdentities && frame.herdSize() > 0 ? centroidOf(tracks.herdOf(frame)) : Vec2{};
        const Vec2 shift = (1 / usual[frame.clip] - factor) * pivot;
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            tracks.position[row] = factor * tracks.position[row] + shift;
            tracks.body[row].length *= factor;
            tracks.body[row].width *= factor;
            if (!tracks.velocity.empty()) tracks.velocity[row] = factor * tracks.velocity[row];
            if (!tracks.density.empty()) tracks.density[row] /= square(factor);
        }
        if (!link.covers(frame.number)) continue;
        FootageLink::Homography& h = link.toGround[static_cast<std::size_t>(frame.number - link.firstFrame)];
        for (std::size_t i = 0; i < 6; ++i)
            h[i] = factor * usual[0] * h[i] + (i < 3 ? shift.x : shift.y) * h[6 + i % 3];
    }
    if (recording.footage) recording.footage = std::make_shared<const FootageLink>(std::move(link));
    tracks.period = tracks.period / usual[0];
    tracks.units.inFile.factor = {missing, missing};
    tracks.units.length = bodyLengthUnit;
    std::erase_if(recording.warnings, [](const Warning& one) {
        return one.code == warning::lengthsUnscaled || one.code == warning::telemetryScale;
    });
    recording.understood.emplace_back("the unit of length is the median length of the bodies in each frame");
}

} // namespace drover
