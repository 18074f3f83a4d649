#include "core/dogs/planning.h"

#include <algorithm>

namespace drover {
namespace {

constexpr double creep = 0.05; // of a driven animal's speed: enough for sheep to see where a dog is heading
constexpr double crowdingWeight = 30;
constexpr std::ptrdiff_t mostDogsWithOwnTries = 4; // a larger team shares them, or its cost would grow as the square
constexpr std::size_t beatsBetweenRoutes = 4;

/// A change to one dog's course, in some of the beats.
struct Idea {
    enum class Kind : std::uint8_t { veer, flank, catchUp };

    Kind kind = Kind::veer;
    std::size_t dog = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    double speed = 0;
    Vec2 bearing;     ///< of the run; for a flank, of the post from the herd's rear
    double reach = 1; ///< of the post, in the least distances that a dog keeps
};

/// Costs are in lengths of the way to the goal.
class Rehearsal {
public:
    explicit Rehearsal(const Outlook& outlook)
        : o_(outlook), p_(outlook.settings), field_(outlook.view.field), radius_(outlook.map.radius()),
          room_(std::min(0.7 * outlook.view.traits.flightDistance, p_.room * radius_)),
          slowest_(std::min(creep * outlook.view.traits.drivenSpeed, outlook.topSpeed)),
          toHerd_(outlook.view.routes.to(field_, {outlook.herd[0].centre})) {}

    Idea ideaFor(std::span<const Course> courses, Random& random) const {
        const std::size_t dog = random.below(courses.size());
        const auto begin = static_cast<std::size_t>(square(random.uniform()) * (beatsInAPlan - 2));
        const double luck = random.uniform();
        if (luck < 0.1) return {Idea::Kind::catchUp, dog, 0, 1 + random.below(beatsInAPlan), o_.topSpeed};
        if (luck < 0.55)
            return {Idea::Kind::flank,
                    dog,
                    begin,
                    beatsInAPlan,
                    o_.topSpeed * std::min(1.0, random.uniform(0.3, 1.5)),
                    direction(random.normal()),
                    random.uniform(1, 2)};
        Idea idea{Idea::Kind::veer,   dog, begin, begin + 1 + random.below(4), o_.topSpeed * square(random.uniform()),
                  random.unitVector()};
        if (const Vec2 now = courses[dog][begin]; now != Vec2{} && random.chance(0.5)) {
            idea.speed = length(now) * std::exp(random.normal());
            idea.bearing = turned(unit(now), 0.5 * random.normal());
        }
        idea.speed = std::clamp(idea.speed, slowest_, o_.topSpeed);
        return idea;
    }

    /// Plays the courses out, and writes the idea into them as it goes. Later beats count for more.
    double costOf(std::span<Course> courses, const Idea& idea) {
        groups_ = o_.herd;
        dogs_.assign(o_.view.dogs.begin(), o_.view.dogs.end());
        double cost = 0;
        for (std::size_t beat = 0; beat < beatsInAPlan; ++beat) {
            if (beat >= idea.begin && beat < idea.end) courses[idea.dog][beat] = velocityOf(idea, dogs_[idea.dog]);
            for (std::size_t d = 0; d < dogs_.size(); ++d) {
                Dog& dog = dogs_[d];
                dog.target = field_.move(dog.position, o_.beat * courses[d][beat]);
                dog.velocity = field_.offset(dog.position, dog.target) / o_.beat;
                dog.heading = unit(dog.velocity);
                dog.position += o_.beat / 2 * dog.velocity;
            }
            const Vec2 flock = std::ranges::min_element(groups_, {}, &SketchedGroup::loneliness)->centre;
            double now = 0;
            for (SketchedGroup& group : groups_) {
                group.advance(o_.view, o_.map, dogs_, flock, o_.beat, p_.agility);
                now += group.weight * costOf(group);
            }
            cost += (now + costOfPlaces()) * (2 * static_cast<double>(beat) + 1) / square(beatsInAPlan);
            for (Dog& dog : dogs_) dog.position = dog.target;
            if ((beat + 1) % beatsBetweenRoutes == 0) cost += costOfLagging() * beatsBetweenRoutes / beatsInAPlan;
        }
        return cost;
    }

private:
    Vec2 velocityOf(const Idea& idea, const Dog& dog) const {
        if (idea.kind == Idea::Kind::veer) return idea.speed * idea.bearing;
        if (idea.kind == Idea::Kind::catchUp) {
            const Leg leg = o_.view.routes.from(field_, dog.position, toHerd_);
            const double rest = leg.onward == Vec2{} ? std::max(0.0, 1 - (groups_[0].radius + room_) / leg.length) : 1;
            return atMost(rest / o_.beat * leg.offset, idea.speed);
        }

        // Round the herd to the post, and from there straight at it.
        const SketchedGroup& group = groups_[0];
        const Vec2 rear = -unit(2 * o_.map.at(group.centre).way - group.heading, group.heading);
        const Vec2 out = field_.offset(group.centre, dog.position);
        const Vec2 drift = group.speed * group.heading;
        const double ring = idea.reach * (group.radius + room_);
        const double angle = angleBetween(out, idea.bearing.x * rear + idea.bearing.y * leftOf(rear));
        if (std::abs(angle) > 0.3)
            return atMost((ring * turned(unit(out), std::clamp(angle, -0.8, 0.8)) - out) / o_.beat + drift, idea.speed);
        const double closing = (length(out) - ring) / o_.beat - dot(drift, unit(out));
        return -std::min(std::max(closing, slowest_), idea.speed) * unit(out);
    }

