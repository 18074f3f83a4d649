#include "analysis/maps/smooth_map.h"

#include "analysis/maps/kernel.h"
#include "analysis/measure/visits.h"
#include "core/base/statistics.h"

#include <opencv2/imgproc.hpp>

namespace drover {
namespace {

constexpr std::size_t mostSmoothed = 400'000; // samples; more would change no map that can be seen
constexpr double cellsAcross = 128;
constexpr double fewestBlocks = 5;
constexpr double mostBlocks = 50;

double visitTimeOf(const Analysis& analysis) {
    return 3 * analysis.correlationTime;
}

struct PlacedSample {
    const Sample* sample = nullptr;
    Vec2 place;
    std::pair<std::uint32_t, std::int64_t> visit; ///< the animal, and the stretch of time
    std::uint32_t block = 0;
    std::uint32_t cell = 0;
};

/// In the order of their visits.
std::vector<PlacedSample> placedSamples(const AnalysedRecording& subject, MapFrame frame,
                                        const std::function<bool(const Sample&)>& takes) {
    const Tracks& tracks = subject.tracks();
    const Analysis& analysis = *subject.analysis;
    const std::vector<double> starts = playingStarts(tracks);
    const double visitTime = visitTimeOf(analysis);
    const double share = static_cast<double>(mostSmoothed) / static_cast<double>(analysis.rows.samples.size());
    const auto timeOf = [&](const Sample& sample) {
        const Frame& own = tracks.frames[sample.frame];
        return starts[own.clip] + own.time - tracks.frames[tracks.clips[own.clip].firstFrame].time;
    };
    std::vector<PlacedSample> placed;
    for (const Sample& sample : analysis.rows.samples) {
        const double turns = sample.row * std::numbers::phi; // its fraction picks rows evenly
        if ((takes && !takes(sample)) || (frame == MapFrame::herd && analysis.rows.reference[sample.frame] == Vec2{}) ||
            turns - static_cast<double>(static_cast<std::int64_t>(turns)) >= share)
            continue;
        const Vec2 position = tracks.position[sample.row];
        placed.push_back({&sample,
                          frame == MapFrame::ground
                              ? position
                              : withinTheHerd(position, analysis.group.frames[sample.frame].centroid,
                                              analysis.rows.forwardIn(sample.frame), tracks.period),
                          {tracks.animal[sample.row], static_cast<std::int64_t>(timeOf(sample) / visitTime)}});
    }
    if (placed.empty()) return placed;
    // Neighbours move alike, so all animals are held out together: in blocks of time that last a visit or more.
    const double first = timeOf(*placed.front().sample);
    const double duration = 1.0001 * (timeOf(*placed.back().sample) - first);
    const double blocks = std::clamp(std::floor(duration / visitTime), fewestBlocks, mostBlocks);
    for (PlacedSample& one : placed)
        one.block = duration > 0 ? static_cast<std::uint32_t>(blocks * (timeOf(*one.sample) - first) / duration)
                                 : one.sample->row % 50;
    std::ranges::stable_sort(placed, {}, &PlacedSample::visit);
    return placed;
}

/// A few strays do not stretch it. Its cells are no round size, so that a change of unit changes no map.
MapGrid gridRound(std::span<const PlacedSample> placed) {
    const auto corner = [&](double fraction) {
        return Vec2{quantile(
                        placed, [](const PlacedSample& one) { return one.place.x; }, fraction),
                    quantile(placed, [](const PlacedSample& one) { return one.place.y; }, fraction)};
    };
    const Box usual = Box::around(std::array{corner(0.005), corner(0.995)});
    const double longer = std::max({usual.size.x, usual.size.y, 1e-9 * (1 + length(usual.centre))});
    return MapGrid::over({usual.centre, usual.size + 0.2 * Vec2{longer, longer}}, 1.2 * longer / cellsAcross);
}

class Smoother {
public:
    Smoother(std::vector<PlacedSample> placed, bool axial)
        : placed_(std::move(placed)), grid_(gridRound(placed_)), axial_(axial) {
        for (PlacedSample& one : placed_) one.cell = static_cast<std::uint32_t>(grid_.indexOf(one.place));
        std::erase_if(placed_, [&](const PlacedSample& one) { return one.cell == grid_.size(); });
        for (std::size_t end = 1, begin = 0; end <= placed_.size(); ++end)
            if (end == placed_.size() || placed_[end].visit != placed_[begin].visit) {
                visits_.emplace_back(std::span(placed_).subspan(begin, end - begin));
                begin = end;
            }
        footprint_ = footprint();
        narrowest_ = kernelFor(KernelMap::fadingVisits.high).first;
    }

