#include "analysis/maps/mosaic.h"

#include "analysis/video/frames.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

namespace drover {
namespace {

/// A frame on a part of a grid. Its alpha is 0 beyond the frame.
struct LaidFrame {
    cv::Rect part;
    cv::Mat4b pixels;
};

constexpr std::uint8_t underAnAnimal = 1; // as an alpha

double groundPerPixel(const FootageLink& link, std::int64_t frame, Vec2 near) {
    const Vec2 pixel = link.pixelOf(frame, near);
    return length(link.groundOf(frame, pixel + Vec2{1, 0}) - link.groundOf(frame, pixel));
}

MapGrid gridForFootage(const Box& area, double finest) {
    return MapGrid::over(area, std::fmax(finest, std::max(area.size.x, area.size.y) / mostGroundPixels));
}

cv::Point2d pixelOn(const MapGrid& grid, Vec2 point) {
    return {(point.x - grid.northWest.x) / grid.cell - 0.5, (grid.northWest.y - point.y) / grid.cell - 0.5};
}

LaidFrame laidOn(const MapGrid& grid, Frames& frames, const FootageLink& link, std::int64_t number) {
    VideoFrame frame;
    frames.seek(number);
    if (!link.covers(number) || !frames.next(frame))
        throw Error(fmt::format("{}: frame {} cannot be read.", link.files[0].string(), number));
    const cv::Point2d zero = pixelOn(grid, {});
    const cv::Matx33d toGrid =
        cv::Matx33d(1 / grid.cell, 0, zero.x, 0, -1 / grid.cell, zero.y, 0, 0, 1) * cv::Matx33d(link.of(number).data());
    const double shrink =
        grid.cell /
        groundPerPixel(link, number, link.groundOf(number, {frame.image.cols / 2.0, frame.image.rows / 2.0}));
    if (shrink > 1.3)
        cv::GaussianBlur(frame.image, frame.image, {}, std::min(8.0, 0.4 * shrink)); // or grass would alias
    cv::cvtColor(frame.image, frame.image, cv::COLOR_BGR2BGRA);
    cv::Mat4b whole;
    cv::warpPerspective(frame.image, whole, toGrid, {grid.width, grid.height});
    cv::Mat1b alpha;
    cv::extractChannel(whole, alpha, 3);
    whole.setTo(0, alpha < 255);
    const cv::Rect part = cv::boundingRect(alpha);
    return {part, whole(part).clone()};
}

/// With room for their shadows.
void takeOutAnimals(LaidFrame& laid, const MapGrid& grid, const Recording& recording, const Frame& frame,
                    double usualLength) {
    constexpr double radiusInLengths = 0.85;
    cv::Mat1b hidden(laid.pixels.size(), 0);
    const auto hide = [&](Vec2 point) {
        if (grid.indexOf(point) < grid.size())
            cv::circle(hidden, cv::Point(pixelOn(grid, point)) - laid.part.tl(),
                       cvCeil(radiusInLengths * usualLength / grid.cell), 255, cv::FILLED);
    };
    for (std::size_t row = frame.begin; row < frame.end; ++row) hide(recording.tracks.position[row]);
    for (const Detection& one :
         std::ranges::equal_range(recording.footage->detections, frame.number, {}, &Detection::frame))
        hide(recording.footage->groundOf(one.frame, one.pixel));
    cv::Mat1b alpha;
    cv::extractChannel(laid.pixels, alpha, 3);
    laid.pixels.setTo(cv::Scalar(0, 0, 0, underAnAnimal), hidden & alpha);
}

cv::Vec4b medianAt(std::span<const LaidFrame> frames, cv::Point at,
                   std::array<std::vector<std::uint8_t>, 3>& channels) {
    cv::Vec4b median;
    for (std::vector<std::uint8_t>& channel : channels) channel.clear();
    for (const LaidFrame& frame : frames) {
        if (!frame.part.contains(at)) continue;
        const cv::Vec4b pixel = frame.pixels(at - frame.part.tl());
        median[3] = std::max(median[3], pixel[3]);
        for (int c = 0; c < 3 && pixel[3] == 255; ++c) channels[c].push_back(pixel[c]);
    }
    for (int c = 0; c < 3 && median[3] == 255; ++c) {
        const auto middle = channels[c].begin() + std::ssize(channels[c]) / 2;
        std::ranges::nth_element(channels[c], middle);
        median[c] = *middle;
    }
    return median;
}

/// Each pixel that was only seen under an animal takes the mean of the nearest ground.
void fillHoles(cv::Mat4b& picture) {
    cv::Mat1b alpha;
    for (int side = 9; side < picture.cols + picture.rows; side *= 3) {
        cv::extractChannel(picture, alpha, 3);
        std::vector<cv::Point> holes;
        cv::findNonZero(alpha == underAnAnimal, holes);
        if (holes.empty()) return;
        cv::Mat4f means;
        cv::boxFilter(picture, means, CV_32F, {side, side});
        for (const cv::Point hole : holes)
            if (const cv::Vec4f mean = means(hole); mean[3] > 25) picture(hole) = mean * (255 / mean[3]);
    }
}

} // namespace

Raster frameOnTheGround(const Recording& recording, std::int64_t frame, const Box& area) {
    const FootageLink& link = *recording.footage;
    const MapGrid grid = gridForFootage(area, groundPerPixel(link, frame, area.centre));
    Frames frames(link.files);
    const LaidFrame laid = laidOn(grid, frames, link, frame);
    Raster raster{grid, std::vector<std::uint32_t>(grid.size())};
    if (!laid.part.empty())
        laid.pixels.copyTo(cv::Mat(grid.height, grid.width, CV_8UC4, raster.pixels.data())(laid.part));
    return raster;
}

Raster mosaicOf(const Recording& recording, const Box& area) {
    const FootageLink& link = *recording.footage;
    const std::vector<Frame>& tracked = recording.tracks.frames;
    Frames frames(link.files);
    const double finest = groundPerPixel(link, tracked[0].number, recording.tracks.position[0]);
    const MapGrid grid = gridForFootage(area, finest);
    const double measured = quantile(recording.tracks.body, &BodyShape::length, 0.5);
    const double usualLength = measured > 0 ? measured : finest * frames.size().width / 30;
    // A long flight needs more frames, so that several show each place.
    const double views = length(area.size) / (finest * frames.size().height);
    const std::size_t count = std::min(tracked.size(), static_cast<std::size_t>(std::fmin(40, 11 + 3 * views)));
    std::vector<LaidFrame> laid;
    for (std::size_t i = 0; i < count; ++i) {
        const Frame& frame = tracked[i * (tracked.size() - 1) / std::max<std::size_t>(1, count - 1)];
        if (LaidFrame one = laidOn(grid, frames, link, frame.number); !one.part.empty())
            takeOutAnimals(laid.emplace_back(std::move(one)), grid, recording, frame, usualLength);
    }
    Raster raster{grid, std::vector<std::uint32_t>(grid.size())};
    cv::Mat4b picture(grid.height, grid.width, reinterpret_cast<cv::Vec4b*>(raster.pixels.data()));
    parallelFor(static_cast<std::size_t>(grid.height), 16, [&](std::size_t begin, std::size_t end) {
        std::array<std::vector<std::uint8_t>, 3> channels;
        for (cv::Point at(0, static_cast<int>(begin)); std::cmp_less(at.y, end); ++at.y)
            for (at.x = 0; at.x < grid.width; ++at.x) picture(at) = medianAt(laid, at, channels);
    });
    fillHoles(picture);
    return raster;
}

} // namespace drover
