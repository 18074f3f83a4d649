#include "analysis/video/teaching/corrections.h"

#include "analysis/video/detectors/network_detector.h"
#include "analysis/video/frames.h"
#include "analysis/video/teaching/teaching.h"
#include "core/base/statistics.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

constexpr std::int64_t mostFramesWeighed = 24;
constexpr double mostPixelsWeighed = 3e7;

auto markUnder(std::vector<Body>& animals, Vec2 pixel) {
    const auto reachOf = [&](const Body& body) { return length(body.ownPlaceOf(pixel)); };
    const auto nearest = std::ranges::min_element(animals, {}, reachOf);
    return nearest != animals.end() && reachOf(*nearest) <= 1 ? nearest : animals.end();
}

/// Of frames spread over the footage, the one with the most finds that are about as likely false as true.
std::optional<std::int64_t> leastSureFrame(const MarkedFootage& footage, const Survey& marked,
                                           const std::string& taught, Progress& progress) {
    const double threshold = DetectorSettings().confidence;
    const auto detector = networkDetector().make(marked, {.confidence = threshold / 2, .taught = taught});
    Frames frames(footage.files);
    const auto count = std::min<std::int64_t>(
        {frames.count(), mostFramesWeighed, 2 + std::llround(mostPixelsWeighed / frames.size().area())});
    progress.begin("Looking for a frame that it is unsure of");
    std::optional<std::int64_t> worst;
    double mostDoubt = -1;
    for (std::int64_t i = 0; detector && i < count; ++i) {
        progress.advance(static_cast<std::size_t>(i), static_cast<std::size_t>(count));
        const std::int64_t number = frames.count() * (2 * i + 1) / (2 * count);
        VideoFrame frame;
        frames.seek(number);
        if (marksOfFrame(footage.marks, number) || !frames.next(frame)) continue;
        Found found;
        detector->find(frame.image, found, false);
        double doubt = 0;
        for (const Body& body : found.bodies)
            doubt += std::max(0.0, 1 - 2 * std::abs(body.confidence - threshold) / threshold);
        if (doubt > mostDoubt) worst = number;
        mostDoubt = std::max(mostDoubt, doubt);
    }
    return worst;
}

} // namespace

std::set<std::int64_t> framesMarkedBy(std::span<const AnimalMark> marks) {
    std::set<std::int64_t> frames;
    for (const AnimalMark& mark : marks) frames.insert(std::llround(mark.frame));
    return frames;
}

std::optional<std::vector<Body>> marksOfFrame(std::span<const AnimalMark> marks, std::int64_t frame) {
    std::optional<std::vector<Body>> animals;
    for (const AnimalMark& mark : marks) {
        if (std::llround(mark.frame) != frame) continue;
        if (!animals) animals.emplace();
        if (mark.body.length > 0) animals->push_back(mark.body);
    }
    return animals;
}

std::vector<AnimalMark> withFrame(std::vector<AnimalMark> marks, std::int64_t frame,
                                  const std::optional<std::vector<Body>>& animals) {
    std::erase_if(marks, [&](const AnimalMark& mark) { return std::llround(mark.frame) == frame; });
    if (animals)
        for (const Body& body : animals->empty() ? std::vector<Body>(1) : *animals)
            marks.push_back({static_cast<double>(frame), body});
    std::ranges::stable_sort(marks, {}, &AnimalMark::frame);
    return marks;
}

void markByDrag(std::vector<Body>& animals, Segment spine, bool isDog) {
    const Vec2 along = spine.to - spine.from;
    Body mark{
        spine.from + along / 2, 0, usualBuild * length(along), length(along), std::atan2(along.y, along.x), 1, isDog};
    if (const auto old = markUnder(animals, mark.centre); old != animals.end()) {
        mark.isDog = isDog || old->isDog;
        animals.erase(old);
    }
    std::erase_if(animals, [&](const Body& part) { return length(mark.ownPlaceOf(part.centre)) < 0.8; });
    animals.push_back(mark);
}

bool markByClick(std::vector<Body>& animals, Vec2 pixel, bool isDog, const Still& still,
                 std::span<const AnimalMark> others) {
    if (const auto old = markUnder(animals, pixel); old != animals.end()) {
        if (isDog)
            old->isDog = !old->isDog;
        else
            animals.erase(old);
        return true;
    }
    const double size =
        animals.empty()
            ? quantile(
                  others, [](const AnimalMark& mark) { return mark.body.length > 0 ? mark.body.length : missing; }, 0.5)
            : quantile(animals, &Body::length, 0.5);
    if (std::isnan(size)) return false;
    const cv::Mat image = cv::Mat(still.pixels).reshape(3, still.height);
    animals.push_back({pixel, 0, usualBuild * size, size, axisOfEdges(image, pixel, size), 1, isDog});
    return true;
}

Correction teachFromFrames(std::span<const MarkedFootage> footage, Progress& progress) {
    progress.begin("Reading the marked frames");
    std::vector<MarkedPicture> pictures;
    Survey marked;
    for (const auto& [files, marks] : footage) {
        Frames frames(files);
        for (const std::int64_t number : framesMarkedBy(marks)) {
            VideoFrame frame;
            frames.seek(number);
            if (!frames.next(frame))
                throw Error(fmt::format("{}: frame {} is marked, but cannot be read.", files[0].string(), number));
            pictures.push_back({frame.image, marksOfFrame(marks, number).value_or(std::vector<Body>())});
            marked.images.push_back(frame.image);
        }
    }
    Correction correction{teach(std::move(pictures), progress)};
    correction.leastSure = leastSureFrame(footage[0], marked, correction.teaching.taught, progress);
    return correction;
}

} // namespace drover
