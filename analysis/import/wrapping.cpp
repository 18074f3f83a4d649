#include "analysis/import/wrapping.h"

#include "analysis/import/tables/sampled_steps.h"
#include "core/base/statistics.h"

#include <fmt/format.h>

namespace drover {

namespace {

/// NaN unless nearly all of the steps that span most of the field are usual ones across its edge.
double periodAlong(std::span<const double> steps, double extent, double usualStep) {
    constexpr std::size_t fewestCrossings = 3;
    std::vector<double> crossings;
    std::size_t others = 0;
    for (const double step : steps) {
        if (step >= extent - 3 * usualStep)
            crossings.push_back(step);
        else if (step > extent / 2)
            ++others;
    }
    if (crossings.size() < fewestCrossings || 4 * others > crossings.size() || !(extent > 12 * usualStep))
        return missing;
    // A field is most likely the roundest size that holds every position.
    const double longest = std::max(extent, median(crossings) + 2 * usualStep);
    for (double round = std::pow(10, std::ceil(std::log10(extent)));; round /= 10)
        if (const double size = round * std::ceil(extent / round); size <= longest + 1e-3 * usualStep) return size;
}

} // namespace

void findWrapping(Recording& recording, const ImportSettings& settings) {
    Tracks& tracks = recording.tracks;
    if (recording.conventions.geographic || tracks.period != Vec2{} || tracks.simulated) return;
    Vec2 period = settings.period ? Vec2{(*settings.period)[0], (*settings.period)[1]} : Vec2();
    if (!settings.period) {
        std::vector<Vec2> steps;
        std::array ranges{Range::none(), Range::none()};
        forSampledSteps(tracks, [&](const Frame& /*frame*/, std::size_t from, std::size_t to) {
            const Vec2 step = tracks.position[to] - tracks.position[from];
            steps.push_back({std::abs(step.x), std::abs(step.y)});
            ranges[0].include(tracks.position[to].x);
            ranges[1].include(tracks.position[to].y);
        });
        const double usual = quantile(steps, [](Vec2 step) { return length(step); }, 0.75);
        // Animals that wrap round cross the middle of the field too.
        const auto isInTheMiddle = [&](Vec2 one) {
            const bool isWide = ranges[0].size() > ranges[1].size();
            return std::abs((isWide ? one.x : one.y) - ranges[isWide ? 0 : 1].middle()) <
                   ranges[isWide ? 0 : 1].size() / 4;
        };
        if (!(usual > 0) || std::ranges::none_of(tracks.position, isInTheMiddle)) return;
        const Vec2 extent{ranges[0].size(), ranges[1].size()};
        period = {periodAlong(valuesOf(steps, &Vec2::x), extent.x, usual),
                  periodAlong(valuesOf(steps, &Vec2::y), extent.y, usual)};
        // Along an axis that nobody crosses, the field is square if it can be, and else too wide to matter.
        const double side = std::fmax(period.x, period.y);
        const auto orElse = [&](double own, double spanned) {
            const double assumed = spanned < side ? side : 3 * spanned;
            return std::isnan(own) && side > 0 ? assumed : own;
        };
        period = {orElse(period.x, extent.x), orElse(period.y, extent.y)};
    }
    if (!(period.x > 0 && period.y > 0)) return;
    tracks.period = period;
    for (Vec2& position : tracks.position) position = wrapped(position, period);
    recording.understood.push_back(
        fmt::format("the field wraps round, with a period of {:g} by {:g} (import.period)", period.x, period.y));
}

} // namespace drover
