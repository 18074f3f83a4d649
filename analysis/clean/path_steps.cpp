#include "analysis/clean/path_steps.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace drover {

namespace {

/// Keeps a mistyped setting from asking for all the memory.
class Growth {
public:
    Growth(const std::vector<Path>& paths, const char* key) : key_(key) {
        for (const Path& path : paths) allowed_ += 20 * static_cast<double>(path.points.size());
    }
    void add(double points) {
        allowed_ -= points;
        if (!(allowed_ >= 0))
            throw Error(fmt::format("{} would add more than the limit of 20 points for each that was observed.", key_));
    }

private:
    const char* key_;
    double allowed_ = 1e6;
};

Observation pointBetween(const Observation& a, const Observation& b, double time, Vec2 period) {
    const double share = (time - a.time) / (b.time - a.time);
    if (share < 1e-6 || share > 1 - 1e-6) return share < 0.5 ? a : b;
    return {.position = wrapped(a.position + share * shortest(b.position - a.position, period), period),
            .velocity = a.velocity + share * (b.velocity - a.velocity),
            .density = std::lerp(a.density, b.density, share),
            .filled = a.filled || b.filled,
            .body = share < 0.5 ? a.body : b.body};
}

double usualStepOf(const std::vector<Observation>& points) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < points.size(); ++i)
        if (points[i].time > points[i - 1].time) steps.push_back(points[i].time - points[i - 1].time);
    return steps.empty() ? 0 : median(steps);
}

/// The frame nearest to each multiple of the interval.
std::vector<Observation> thinned(const std::vector<Observation>& points, double interval) {
    std::map<double, double> nearest;
    for (const Observation& point : points) {
        const double frame = std::round(point.time / interval);
        double& time = nearest.try_emplace(frame, point.time).first->second;
        if (std::abs(point.time - frame * interval) < std::abs(time - frame * interval)) time = point.time;
    }
    std::vector<Observation> kept;
    for (Observation point : points) {
        point.frame = std::round(point.time / interval);
        if (nearest.at(point.frame) != point.time) continue;
        point.time = point.frame / (1 / interval);
        kept.push_back(point);
    }
    return kept;
}

} // namespace

std::size_t cutPaths(std::vector<Path>& paths, double maxSpeed, double maxGap, Vec2 period, PieceNames& names) {
    std::vector<Path> pieces;
    for (const Path& path : paths) {
        pieces.push_back({path.clip, path.animal, {}});
        for (const Observation& point : path.points) {
            if (path.isIdentified() && !pieces.back().points.empty()) {
                const Observation& last = pieces.back().points.back();
                const double duration = point.time - last.time;
                if (duration > maxGap * (1 + 1e-9) ||
                    length(shortest(point.position - last.position, period)) > maxSpeed * duration)
                    pieces.push_back({path.clip, {names.after(path.animal.id), path.animal.role}, {}});
            }
            pieces.back().points.push_back(point);
        }
    }
    const std::size_t cuts = pieces.size() - paths.size();
    paths = std::move(pieces);
    return cuts;
}

std::size_t fillGaps(std::vector<Path>& paths, double longest, const Tracks& tracks) {
    const auto stride = static_cast<double>(cadenceOf(tracks).stride);
    Growth growth(paths, "clean.fill_gap");
    std::size_t added = 0;
    for (Path& path : paths) {
        if (!path.isIdentified()) continue;
        std::vector<Observation> points;
        for (const Observation& point : path.points) {
            const Observation last = points.empty() ? point : points.back();
            const double lacking =
                point.time - last.time <= longest * (1 + 1e-9) ? std::ceil((point.frame - last.frame) / stride) - 1 : 0;
            growth.add(std::max(0.0, lacking));
            for (std::int64_t i = 1; static_cast<double>(i) <= lacking; ++i, ++added) {
                const double frame = last.frame + static_cast<double>(i) * stride;
                const Frame* seen = tracks.findFrame(tracks.clips[path.clip], static_cast<std::int64_t>(frame));
                const double time = seen != nullptr ? seen->time
                                                    : std::lerp(last.time, point.time,
                                                                (frame - last.frame) / (point.frame - last.frame));
                Observation& made = points.emplace_back(pointBetween(last, point, time, tracks.period));
                made.frame = frame;
                made.time = time;
                made.filled = true;
            }
            points.push_back(point);
        }
        path.points = std::move(points);
    }
    return added;
}

void smoothPaths(std::vector<Path>& paths, double window, double widestStep, Vec2 period) {
    constexpr std::size_t mostEachSide = 2000;
    const double half = window / 2 * (1 + 1e-6);
    for (Path& path : paths) {
        const std::vector<Observation> raw = path.isIdentified() ? path.points : std::vector<Observation>();
        for (std::size_t i = 0; i < raw.size(); ++i) {
            Vec2 offsets;
            Vec2 velocities = raw[i].velocity;
            std::size_t k = 1;
            for (; k <= std::min({i, raw.size() - 1 - i, mostEachSide}); ++k) {
                const Observation& early = raw[i - k];
                const Observation& late = raw[i + k];
                if (late.time - early.time > 2 * half || raw[i - k + 1].time - early.time > widestStep ||
                    late.time - raw[i + k - 1].time > widestStep)
                    break;
                offsets += shortest(early.position - raw[i].position, period) +
                           shortest(late.position - raw[i].position, period);
                velocities += early.velocity + late.velocity;
            }
            const auto count = static_cast<double>(2 * k - 1);
            path.points[i].position = wrapped(raw[i].position + offsets / count, period);
            if (isFinite(velocities)) path.points[i].velocity = velocities / count;
        }
    }
}

void resamplePaths(std::vector<Path>& paths, double interval, double longestSeen, Vec2 period,
                   const std::function<void(const Path&, const Observation&)>& unused) {
    Growth growth(paths, "clean.resample");
    for (Path& path : paths) {
        const std::vector<Observation> raw = std::exchange(path.points, {});
        if (!raw.empty() && std::max(-raw.front().time, raw.back().time) / interval > 1e15)
            throw Error("clean.resample is too short for times so large.");
        if (!path.isIdentified()) {
            path.points = thinned(raw, interval);
            continue;
        }
        const double usual = std::max(usualStepOf(raw), interval);
        const auto joined = [&](std::size_t i) {
            return i > 0 && i < raw.size() && raw[i].time - raw[i - 1].time <= 2.5 * usual;
        };
        const auto add = [&](Observation point, double frame) {
            point.frame = frame;
            point.time = frame / (1 / interval);
            if (path.points.empty() || path.points.back().frame < frame) path.points.push_back(point);
        };
        for (std::size_t i = 0; i < raw.size(); ++i) {
            const double first = std::ceil(raw[i].time / interval - 1e-6);
            const bool onFrame = first <= raw[i].time / interval + 1e-6;
            if (onFrame) add(raw[i], first);
            if (!onFrame && !joined(i) && !joined(i + 1)) unused(path, raw[i]);
            if (!joined(i + 1)) continue;
            const double count = std::ceil(raw[i + 1].time / interval - 1e-6) - first;
            growth.add(count);
            for (std::int64_t k = 0; static_cast<double>(k) < count; ++k) {
                const double frame = first + static_cast<double>(k);
                Observation point = pointBetween(raw[i], raw[i + 1], frame * interval, period);
                point.extra = raw[i].extra;
                point.filled = point.filled || raw[i + 1].time - raw[i].time > 1.5 * std::min(usual, longestSeen);
                add(point, frame);
            }
        }
    }
}

} // namespace drover
