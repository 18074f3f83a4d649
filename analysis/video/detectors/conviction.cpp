#include "analysis/video/detectors/conviction.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

constexpr double leastSoundShare = 0.6; // sheep and fish give 0.75 or more
/// For each find. Sheep by daylight give 0.5 or less, and footage in which the network misses many animals 0.9 or more.
constexpr double mostNearMisses = 0.67;
constexpr std::size_t enoughFinds = 80;
constexpr double sureConfidence = 0.6;
constexpr double sizeTolerance = 0.4; // of a logarithm, which allows for lambs among ewes

std::vector<Body> bodiesFoundBy(Detector& detector, const cv::Mat& image) {
    Found found;
    detector.find(image, found, false);
    std::erase_if(found.bodies, [](const Body& body) { return body.isDog; });
    return std::move(found.bodies);
}

/// For each body, whether the next frame has one where it would be.
std::vector<bool> whichLast(std::span<const Body> bodies, std::span<const Body> next) {
    std::vector<Vec2> places(bodies.size());
    std::ranges::transform(bodies, places.begin(), &Body::centre);
    const Vec2 shift = next.empty() ? Vec2() : commonShift(places, next, 10);
    std::vector<bool> lasts;
    lasts.reserve(bodies.size());
    for (const Body& body : bodies)
        lasts.push_back(std::ranges::any_of(next, [&](const Body& other) {
            return std::min(length(other.centre - body.centre), length(other.centre - body.centre - shift)) <
                   body.length;
        }));
    return lasts;
}

bool liesApart(const Body& body, std::span<const Body> others, std::span<const Body> rivals) {
    const auto doubles = [&](const Body& other) {
        return &other != &body && length(other.ownPlaceOf(body.centre)) < 0.8;
    };
    return std::ranges::none_of(others, doubles) && std::ranges::none_of(rivals, [&](const Body& whole) {
               return whole.confidence > 0.55 && whole.length > 2 * body.length &&
                      length(whole.ownPlaceOf(body.centre)) < 1;
           });
}

/// Counts the tests that the finds of one picture pass. `peers` give the usual size.
void judgeFinds(std::span<const Body> bodies, std::span<const Body> peers, const std::vector<bool>& lasting,
                std::span<const Body> rivals, Conviction& counts) {
    const double usualLength = quantile(peers, &Body::length, 0.5);
    const double usualWidth = quantile(peers, &Body::width, 0.5);
    for (std::size_t b = 0; b < bodies.size(); ++b) {
        const Body& body = bodies[b];
        const bool isSure = body.confidence > sureConfidence;
        const bool isUsual = std::abs(std::log(body.length / usualLength)) < sizeTolerance &&
                             std::abs(std::log(body.width / usualWidth)) < sizeTolerance;
        const bool isApart = liesApart(body, bodies, rivals);
        counts.sure += isSure ? 1 : 0;
        counts.ofOneSize += isUsual ? 1 : 0;
        counts.apart += isApart ? 1 : 0;
        counts.lasting += lasting[b] ? 1 : 0;
        counts.sound += isSure && isUsual && isApart && lasting[b] ? 1 : 0;
    }
}

} // namespace

Vec2 commonShift(std::span<const Vec2> expected, std::span<const Body> bodies, double reach) {
    const double size = quantile(bodies, &Body::length, 0.5);
    std::vector<Vec2> shifts;
    for (std::size_t p = 0; p < expected.size(); p += expected.size() / 40 + 1)
        for (const Body& body : bodies)
            if (length(body.centre - expected[p]) < reach * size) shifts.push_back(body.centre - expected[p]);
    const auto supportOf = [&](Vec2 shift) {
        return std::ranges::count_if(shifts,
                                     [&](Vec2 other) { return lengthSquared(other - shift) < square(0.15 * size); });
    };
    std::vector<std::ptrdiff_t> supports(shifts.size());
    std::ranges::transform(shifts, supports.begin(), supportOf);
    const auto best = std::ranges::max_element(supports);
    return best != supports.end() && *best > 2 * supportOf({}) + 3 ? shifts[best - supports.begin()] : Vec2{};
}

bool Conviction::hesitates() const {
    return static_cast<double>(nearMisses) > mostNearMisses * static_cast<double>(finds) + 2;
}

bool Conviction::convinces() const {
    return share() >= leastSoundShare && !hesitates();
}

std::string Conviction::faults() const {
    if (finds == 0) return "It finds nothing in the frames that were tried.";
    std::vector<std::string> clauses;
    for (const auto& [passed, fault] : {std::pair{sure, "are unsure"},
                                        {ofOneSize, "differ in size from the rest"},
                                        {apart, "lie on an animal that is found already"},
                                        {lasting, "are gone in the next frame"}})
        if (10 * passed < 9 * finds) clauses.push_back(fmt::format("{} % {}", 100 * (finds - passed) / finds, fault));
    const std::string wavering = fmt::format(
        "For every ten animals that it finds, it nearly takes {} more things for one.", 10 * nearMisses / finds);
    return std::string(
        trimmed((hesitates() ? wavering : "") + (clauses.empty() ? "" : " Of its finds, " + joined(clauses) + ".")));
}

Conviction convictionOf(Detector& detector, const Survey& survey, const Conviction& rival) {
    std::vector<std::vector<bool>> lasting;
    Conviction counts;
    std::vector<std::vector<Body>>& pictures = counts.pictures;
    const std::size_t count = survey.images.size();
    for (std::size_t i = 0; i < count && (i < 2 || counts.finds < enoughFinds); ++i) {
        const std::size_t image = surveyOrder(i, count);
        const std::vector<Body>& bodies = pictures.emplace_back(bodiesFoundBy(detector, survey.images[image]));
        if (!bodies.empty()) counts.nearMisses += detector.nearMissesIn(survey.images[image]);
        counts.finds += bodies.size();
        const bool isFollowed = image < survey.followers.size() && !survey.followers[image].empty() && !bodies.empty();
        lasting.push_back(isFollowed ? whichLast(bodies, bodiesFoundBy(detector, survey.followers[image]))
                                     : std::vector(bodies.size(), true));
    }
    std::vector<Body> all;
    for (const std::vector<Body>& bodies : pictures) all.insert(all.end(), bodies.begin(), bodies.end());
    for (std::size_t p = 0; p < pictures.size(); ++p) {
        // A drone rises and sinks, so a picture with enough finds has a size of its own.
        judgeFinds(pictures[p], pictures[p].size() >= 8 ? pictures[p] : all, lasting[p],
                   p < rival.pictures.size() ? rival.pictures[p] : std::span<const Body>(), counts);
    }
    return counts;
}

} // namespace drover
