#include "analysis/compare/leadership.h"

#include "analysis/law/least_squares.h"
#include "core/base/parallel.h"
#include "core/space/centroid.h"

#include <Eigen/Core>

#include <map>

namespace drover {
namespace {

constexpr std::size_t mostRanked = 30;
constexpr std::size_t mostFramesRanked = 20'000; // of each clip
constexpr std::size_t longestDelay = 20;         // frames
constexpr double leastCorrelation = 0.5;

/// A column for each animal, with the x and the y of its unit heading in each frame, and zeros where it has none.
using Headings = Eigen::MatrixXd;

/// For each delay, the mean alignment of each animal's heading (a row) with each one's so many frames later (a column).
/// NaN for a pair that shares few frames.
std::vector<Eigen::ArrayXXd> directionalCorrelationsOf(const Headings& headings) {
    const Eigen::Index frames = headings.rows() / 2;
    const Eigen::MatrixXf seen = Eigen::MatrixXf::NullaryExpr(frames, headings.cols(), [&](auto frame, auto animal) {
        return headings(2 * frame, animal) != 0 || headings(2 * frame + 1, animal) != 0 ? 1.0F : 0.0F;
    });
    std::vector<Eigen::ArrayXXd> alignments(longestDelay + 1);
    parallelFor(alignments.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t delay = begin; delay < end; ++delay) {
            const Eigen::Index shared = std::max<Eigen::Index>(0, frames - static_cast<Eigen::Index>(delay));
            const Eigen::MatrixXd sums = headings.topRows(2 * shared).transpose() * headings.bottomRows(2 * shared);
            const Eigen::MatrixXf counts = seen.topRows(shared).transpose() * seen.bottomRows(shared);
            alignments[delay] = (counts.array() >= static_cast<float>(longestDelay))
                                    .select(sums.array() / counts.array().cast<double>(), missing);
        }
    });
    return alignments;
}

/// 1 if `a` leads `b`, −1 if it follows, else 0.
int leadOf(std::span<const Eigen::ArrayXXd> alignments, Eigen::Index a, Eigen::Index b) {
    double best = leastCorrelation;
    int lead = 0;
    for (std::size_t step = 0; step <= 2 * longestDelay; ++step) {
        const std::size_t delay = (step + 1) / 2; // from 0 outwards, so that a tie goes to the shorter
        const double alignment = step % 2 == 1 ? alignments[delay](a, b) : alignments[delay](b, a);
        if (!(alignment > best + 1e-12)) continue;
        best = alignment;
        if (delay > 0) lead = step % 2 == 1 ? 1 : -1;
    }
    return lead;
}

std::vector<Leadership::Standing> mostSeen(const Tracks& tracks, std::span<const Frame> frames) {
    std::vector<std::uint32_t> seen(tracks.animals.size());
    for (const Frame& frame : frames)
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) ++seen[tracks.animal[row]];
    std::vector<Leadership::Standing> standings;
    for (std::uint32_t animal = 0; animal < seen.size(); ++animal)
        if (seen[animal] > 2 * longestDelay && !tracks.animals[animal].id.empty())
            standings.push_back({frames[0].clip, animal});
    std::ranges::stable_sort(standings, std::greater(),
                             [&](const Leadership::Standing& one) { return seen[one.animal]; });
    standings.resize(std::min(mostRanked, standings.size()));
    return standings;
}

struct Travel {
    Vec2 centre;
    Vec2 forward; ///< the direction of the sum of the unit headings; zero if there is none, or no herd
};

std::vector<Travel> travelsIn(std::span<const Frame> frames, const Tracks& tracks, const Measurements& rows) {
    std::vector<Travel> travels(frames.size());
    parallelFor(frames.size(), 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t f = begin; f < end; ++f) {
            if (frames[f].herdSize() < 2) continue;
            Vec2 sum;
            for (std::size_t row = frames[f].begin; row < frames[f].herdEnd; ++row) sum += unit(rows.velocity[row]);
            travels[f] = {centroidOf(tracks.herdOf(frames[f]), tracks.period), unit(sum)};
        }
    });
    return travels;
}

std::vector<Leadership::Standing> standingsIn(const Clip& clip, const Tracks& tracks, const Measurements& rows,
                                              std::int64_t stride) {
    const std::span<const Frame> frames = tracks.framesOf(clip);
    std::vector<Leadership::Standing> standings = mostSeen(tracks, frames);
    const auto momentOf = [&](const Frame& frame) {
        return static_cast<std::size_t>((frame.number - frames[0].number) / stride);
    };
    if (standings.empty()) return standings;
    const auto moments = static_cast<Eigen::Index>(std::min(mostFramesRanked, momentOf(frames.back()) + 1));
    Headings headings = Headings::Zero(2 * moments, std::ssize(standings));
    std::vector<double> counts(standings.size());
    const std::vector<Travel> travels =
        travelsIn({frames.begin(), std::ranges::lower_bound(frames, mostFramesRanked, {}, momentOf)}, tracks, rows);
    for (std::size_t f = 0; f < travels.size(); ++f) {
        const Frame& frame = frames[f];
        const auto [centre, forward] = travels[f];
        if (forward == Vec2{} || !rows.selection.hasFrame(clip.firstFrame + f)) continue;
        const auto herd = static_cast<double>(frame.herdSize());
        for (std::size_t i = 0; i < standings.size(); ++i) {
            const auto row = tracks.findRow(frame, standings[i].animal);
            if (!row) continue;
            const Vec2 heading = unit(rows.velocity[*row]);
            headings.col(static_cast<Eigen::Index>(i)).segment<2>(2 * static_cast<Eigen::Index>(momentOf(frame)))
                << heading.x,
                heading.y;
            standings[i].frontness +=
                herd / (herd - 1) * dot(shortest(tracks.position[*row] - centre, tracks.period), forward);
            ++counts[i];
        }
    }
    const std::vector<Eigen::ArrayXXd> alignments = directionalCorrelationsOf(headings);
    for (Eigen::Index i = 0; i < headings.cols(); ++i) {
        standings[i].frontness /= counts[i];
        for (Eigen::Index j = 0; j < i; ++j)
            if (const int lead = leadOf(alignments, i, j); lead != 0) ++standings[lead > 0 ? i : j].led;
    }
    std::erase_if(standings, [](const Leadership::Standing& one) { return std::isnan(one.frontness); });
    return standings;
}

} // namespace

Leadership leadershipOf(const Tracks& tracks, const Measurements& rows, Progress& progress) {
    std::vector<std::vector<Leadership::Standing>> byClip(tracks.clips.size());
    parallelFor(byClip.size(), 1,
                [&, stride = std::max<std::int64_t>(1, cadenceOf(tracks).stride)](std::size_t begin, std::size_t end) {
                    for (std::size_t c = begin; c < end; ++c) {
                        progress.check();
                        byClip[c] = standingsIn(tracks.clips[c], tracks, rows, stride);
                    }
                });
    Leadership result;
    std::map<double, std::vector<double>> byLed;
    std::vector<Vec2> points;
    for (const auto& standings : byClip) {
        for (const Leadership::Standing& one : standings) {
            result.standings.push_back(one);
            byLed[one.led].push_back(one.frontness);
            points.push_back({one.led, one.frontness});
        }
    }
    for (const auto& [led, frontness] : byLed) result.meanFrontness.push_back({led, momentsOf(frontness).mean});
    result.r = fitLine(result.meanFrontness).value_or(LineFit()).r;
    result.rOfAnimals = fitLine(points).value_or(LineFit()).r;
    return result;
}

} // namespace drover