    KernelMap spread() const {
        const Bandwidth kernel = bandwidthFor([](const Sample& sample) { return std::abs(sample.angle); });
        const auto weights = sumOf(kernel, [](const Sample&) { return 1; });
        const auto east = sumOf(kernel, [](const Sample& sample) { return sample.heading.x; });
        const auto north = sumOf(kernel, [](const Sample& sample) { return sample.heading.y; });
        const auto [pairs, products] = sumsWithinVisits(kernel.sigma);
        return mapOf(kernel, weights, pairs, [&](std::size_t c, double visits) {
            return spreadOfPairs((square(east[c]) + square(north[c]) - products[c]) / (square(weights[c]) - pairs[c]),
                                 visits, visits, axial_);
        });
    }

    KernelMap density() const {
        // The root, so that a few crowded moments do not choose the width.
        const Bandwidth kernel = bandwidthFor([](const Sample& sample) { return std::sqrt(sample.density); });
        const auto weights = sumOf(kernel, [](const Sample&) { return 1; });
        const auto densities = sumOf(kernel, [](const Sample& sample) { return sample.density; });
        return mapOf(kernel, weights, sumsWithinVisits(kernel.sigma)[0],
                     [&](std::size_t c, double /*visits*/) { return densities[c] / weights[c]; });
    }

private:
    /// The narrowest kernel under which most samples meet so many visits, and the visits in each cell under it.
    std::pair<double, std::vector<double>> kernelFor(double wanted) const {
        for (int step = 0;; ++step) {
            const double sigma = std::exp2(step / 2.0);
            std::vector<double> visits = sumOf({sigma}, [](const Sample&) { return 1; });
            const std::vector<double> pairs = sumsWithinVisits(sigma)[0];
            for (std::size_t c = 0; c < grid_.size(); ++c) visits[c] = pairs[c] > 0 ? square(visits[c]) / pairs[c] : 0;
            if (std::exp2((step + 1) / 2.0) > widestKernelOn(grid_) ||
                quantile(placed_, [&](const PlacedSample& one) { return visits[one.cell]; }, 0.25) >= wanted)
                return {sigma, visits};
        }
    }

    /// From 0 to 1: how well the animals covered each cell, so that a wide kernel colours neither ground that they
    /// never used nor the way of a single stray.
    std::vector<double> footprint() const {
        constexpr double company = 3; // visits
        auto [sigma, visits] = kernelFor(company);
        cv::Mat1b unvisited(grid_.height, grid_.width, 1);
        for (const PlacedSample& one : placed_) unvisited(static_cast<int>(one.cell)) = 0;
        cv::Mat1f distances;
        cv::distanceTransform(unvisited, distances, cv::DIST_L2, cv::DIST_MASK_PRECISE);
        cv::GaussianBlur(distances, distances, {}, 1);
        for (std::size_t c = 0; c < grid_.size(); ++c)
            visits[c] = std::clamp(
                std::min(2 - distances(static_cast<int>(c)) / (sigma + 0.5), (visits[c] - 1) / (company - 1)), 0.0,
                1.0);
        return visits;
    }

    template <class Of>
    Bandwidth bandwidthFor(const Of& valueOf) const {
        std::vector<CellValue> observed;
        observed.reserve(placed_.size());
        for (const PlacedSample& one : placed_) observed.push_back({one.cell, one.block, valueOf(*one.sample)});
        return crossValidatedBandwidth(observed, grid_, narrowest_,
                                       static_cast<double>(placed_.size()) / static_cast<double>(visits_.size()));
    }

    template <class Of>
    std::vector<double> sumOf(const Bandwidth& kernel, const Of& valueOf) const {
        std::vector<double> sums(grid_.size());
        for (const PlacedSample& one : placed_) sums[one.cell] += valueOf(*one.sample);
        sumByKernel(sums, grid_, kernel.sigma);
        return sums;
    }

