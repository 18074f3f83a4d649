#include "analysis/import/tables/apart.h"

#include "core/base/statistics.h"

#include <algorithm>
#include <map>
#include <set>

namespace drover {

namespace {

struct Glimpse {
    std::uint32_t animal = 0;
    int group = 0;
    Vec2 position;
};
using Moment = std::vector<Glimpse>;

/// Some moments of each clip, in their order. One lasts until an animal is seen again, as collars have their own
/// clocks.
std::vector<std::vector<Moment>> glimpsesOf(const Tracks& tracks, const std::function<int(std::size_t)>& groupOf) {
    constexpr std::size_t momentsInAClip = 60;
    constexpr std::size_t mostAnimals = 200;
    constexpr std::size_t mostClips = 40;
    std::vector<std::vector<Moment>> clips;
    for (std::size_t c = 0; c < tracks.clips.size(); c += tracks.clips.size() / mostClips + 1) {
        const auto frames = tracks.framesOf(tracks.clips[c]);
        std::vector<Moment>& moments = clips.emplace_back();
        for (std::size_t f = 0; f < frames.size(); f += frames.size() / momentsInAClip) {
            Moment& moment = moments.emplace_back();
            const auto isSeen = [&](const Frame& frame) {
                return !moment.empty() &&
                       (!tracks.hasIdentities || frame.herdSize() > 2 ||
                        std::ranges::count(moment, tracks.animal[frame.begin], &Glimpse::animal) > 0);
            };
            do { // NOLINT(cppcoreguidelines-avoid-do-while): a moment has at least one frame
                for (std::size_t row = frames[f].begin; row < frames[f].herdEnd;
                     row += frames[f].herdSize() / mostAnimals + 1)
                    if (groupOf(row) >= 0) moment.push_back({tracks.animal[row], groupOf(row), tracks.position[row]});
                ++f;
            } while (f < frames.size() && moment.size() < mostAnimals && !isSeen(frames[f]));
        }
    }
    return clips;
}

/// The gap between the groups over the usual spacing within them; NaN unless two have several animals.
double gapOverSpacing(const Moment& moment) {
    std::vector<double> spacings;
    std::set<int> groups;
    double gap = infinity;
    for (const Glimpse& one : moment) {
        double own = infinity;
        for (const Glimpse& other : moment)
            if (double& least = other.group == one.group ? own : gap; &other != &one)
                least = std::min(least, length(other.position - one.position));
        if (std::isfinite(own) && !(own <= 0)) spacings.push_back(own);
        if (std::isfinite(own)) groups.insert(one.group);
    }
    return groups.size() < 2 ? missing : gap / median(spacings) / (moment.size() < 6 ? 3 : 1);
}

/// As in tanks side by side: each animal roams over the ground of its group, and never onto that of another.
bool keepToTheirGround(std::span<const Moment> moments) {
    std::map<int, std::array<Range, 2>> grounds;
    std::map<std::pair<int, std::uint32_t>, std::array<Range, 2>> ranges;
    for (const Moment& moment : moments) {
        for (const Glimpse& one : moment) {
            for (auto* box : {&grounds.try_emplace(one.group, std::array{Range::none(), Range::none()}).first->second,
                              &ranges.try_emplace({one.group, one.animal}, std::array{Range::none(), Range::none()})
                                   .first->second}) {
                (*box)[0].include(one.position.x);
                (*box)[1].include(one.position.y);
            }
        }
    }
    const auto roams = [&](const auto& animal, std::size_t axis) {
        return animal.second[axis].size() > 0.6 * grounds.at(animal.first.first)[axis].size();
    };
    const auto areParted = [&](const auto& a, const auto& b, std::size_t axis) {
        return (a[axis].high < b[axis].low || b[axis].high < a[axis].low) &&
               2 * std::ranges::count_if(ranges, [&](const auto& animal) { return roams(animal, axis); }) >
                   std::ssize(ranges);
    };
    for (auto a = grounds.begin(); a != grounds.end(); ++a)
        for (auto b = std::next(a); b != grounds.end(); ++b)
            if (!areParted(a->second, b->second, 0) && !areParted(a->second, b->second, 1)) return false;
    return grounds.size() > 1 && ranges.size() >= 2 * grounds.size();
}

/// How much more alike the courses are of two animals that `together` puts in one group than of two that it does not.
double alignmentWithin(std::span<const std::vector<Moment>> clips,
                       const std::function<bool(const Glimpse&, const Glimpse&)>& together) {
    std::array<Vec2, 2> sums{}; // of the cosines, and their number
    for (const std::vector<Moment>& moments : clips) {
        for (std::size_t m = 1; m < moments.size(); ++m) {
            Moment courses;
            for (const Glimpse& one : std::span(moments[m]).first(std::min<std::size_t>(moments[m].size(), 60)))
                if (const auto before = std::ranges::find(moments[m - 1], one.animal, &Glimpse::animal);
                    before != moments[m - 1].end() && before->position != one.position)
                    courses.push_back({one.animal, one.group, unit(one.position - before->position)});
            for (auto a = courses.begin(); a != courses.end(); ++a)
                for (auto b = a + 1; b != courses.end(); ++b)
                    sums[together(*a, *b) ? 1 : 0] += Vec2{dot(a->position, b->position), 1};
        }
    }
    constexpr double fewestPairs = 200;
    return std::min(sums[0].y, sums[1].y) < fewestPairs ? missing : sums[1].x / sums[1].y - sums[0].x / sums[0].y;
}

} // namespace

Apart apartOf(const Tracks& tracks, const std::function<int(std::size_t)>& groupOf) {
    const auto clips = glimpsesOf(tracks, groupOf);
    std::vector<double> gaps;
    for (const std::vector<Moment>& moments : clips)
        std::ranges::transform(moments, std::back_inserter(gaps), gapOverSpacing);
    std::erase_if(gaps, [](double gap) { return std::isnan(gap); });
    if (gaps.size() < 3) return Apart::no;
    if (quantile(gaps, 0.05) > 3 || std::ranges::all_of(clips, keepToTheirGround)) return Apart::inSpace;
    if (!tracks.hasIdentities) return Apart::no;

    // Any split of a few animals differs somewhat by chance, so it is held against splits that mean nothing.
    const double within = alignmentWithin(clips, [](const Glimpse& a, const Glimpse& b) { return a.group == b.group; });
    for (std::uint32_t bit = 0; bit < 4; ++bit) {
        const auto half = [&](const Glimpse& one) { return (one.animal * 2'654'435'761U >> (28 - 3 * bit)) & 1U; };
        const auto inOneGroup = [&](const Glimpse& a, const Glimpse& b) { return half(a) == half(b); };
        if (!(within > 0.2) || 2 * alignmentWithin(clips, inOneGroup) > within) return Apart::no;
    }
    return Apart::inMotion;
}

bool turnTogether(const Tracks& tracks, const std::function<int(std::size_t)>& groupOf) {
    constexpr std::size_t fewestTurns = 20;
    std::size_t turns = 0;
    std::array<double, 3> sums{}; // of the first's squares, the others', and their products
    for (const std::vector<Moment>& moments : glimpsesOf(tracks, groupOf)) {
        std::array<Vec2, 2> before{Vec2{missing, missing}, Vec2{missing, missing}};
        for (std::size_t m = 1; m < moments.size() && tracks.hasIdentities; ++m) {
            std::array<Vec2, 2> steps{};
            std::array<double, 2> counts{};
            for (const Glimpse& one : moments[m]) {
                const auto last = std::ranges::find(moments[m - 1], one.animal, &Glimpse::animal);
                if (last == moments[m - 1].end()) continue;
                steps[one.group == 0 ? 0 : 1] += one.position - last->position;
                ++counts[one.group == 0 ? 0 : 1];
            }
            const std::array now{steps[0] / counts[0], steps[1] / counts[1]};
            const std::array turn{now[0] - before[0], now[1] - before[1]};
            if (m % 3 == 1) before = now; // a turn takes some moments
            if (!isFinite(turn[0] + turn[1])) continue;
            sums = {sums[0] + dot(turn[0], turn[0]), sums[1] + dot(turn[1], turn[1]), sums[2] + dot(turn[0], turn[1])};
            ++turns;
        }
    }
    return turns >= fewestTurns && sums[2] > 0.6 * std::sqrt(sums[0] * sums[1]);
}

double remotenessOf(const Tracks& tracks, const std::function<int(std::size_t)>& groupOf, int group) {
    std::array<std::vector<double>, 2> distances;
    for (const std::vector<Moment>& moments : glimpsesOf(tracks, groupOf)) {
        for (const Moment& moment : moments) {
            const auto middleOf = [&](double Vec2::* axis) {
                return quantile(
                    moment, [&](const Glimpse& one) { return one.group == group ? missing : one.position.*axis; }, 0.5);
            };
            const Vec2 middle{middleOf(&Vec2::x), middleOf(&Vec2::y)};
            for (const Glimpse& one : moment.size() > 3 ? moment : Moment())
                distances[one.group == group ? 1 : 0].push_back(length(one.position - middle));
        }
    }
    return quantile(distances[1], 0.25) / quantile(distances[0], 0.75);
}

} // namespace drover
