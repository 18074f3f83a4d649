#include "analysis/law/solid_bodies.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostBodiesTraded = 12'000;
constexpr std::size_t sweeps = 150; // trades that are tried for each body; the first third are not counted

/// The bodies of one picture, each a line with a rounded rim.
class Huddle {
public:
    Huddle(const Tracks& tracks, const Analysis& analysis, const Course& picture, double usualLength) {
        for (const std::uint32_t i : picture) {
            const std::uint32_t row = analysis.rows.samples[i].row;
            const BodyShape& shape = tracks.body[row];
            const double length = shape.length > 0 ? shape.length : usualLength;
            const double width = std::min(shape.width > 0 ? shape.width : 0.4 * length, length);
            bodies_.push_back({tracks.position[row], (length - width) / 2, width / 2, bodies_.size()});
            axes_.push_back(direction(toRadians(shape.bearing)));
        }
        for (Solid& one : bodies_)
            for (std::size_t other = 0; other < bodies_.size(); ++other)
                if (const Solid& it = bodies_[other];
                    &it != &one && length(it.at - one.at) < one.half + one.radius + it.half + it.radius)
                    one.inReach.push_back(other);
    }

    void sweep(Random& random) {
        for (Solid& one : bodies_) {
            Solid& other = bodies_[random.below(bodies_.size())];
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
    struct Solid {
        Vec2 at;
        double half = 0; ///< of the line's length
        double radius = 0;
        std::size_t axis = 0;
        std::vector<std::size_t> inReach;
    };

    double distanceBetween(const Solid& a, const Solid& b) const {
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
    double overlapsOf(const Solid& one, const Solid* counted) const {
        double sum = 0;
        for (const std::size_t other : one.inReach)
            if (const Solid& it = bodies_[other]; &it != counted)
                sum += square(std::max(0.0, 1 - distanceBetween(one, it) / (one.radius + it.radius)));
        return sum;
    }

    std::vector<Solid> bodies_;
    std::vector<Vec2> axes_;
    double slack_ = 0; ///< by which the overlaps are less than the real ones
};

} // namespace

SampleAngles headingsOfSolidBodies(const Tracks& tracks, const Analysis& analysis, const SampleAngles& observed,
                                   Progress& progress) {
    const double usualLength = quantile(tracks.body, &BodyShape::length, 0.5);
    if (!(usualLength > 0)) return {};
    const std::vector<Course> pictures = samplesByFrame(analysis.rows.samples);
    const std::size_t every = std::min(observed.size() / mostBodiesTraded, pictures.size() / 40) + 1;
    SampleAngles means(observed.size(), {missing, missing});
    forEachTask((pictures.size() + every - 1) / every, [&](std::size_t task) {
        progress.check();
        const Course& picture = pictures[task * every];
        Huddle huddle(tracks, analysis, picture, usualLength);
        Random random(1, task, 0, Purpose::analysis);
        for (std::size_t sweep = 0; sweep < sweeps / 3; ++sweep) huddle.sweep(random);
        for (const std::uint32_t i : picture) means[i] = {};
        constexpr std::size_t counted = sweeps - sweeps / 3;
        for (std::size_t sweep = 0; sweep < counted; ++sweep) {
            huddle.sweep(random);
            for (std::size_t body = 0; body < picture.size(); ++body)
                means[picture[body]] += observed[picture[huddle.axisOf(body)]] / static_cast<double>(counted);
        }
    });
    return means;
}

} // namespace drover
