#include "core/dogs/planning.h"

#include "core/dogs/proposals.h"

#include <algorithm>

namespace drover {
namespace {

constexpr std::ptrdiff_t mostDogsWithOwnTries = 4; // a larger team shares them, or its cost would grow as the square
constexpr std::size_t stepsBetweenPosts = 5;

/// Costs are in lengths of the way to the goal.
class Rollout {
public:
    Rollout(const Outlook& outlook, const Posts& posts)
        : o_(outlook), p_(outlook.settings), field_(outlook.view.field), posts_(posts), radius_(outlook.map.radius()) {}

    /// Plays the courses out, and writes the proposal into them as it goes. Later planning steps count for more.
    double costOf(std::span<VelocityPlan> courses, Proposal proposal) {
        clumps_ = o_.herd.clumps;
        dogs_.assign(o_.view.dogs.begin(), o_.view.dogs.end());
        const double mostChange =
            0.8 * o_.topAcceleration * o_.planningStep; // a planning step's mean lags behind its end
        double cost = 0;
        for (std::size_t step = 0; step < stepsInAPlan; ++step) {
            if (step >= proposal.begin && step < proposal.end)
                courses[proposal.dog][step] = proposal.nextVelocity(o_, posts_, dogs_[proposal.dog].position, clumps_);
            for (std::size_t d = 0; d < dogs_.size(); ++d) {
                Dog& dog = dogs_[d];
                const Vec2 velocity = dog.velocity + atMost(courses[d][step] - dog.velocity, mostChange);
                dog.target = field_.move(dog.position, o_.planningStep * velocity);
                dog.velocity = field_.offset(dog.position, dog.target) / o_.planningStep;
                dog.heading = unit(dog.velocity);
                dog.position += o_.planningStep / 2 * dog.velocity;
            }
            o_.herd.advance(clumps_, o_.response, dogs_, field_, o_.map, o_.planningStep);
            cost += costOfHerd() * (2 * static_cast<double>(step) + 1) / square(stepsInAPlan);
            for (Dog& dog : dogs_) dog.position = dog.target;
            if ((step + 1) % stepsBetweenPosts == 0)
                cost += o_.impatience * costOfPlaces() * stepsBetweenPosts / stepsInAPlan;
        }
        return cost + costOfCoasting();
    }

private:
    /// A fence and a wrong heading matter less to a clump that stands still, and haste matters more near a gate.
    double costOfHerd() const {
        const Vec2 middle = o_.herd.middleOf(clumps_, field_);
        double cost = 0;
        double crowding = 0;
        for (std::size_t c = 0; c < clumps_.size(); ++c) {
            const Clump& clump = clumps_[c];
            const GroundMap::Place& place = clump.place;
            const double haste = clump.speed / o_.walk;
            const double out = o_.herd.seesFlock[c] ? length(field_.offset(middle, clump.centre)) : 0;
            const double fence = lengthSquared(place.push) * std::min(1.0, 0.3 + haste);
            const double astray = (1 - dot(place.way, clump.heading)) / 2 * std::min(1.0, 0.1 + haste);
            const double rush = (p_.calm + 0.45 * place.narrow) * square(haste);
            cost += o_.weights[c] * (o_.urgency * place.left + p_.huddle * out +
                                     radius_ * (p_.berth * fence + p_.straighten * astray + rush));
            crowding = std::max(crowding, 1 - clump.gap / o_.room);
        }
        return cost + 2 * radius_ * square(crowding);
    }

    /// Where the plan ends, a clump goes on for the herd's radius, and for as long as it takes to turn.
    double costOfCoasting() const {
        double cost = 0;
        for (std::size_t c = 0; c < clumps_.size(); ++c) {
            const Clump& clump = clumps_[c];
            const Vec2 coast =
                atMost((1.6 * clump.speed / o_.response.turnRate + radius_) * clump.heading, 3 * radius_);
            const double left = o_.map.at(o_.map.move(clump.place, clump.centre, coast)).left;
            cost += 0.7 * o_.weights[c] * std::max(0.0, left + length(coast) - clump.place.left);
        }
        return cost;
    }

    /// Stands for the work that lies beyond the plan: every clump wants a dog behind it, and every dog a clump.
    double costOfPlaces() {
        nearest_.assign(dogs_.size(), infinity);
        double cost = 0;
        for (std::size_t c = 0; c < clumps_.size(); ++c) {
            if (o_.weights[c] < 0.01) continue;
            double least = infinity;
            for (std::size_t d = 0; d < dogs_.size(); ++d) {
                const double way = posts_.wayTo(d, dogs_[d].position, c, clumps_[c].centre);
                least = std::min(least, way);
                nearest_[d] = std::min(nearest_[d], way);
            }
            cost += 0.18 * p_.station * o_.weights[c] * least;
        }
        for (const double way : nearest_) cost += 0.5 * p_.leash * way / static_cast<double>(dogs_.size());
        return cost;
    }

    const Outlook& o_;
    const LookAheadSettings& p_;
    const Field& field_;
    const Posts& posts_;
    double radius_;
    HerdSketch::Clumps clumps_;
    std::vector<Dog> dogs_;
    std::vector<double> nearest_; ///< of each dog, its way to the nearest post
};

} // namespace

void improveCourses(const Outlook& outlook, std::vector<VelocityPlan>& courses) {
    const Posts posts(outlook);
    Rollout rollout(outlook, posts);
    Random random(outlook.view.seed, outlook.view.step, 0, Purpose::dog);
    double least = rollout.costOf(courses, {});
    std::vector<VelocityPlan> trial;
    for (int i = 0; i < outlook.settings.tries * std::min(std::ssize(courses), mostDogsWithOwnTries); ++i) {
        trial = courses;
        Proposal proposal;
        if (random.chance(0.08))
            changePace(trial, outlook.topSpeed, random);
        else
            proposal = Proposal::drawn(outlook, posts, courses, random);
        if (const double cost = rollout.costOf(trial, proposal); cost < least) {
            least = cost;
            std::swap(courses, trial);
        }
    }
}

} // namespace drover
