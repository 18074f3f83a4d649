#include "analysis/law/solid_bodies.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <numeric>

namespace drover {
namespace {

// These three are judgements that trade time against the Monte Carlo error. The chain's convergence is not tested.
constexpr std::size_t mostBodiesTraded = 12'000; ///< beyond it, only every n-th picture is taken
constexpr std::size_t picturesWanted = 40;       ///< n stays small enough to leave over half as many
constexpr std::size_t sweeps = 150;              ///< trades that are tried for each body
constexpr std::size_t burnInSweeps = sweeps / 3; ///< not counted, as the chain starts from the real axes
/// Width over length, for a body whose width is not given. It is assumed, as roughly a sheep's from above.
constexpr double assumedWidthRatio = 0.4;

/// A Metropolis chain over the permutations of one picture's axes that overlap no more in all than the real one. Each
/// body is a capsule: a line with a rounded rim.
class AxisPermutationChain {
public:
    AxisPermutationChain(const Tracks& tracks, const Analysis& analysis, const SampleIndices& picture,
                         double usualLength) {
        for (const std::uint32_t i : picture) {
            const std::uint32_t row = analysis.rows.samples[i].row;
            const BodyShape& shape = tracks.body[row];
            const double length = shape.length > 0 ? shape.length : usualLength;
            const double width = std::min(shape.width > 0 ? shape.width : assumedWidthRatio * length, length);
            bodies_.push_back({tracks.position[row], (length - width) / 2, width / 2, bodies_.size()});
            axes_.push_back(direction(toRadians(shape.bearing)));
        }
        for (Capsule& one : bodies_)
            for (std::size_t other = 0; other < bodies_.size(); ++other)
                if (const Capsule& it = bodies_[other];
                    &it != &one && length(it.at - one.at) < one.half + one.radius + it.half + it.radius)
                    one.inReach.push_back(other);
    }

    void sweep(Random& random) {
        for (Capsule& one : bodies_) {
            Capsule& other = bodies_[random.below(bodies_.size())];
            const auto overlaps = [&] { return overlapsOf(one, nullptr) + overlapsOf(other, &one); };
            const double before = overlaps();
            std::swap(one.axis, other.axis);
            const double more = overlaps() - before;
            if (more <= slack_)
                slack_ -= more;
            else
                std::swap(one.axis, other.axis);
        }
    }

    /// The body that had the axis which this one has now.
    std::size_t axisOf(std::size_t body) const { return bodies_[body].axis; }

private:
    struct Capsule {
        Vec2 at;
        double half = 0; ///< of the line's length
        double radius = 0;
        std::size_t axis = 0;
        std::vector<std::size_t> inReach;
    };

    double distanceBetween(const Capsule& a, const Capsule& b) const {
        const Vec2 apart = b.at - a.at;
        const Vec2 u = axes_[a.axis];
        const Vec2 v = axes_[b.axis];
        const double cosine = dot(u, v);
        double s = (dot(apart, u) - cosine * dot(apart, v)) / std::max(1 - square(cosine), 1e-12);
        const double t = std::clamp(cosine * std::clamp(s, -a.half, a.half) - dot(apart, v), -b.half, b.half);
        s = std::clamp(cosine * t + dot(apart, u), -a.half, a.half);
        return length(apart + t * v - s * u);
    }

    /// The sum of the squares of its overlaps, each as a share of the two radii.
    double overlapsOf(const Capsule& one, const Capsule* counted) const {
        double sum = 0;
        for (const std::size_t other : one.inReach)
            if (const Capsule& it = bodies_[other]; &it != counted)
                sum += square(std::max(0.0, 1 - distanceBetween(one, it) / (one.radius + it.radius)));
        return sum;
    }

    std::vector<Capsule> bodies_;
    std::vector<Vec2> axes_;
    double slack_ = 0; ///< by which the overlaps are less than the real ones
};

} // namespace

SampleAngles headingsOfSolidBodies(const Tracks& tracks, const Analysis& analysis, const SampleAngles& observed,
                                   Progress& progress) {
    const double usualLength = quantile(tracks.body, &BodyShape::length, 0.5);
    if (!(usualLength > 0)) return {};
    const std::vector<SampleIndices> pictures = samplesByFrame(analysis.rows.samples);
    const std::size_t every = std::min(observed.size() / mostBodiesTraded, pictures.size() / picturesWanted) + 1;
    SampleAngles means(observed.size(), {missing, missing});
    forEachTask((pictures.size() + every - 1) / every, [&](std::size_t task) {
        progress.check();
        const SampleIndices& picture = pictures[task * every];
        AxisPermutationChain chain(tracks, analysis, picture, usualLength);
        Random random(1, task, 0, Purpose::analysis);
        for (std::size_t sweep = 0; sweep < burnInSweeps; ++sweep) chain.sweep(random);
        for (const std::uint32_t i : picture) means[i] = {};
        constexpr std::size_t counted = sweeps - burnInSweeps;
        for (std::size_t sweep = 0; sweep < counted; ++sweep) {
            chain.sweep(random);
            for (std::size_t body = 0; body < picture.size(); ++body)
                means[picture[body]] += observed[picture[chain.axisOf(body)]] / static_cast<double>(counted);
        }
    });
    return means;
}

} // namespace drover
