#include "analysis/import/tables/body_centres.h"

#include "core/base/range.h"

#include <algorithm>
#include <optional>

namespace drover {

namespace {

using Shape = std::vector<Vec2>; // for each part; NaN for one that does not count

constexpr double framesRemembered = 50; // for so long, a sight still tells how the animal is turned and bent
constexpr double leastLeverage = 0.1;

Vec2 rotatedBy(Vec2 point, Vec2 turn) {
    return point.x * turn + point.y * leftOf(turn);
}

/// The rigid motion that lays a shape on the parts that are seen, by least squares.
struct Placing {
    Vec2 ofShape; ///< the mean of those parts
    Vec2 ofSight;
    Vec2 turn;           ///< a unit vector
    double leverage = 0; ///< their share of the shape's moment of inertia, which tells how well they fix the turn
    std::size_t seen = 0;
    bool complete = true;

    Placing(const Shape& shape, std::span<const Vec2> sight) {
        double inertia = 0;
        for (std::size_t p = 0; p < shape.size(); ++p) {
            if (!isFinite(shape[p])) continue;
            inertia += lengthSquared(shape[p]);
            complete = complete && isFinite(sight[p]);
            if (!isFinite(sight[p])) continue;
            ofShape += shape[p];
            ofSight += sight[p];
            ++seen;
        }
        ofShape = ofShape / static_cast<double>(seen);
        ofSight = ofSight / static_cast<double>(seen);
        for (std::size_t p = 0; p < shape.size(); ++p) {
            if (!isFinite(shape[p] + sight[p])) continue;
            turn += Vec2{dot(shape[p] - ofShape, sight[p] - ofSight), cross(shape[p] - ofShape, sight[p] - ofSight)};
            leverage += inertia > 0 ? lengthSquared(shape[p] - ofShape) / inertia : 1;
        }
        turn = unit(turn, {1, 0});
    }

    Vec2 inShape(Vec2 point) const { return ofShape + rotatedBy(point - ofSight, {turn.x, -turn.y}); }
};

class Sights {
public:
    Sights(std::span<const Vec2> points, std::size_t parts, std::span<const double> frames)
        : points_(points), parts_(parts), frames_(frames), shape_(meanShape()) {
        for (std::size_t s = 0; s < count(); ++s) {
            const Placing& placing = placings_.emplace_back(shape_, at(s));
            if (placing.complete && !frames.empty()) complete_.push_back(s);
            if (placing.leverage >= leastLeverage && !frames.empty()) sure_.push_back(s);
        }
    }

    std::size_t count() const { return points_.size() / parts_; }

    Vec2 centreAt(std::size_t sight) const {
        if (placings_[sight].complete || placings_[sight].seen == 0) return placings_[sight].ofSight;
        const Shape shape = shapeAround(sight);
        const Placing placing(shape, at(sight));
        std::optional<Vec2> turn = placing.leverage >= leastLeverage ? placing.turn : turnAround(sight);
        if (!turn && placing.seen > 1) turn = placing.turn;
        if (turn) return placing.ofSight - rotatedBy(placing.ofShape, *turn);
        // One part alone will do if it lies in the middle.
        const bool central =
            std::ranges::any_of(shape, [&](Vec2 part) { return length(part) > 4 * length(placing.ofShape); });
        return central ? placing.ofSight : Vec2{missing, missing};
    }

private:
    std::span<const Vec2> at(std::size_t sight) const { return points_.subspan(sight * parts_, parts_); }
    bool areNear(std::size_t a, std::size_t b) const { return std::abs(frames_[a] - frames_[b]) <= framesRemembered; }

    static Shape centred(Shape shape) {
        const Vec2 middle = Placing(shape, shape).ofShape;
        for (Vec2& part : shape) part -= middle;
        return shape;
    }

    /// Generalised Procrustes analysis (Gower 1975), from the fullest sight on. A part that is hardly ever seen does
    /// not count.
    Shape meanShape() const {
        const auto seenIn = [&](std::size_t sight) { return std::ranges::count_if(at(sight), isFinite); };
        std::size_t fullest = 0;
        for (std::size_t s = 1; s < count(); ++s) fullest = seenIn(s) > seenIn(fullest) ? s : fullest;
        Shape shape = centred({at(fullest).begin(), at(fullest).end()});
        for (int round = 0; round < 4; ++round) {
            Shape sums(parts_);
            std::vector<double> counts(parts_);
            for (std::size_t s = 0; s < count(); s += count() / 5000 + 1) {
                const Placing placing(shape, at(s));
                for (std::size_t p = 0; p < parts_ && placing.leverage >= leastLeverage; ++p) {
                    if (!isFinite(at(s)[p])) continue;
                    sums[p] += placing.inShape(at(s)[p]);
                    ++counts[p];
                }
            }
            const double most = std::ranges::max(counts);
            if (most == 0) break;
            for (std::size_t p = 0; p < parts_; ++p)
                shape[p] = counts[p] >= 0.05 * most ? sums[p] / counts[p] : Vec2{missing, missing};
            shape = centred(shape);
        }
        return shape;
    }

    /// An animal bends, and grows in the picture, so the whole sights just before and after count the most.
    Shape shapeAround(std::size_t sight) const {
        constexpr std::ptrdiff_t eachSide = 3;
        const std::ptrdiff_t next = std::ranges::lower_bound(complete_, sight) - complete_.begin();
        Shape shape = shape_;
        double weight = 1;
        for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(0, next - eachSide);
             i < std::min(std::ssize(complete_), next + eachSide); ++i) {
            const std::size_t other = complete_[static_cast<std::size_t>(i)];
            if (!areNear(sight, other)) continue;
            for (std::size_t p = 0; p < parts_; ++p) shape[p] += placings_[other].inShape(at(other)[p]);
            ++weight;
        }
        for (Vec2& part : shape) part = part / weight;
        return shape;
    }

    std::optional<Vec2> turnAround(std::size_t sight) const {
        const auto next = std::ranges::lower_bound(sure_, sight);
        Vec2 sum;
        for (auto other = next == sure_.begin() ? next : next - 1; other != sure_.end() && other <= next; ++other)
            if (areNear(sight, *other))
                sum += placings_[*other].turn / std::max(1.0, std::abs(frames_[*other] - frames_[sight]));
        return sum == Vec2{} ? std::nullopt : std::optional(unit(sum));
    }

    std::span<const Vec2> points_;
    std::size_t parts_;
    std::span<const double> frames_;
    Shape shape_; ///< about its centre
    std::vector<Placing> placings_;
    std::vector<std::size_t> complete_;
    std::vector<std::size_t> sure_;
};

} // namespace

std::vector<Vec2> bodyCentres(std::span<const Vec2> points, std::size_t parts, std::span<const double> frames) {
    if (points.empty()) return {};
    const Sights sights(points, parts, frames);
    std::vector<Vec2> centres(sights.count());
    for (std::size_t s = 0; s < centres.size(); ++s) centres[s] = sights.centreAt(s);
    return centres;
}

} // namespace drover