    /// Over the pairs of samples of one visit: Σ w w′, and Σ w w′ u · u′ for headings u. The product of two Gaussians
    /// is one of σ / √2 about their midpoint, times exp(−d² / 4σ²), so these too are sums by a kernel, on a grid that
    /// is twice as fine. In a long visit, a few evenly spaced partners stand for all.
    std::array<std::vector<double>, 2> sumsWithinVisits(double sigma) const {
        constexpr std::size_t mostPartners = 12;
        const MapGrid fine{.width = 2 * grid_.width, .height = 2 * grid_.height};
        const auto fineCell = [&](std::size_t a, std::size_t b) {
            return (a / grid_.width + b / grid_.width) * fine.width + a % grid_.width + b % grid_.width;
        };
        std::array sums{std::vector<double>(fine.size()), std::vector<double>(fine.size())};
        for (const std::span<const PlacedSample> visit : visits_) {
            const std::size_t others = visit.size() - 1;
            const std::size_t partners = std::min(others, mostPartners);
            for (std::size_t i = 0; i < visit.size(); ++i) {
                const PlacedSample& one = visit[i];
                for (std::vector<double>& own : sums) ++own[fineCell(one.cell, one.cell)];
                for (std::size_t p = 0; p < partners; ++p) {
                    const PlacedSample& other = visit[(i + 1 + (p * others + i % others) / partners) % visit.size()];
                    const double weight =
                        static_cast<double>(others) / static_cast<double>(partners) *
                        std::exp(-lengthSquared(grid_.centreOf(one.cell) - grid_.centreOf(other.cell)) /
                                 square(2 * sigma * grid_.cell));
                    sums[0][fineCell(one.cell, other.cell)] += weight;
                    sums[1][fineCell(one.cell, other.cell)] += weight * dot(one.sample->heading, other.sample->heading);
                }
            }
        }
        for (std::vector<double>& own : sums) {
            sumByKernel(own, fine, std::numbers::sqrt2 * sigma);
            for (std::size_t c = 0; c < grid_.size(); ++c) own[c] = own[fineCell(c, c)];
            own.resize(grid_.size());
        }
        return sums;
    }

    template <class Of>
    KernelMap mapOf(const Bandwidth& kernel, const std::vector<double>& weights, const std::vector<double>& pairs,
                    const Of& valueIn) const {
        KernelMap map{{grid_}, {}, kernel.sigma * grid_.cell, kernel.beatsTheMean};
        for (std::size_t c = 0; c < grid_.size(); ++c) {
            const double visits = map.visits.emplace_back(pairs[c] > 0 ? square(weights[c]) / pairs[c] : 0);
            const double sure = (visits - KernelMap::fadingVisits.low) / KernelMap::fadingVisits.size();
            map.values.push_back(visits >= 2 ? valueIn(c, visits) : missing);
            map.opacity.push_back(std::isfinite(map.values.back()) ? footprint_[c] * std::clamp(sure, 0.0, 1.0) : 0);
        }
        return map;
    }

    std::vector<PlacedSample> placed_;
    MapGrid grid_;
    bool axial_;
    std::vector<std::span<const PlacedSample>> visits_;
    std::vector<double> footprint_;
    double narrowest_ = 1; ///< cells; a narrower kernel would leave most of the map faded
};

} // namespace

SmoothMap smoothMap(const AnalysedRecording& subject, MapFrame frame, const std::function<bool(const Sample&)>& takes) {
    std::vector<PlacedSample> placed = placedSamples(subject, frame, takes);
    if (std::cmp_less(placed.size(), subject.analysis->options.fewestSamples)) return {};
    const Smoother smoother(std::move(placed), subject.analysis->rows.estimator.isAxial());
    SmoothMap map{smoother.spread(), smoother.density()};
    // In so short a recording, held-out blocks are parts of the same visits as the rest, and prove nothing.
    if (playingStarts(subject.tracks()).back() < fewestBlocks * visitTimeOf(*subject.analysis))
        map.spread.beatsTheMean = map.density.beatsTheMean = false;
    return map;
}

std::shared_ptr<const SmoothMap> smoothMapOf(const AnalysedRecording& subject, MapFrame frame) {
    return subject.analysis->smoothMaps.get(frame == MapFrame::ground ? "ground" : "herd",
                                            [&] { return smoothMap(subject, frame); });
}

CellMap cellsOf(const SmoothMap& smooth, const AnalysedRecording& subject, MapFrame frame, const KernelMap& drawn) {
    if (drawn.values.empty()) return {};
    const Analysis& analysis = *subject.analysis;
    Progress unwatched;
    CellMap map = makeMap(subject.tracks(), analysis.rows, analysis.group.frames,
                          {frame, drawn.grid.cell, 1, analysis.correlationTime}, unwatched);
    std::erase_if(map.cells, [&](const MapCell& cell) { return drawn.grid.indexOf(cell.centre) == drawn.grid.size(); });
    for (MapCell& cell : map.cells) {
        cell.spread = smooth.spread.at(cell.centre);
        cell.meanDensity = smooth.density.at(cell.centre);
        cell.visits = drawn.visits[drawn.grid.indexOf(cell.centre)];
        cell.shown = !std::isnan(drawn.at(cell.centre));
    }
    return map;
}

} // namespace drover
