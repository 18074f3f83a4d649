#include "analysis/law/jackknife.h"

#include "analysis/law/least_squares.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

namespace drover {
namespace {

/// A judgement: more blocks give more degrees of freedom, but are shorter, and so less nearly independent.
constexpr std::size_t blocks = 10;

} // namespace

JackknifeUnits jackknifeUnits(const Tracks& tracks, std::span<const Sample> samples) {
    std::vector<std::uint32_t> frames;
    // A frame has no more samples than animals, so the next one's are found without reading all of them.
    for (std::size_t next = 0; next < samples.size();) {
        const std::uint32_t frame = frames.emplace_back(samples[next].frame);
        const auto some = samples.subspan(next, std::min(samples.size() - next, tracks.frames[frame].herdSize()));
        next += static_cast<std::size_t>(std::ranges::upper_bound(some, frame, {}, &Sample::frame) - some.begin());
    }
    const auto trialOf = [&](std::size_t rank) {
        return std::size_t{tracks.clips[tracks.frames[frames[rank]].clip].trial};
    };
    std::size_t trials = 0;
    for (std::size_t rank = 0; rank < frames.size(); ++rank)
        trials += rank == 0 || trialOf(rank) != trialOf(rank - 1) ? 1 : 0;

    JackknifeUnits units{.areTrials = trials >= JackknifeUnits::fewestTrials,
                         .ofFrame = std::vector<std::uint32_t>(tracks.frames.size())};
    const auto labelOf = [&](std::size_t rank) {
        return units.areTrials ? trialOf(rank) : rank * blocks / frames.size();
    };
    std::vector<double> sizes;
    for (std::size_t rank = 0; rank < frames.size(); ++rank) {
        if (rank == 0 || labelOf(rank) != labelOf(rank - 1)) sizes.push_back(0);
        ++sizes.back();
        units.ofFrame[frames[rank]] = static_cast<std::uint32_t>(sizes.size() - 1);
    }
    units.count = sizes.size();
    const double interval = cadenceOf(tracks).interval;
    units.duration = static_cast<double>(frames.size()) * interval;
    if (!sizes.empty()) units.shortest = std::ranges::min(sizes) * interval;
    return units;
}

double jackknifeMargin(std::span<const double> estimates) {
    const auto count = static_cast<double>(estimates.size());
    // (G − 1) × the mean squared deviation, written with the ordinary standard deviation.
    return studentT95(estimates.size() - 1) * summarise(estimates).sd * (count - 1) / std::sqrt(count);
}

std::string durationInWords(double duration, const std::string& timeUnit) {
    if (timeUnit != "s") return rounded(duration, 2) + " frames";
    if (duration < 120) return rounded(duration, 2) + " s";
    return duration < 3 * 3600 ? rounded(duration / 60, 2) + " minutes" : rounded(duration / 3600, 2) + " hours";
}

} // namespace drover