    double costOf(const SketchedGroup& group) const {
        const GroundMap::Place place = o_.map.at(group.centre);
        double crowding = 0;
        for (const Dog& dog : dogs_)
            crowding +=
                square(std::max(0.0, 1 - length(field_.offset(dog.position, group.centre)) / (group.radius + room_)));
        return place.left +
               radius_ *
                   (4 * p_.berth * lengthSquared(place.push) + p_.straighten * (1 - dot(place.way, group.heading)) +
                    p_.calm * square(group.speed / o_.view.traits.drivenSpeed) + crowdingWeight * crowding);
    }

    /// Stands for the work that lies beyond the plan, so that a dog on the wrong side does not put off going round.
    double costOfPlaces() const {
        const SketchedGroup& group = groups_[0];
        const Vec2 way = o_.map.at(group.centre).way;
        double least = pi;
        double total = 0;
        for (const Dog& dog : dogs_) {
            const Vec2 inward = field_.offset(dog.position, group.centre);
            const double angle = std::acos(std::clamp(dot(unit(inward), way), -1.0, 1.0));
            least = std::min(least, angle);
            total += p_.leash * std::max(0.0, length(inward) - 1.5 * (group.radius + room_));
            if (dogs_.size() > 1) total += p_.station * radius_ * std::max(0.0, angle - pi / 3);
        }
        return p_.station * radius_ * least + total / static_cast<double>(dogs_.size());
    }

    /// A dog must not stay behind a fence.
    double costOfLagging() const {
        const SketchedGroup& group = o_.herd[0];
        const double near = 1.5 * (group.radius + room_) + length(field_.offset(group.centre, groups_[0].centre));
        double total = 0;
        for (std::size_t d = 0; d < dogs_.size(); ++d) {
            const Dog& dog = dogs_[d];
            const double way = o_.view.routes.from(field_, dog.position, toHerd_).length;
            const double detour = way - length(field_.offset(dog.position, group.centre));
            if (std::isfinite(way)) total += o_.urgency[d] * (std::max(0.0, way - near) + detour / 2);
        }
        return p_.leash * total / static_cast<double>(dogs_.size());
    }

    const Outlook& o_;
    const LookAheadSettings& p_;
    const Field& field_;
    double radius_;
    double room_;
    double slowest_;
    Routes::Destination toHerd_;
    std::vector<SketchedGroup> groups_;
    std::vector<Dog> dogs_;
};

} // namespace

void improveCourses(const Outlook& outlook, std::vector<Course>& courses) {
    Rehearsal rehearsal(outlook);
    Random random(outlook.view.seed, outlook.view.step, 0, Purpose::dog);
    double least = rehearsal.costOf(courses, {});
    std::vector<Course> trial;
    for (int i = 0; i < outlook.settings.tries * std::min(std::ssize(courses), mostDogsWithOwnTries); ++i) {
        trial = courses;
        if (const double cost = rehearsal.costOf(trial, rehearsal.ideaFor(courses, random)); cost < least) {
            least = cost;
            std::swap(courses, trial);
        }
    }
}

} // namespace drover
