#include "analysis/video/teaching/exercises.h"

#include "analysis/video/detectors/grey.h"
#include "analysis/video/detectors/network.h"
#include "core/base/range.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace drover {
namespace {

constexpr int cropSide = 64;
constexpr int cropsInAStrip = 8;
/// Of the usual length. Drover tries several scales, so a herd from afar must be no animal, nor a patch of one coat.
constexpr Range sizesOfAnimals{0.42, 2.3};

double logUniform(Random& random, double low, double high) {
    return std::exp(random.uniform(std::log(low), std::log(high)));
}

/// `paint(pixel)` gives a cover from 0 to 1, and a colour. The marked animals are spared.
template <class Paint>
void blendInto(cv::Mat3b crop, std::span<const Body> marks, const Paint& paint) {
    for (auto pixel = crop.begin(); pixel != crop.end(); ++pixel) {
        const cv::Point at = pixel.pos();
        const auto [cover, colour] = paint(at);
        const auto isOn = [&](const Body& mark) { return length(mark.ownPlaceOf({1.0 * at.x, 1.0 * at.y})) < 1; };
        if (cover == 0 || std::ranges::any_of(marks, isOn)) continue;
        for (int c = 0; c < 3; ++c)
            (*pixel)[c] = cv::saturate_cast<uchar>((*pixel)[c] + cover * (colour[c] - (*pixel)[c]));
    }
}

/// A few pictures show few things that are no animal. So specks and stripes of an animal's colour are added.
void paintLitter(Random& random, const cv::Scalar& coat, std::span<const Body> marks, cv::Mat& crop) {
    cv::Mat1b cover(crop.size(), 0);
    const auto anywhere = [&] { return Vec2{random.uniform(8, cropSide - 8), random.uniform(8, cropSide - 8)}; };
    const bool isStripe = random.chance(0.5);
    if (isStripe) {
        const Vec2 bend = anywhere();
        const Vec2 way = random.unitVector();
        const int width = cvRound(logUniform(random, 1, 14));
        for (const Vec2 end : {bend + cropSide * way, bend - cropSide * turned(way, 0.8 * random.normal())})
            cv::line(cover, cv::Point2d(bend.x, bend.y), cv::Point2d(end.x, end.y), 255, width);
    }
    for (std::size_t speck = 0, specks = isStripe ? 0 : 1 + random.below(3); speck < specks; ++speck) {
        const Vec2 at = anywhere();
        cv::circle(cover, cv::Point2d(at.x, at.y), static_cast<int>(random.below(3)), 255, cv::FILLED);
    }
    cv::GaussianBlur(cover, cover, {}, isStripe ? random.uniform(0.5, 3) : random.uniform(0.4, 1));
    const double strength = isStripe ? random.uniform(0.3, 1) : random.uniform(1, 3);
    blendInto(crop, marks, [&](cv::Point at) { return std::pair{strength * cover(at) / 255, coat}; });
}

/// Where a picture differs most from its surroundings, over about an animal's width.
std::vector<Vec2> busiestSpots(const cv::Mat& image, double zoom) {
    constexpr std::size_t most = 40;
    const double shrink = std::min(1.0, zoom / 2);
    cv::Mat fine;
    cv::Mat coarse;
    cv::resize(greyOf(image), fine, {}, std::max(shrink, 2.0 / image.cols), std::max(shrink, 2.0 / image.rows),
               cv::INTER_AREA);
    cv::blur(fine, coarse, {15, 15});
    cv::absdiff(fine, coarse, fine);
    cv::blur(fine, fine, {3, 3});
    std::vector<Vec2> spots;
    while (spots.size() < most) {
        cv::Point at;
        cv::minMaxLoc(fine, nullptr, nullptr, nullptr, &at);
        spots.push_back(Vec2{at.x + 0.5, at.y + 0.5} / shrink);
        cv::circle(fine, at, 12, 0, cv::FILLED);
    }
    return spots;
}

void relight(Random& random, double mostContrast, cv::Mat& crop) {
    const double gain = logUniform(random, 0.75, 1.35);
    const double gamma = logUniform(random, 0.8, 1.25);
    const double contrast = logUniform(random, 0.65, mostContrast);
    const double warmth = 0.04 * random.normal();
    const cv::Scalar mean = cv::mean(crop);
    cv::Mat3b curve(1, 256);
    for (int level = 0; level < 256; ++level) {
        for (int colour = 0; colour < 3; ++colour) {
            const double value = std::max(0.0, mean[colour] + contrast * (level - mean[colour])) / 255;
            curve(level)[colour] =
                cv::saturate_cast<uchar>(255 * gain * (1 + (colour - 1) * warmth) * std::pow(value, gamma));
        }
    }
    cv::LUT(crop, curve, crop);
    if (random.chance(0.4)) {
        const double across = random.uniform(0.4, 1.4);
        cv::GaussianBlur(crop, crop, {7, 7}, across, random.uniform(0.4, 1.4),
                         cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    }
}

/// The nearest mark to a cell, and how surely the cell should vote for it.
std::pair<const Body*, double> wantedAt(Vec2 place, std::span<const Body> marks) {
    const Body* own = nullptr;
    double nearness = 1e-9;
    double rival = 0;
    for (const Body& mark : marks) {
        const double reach = 0.15 * std::max(mark.length, 0.7 * Network::animalLength);
        const double squared = lengthSquared(mark.centre - place) / square(reach);
        const double near = squared > 16 ? 0 : std::exp(-squared / 2);
        rival = std::max(rival, std::min(near, nearness));
        if (near > nearness) own = &mark;
        nearness = std::max(near, nearness);
    }
    // A cell midway between two animals would vote for a third in the gap, so it is taught to keep quiet.
    return {own, own == nullptr ? 0 : std::min(1.0, 1.3 * nearness) * (1 - std::pow(rival / nearness, 1.5))};
}

double chanceOf(double odds) {
    return 1 / (1 + std::exp(-odds));
}

void slopesOfCell(const float* said, Vec2 place, std::span<const Body> marks, float* slopes) {
    const auto [own, wanted] = wantedAt(place, marks);
    const double miss = chanceOf(said[cell::odds]) - wanted;
    // Bare ground is far commoner in footage than in the exercises.
    const double worth = wanted < 0.01 ? 12 : 3;
    slopes[cell::odds] = static_cast<float>(worth * miss * (1.5 * std::abs(miss) + 0.02));
    if (own == nullptr || wanted < 0.2) return;
    const auto pull = [&, weight = wanted](int number, double value, double importance) {
        slopes[number] = static_cast<float>(importance * weight * std::clamp((said[number] - value) / 0.1, -1.0, 1.0));
    };
    pull(cell::offset, (own->centre.x - place.x) / cell::pixels, 0.25);
    pull(cell::offset + 1, (own->centre.y - place.y) / cell::pixels, 0.25);
    pull(cell::length, std::log(own->length / Network::animalLength), 1);
    pull(cell::build, std::log(own->width / own->length), 0.6);
    pull(cell::axis, std::cos(2 * own->axis), 1);
    pull(cell::axis + 1, std::sin(2 * own->axis), 1);
    // The network was trained to heed no colour, and dogs are few, so their kind weighs much.
    slopes[cell::dogOdds] =
        static_cast<float>((own->isDog ? 15 : 5) * wanted * (chanceOf(said[cell::dogOdds]) - (own->isDog ? 1 : 0)));
}

} // namespace

void Exercise::slopesOf(const FeatureMap& answer, FeatureMap& slopes) const {
    constexpr int cells = cropSide / cell::pixels;
    slopes.shape(answer.size(), answer.depth());
    slopes.clear();
    // The cells at a crop's edge see too little of their animals.
    for (int crop = 0; crop < cropsInAStrip; ++crop)
        for (int y = 2; y < cells - 1; ++y)
            for (int x = 2; x < cells - 1; ++x)
                slopesOfCell(answer.at(crop * cells + x, y), cell::pixels * Vec2{1.0 * x, 1.0 * y}, marks[crop],
                             slopes.at(crop * cells + x, y));
}

void Exercises::add(const MarkedPicture& picture, double zoom, std::span<const Vec2> lures) {
    for (const Body& mark : picture.marks) (mark.isDog ? dogs_ : animals_).push_back({sources_.size(), mark.centre});
    for (const Body& mark : picture.marks) {
        cv::Mat back;
        const int side = std::clamp(cvRound(mark.width / 2), 1, 100);
        cv::getRectSubPix(picture.image, {side, side}, cv::Point2d(mark.centre.x, mark.centre.y), back);
        coats_.push_back(cv::mean(back));
    }
    for (const Vec2 spot : busiestSpots(picture.image, zoom))
        if (std::ranges::none_of(picture.marks,
                                 [&](const Body& mark) { return length(mark.centre - spot) < mark.length; }))
            lures_.push_back({sources_.size(), spot});
    for (const Vec2 lure : lures) lures_.push_back({sources_.size(), lure});
    Source& source = sources_.emplace_back(Source{{picture.image}, picture.marks, zoom, cv::mean(picture.image)});
    while (std::min(source.halvings.back().cols, source.halvings.back().rows) > 32) {
        cv::Mat half;
        cv::resize(source.halvings.back(), half, {}, 0.5, 0.5, cv::INTER_AREA);
        source.halvings.push_back(half);
    }
}

std::vector<Body> Exercises::show(const Spot& spot, double scale, Vec2 place, Random& random, cv::Mat& crop) const {
    const Source& source = sources_[spot.source];
    const double zoom = scale * source.zoom;
    const Vec2 turn =
        random.chance(0.7) ? random.unitVector() : direction(static_cast<double>(random.below(4)) * pi / 2);
    const double squeeze = logUniform(random, 0.9, 1.11);
    const Vec2 east = (random.chance(0.5) ? zoom : -zoom) / squeeze * turn;
    const Vec2 south = zoom * squeeze * Vec2{-turn.y, turn.x};
    const auto carried = [&](Vec2 step) { return step.x * east + step.y * south; };

    const int level = std::clamp(cvFloor(-std::log2(zoom) + 0.4), 0, static_cast<int>(source.halvings.size()) - 1);
    const double step = std::ldexp(1, level);
    const Vec2 origin = place + carried(Vec2{step - 1, step - 1} / 2 - spot.pixel);
    cv::warpAffine(source.halvings[static_cast<std::size_t>(level)], crop,
                   cv::Matx23d(step * east.x, step * south.x, origin.x, step * east.y, step * south.y, origin.y),
                   crop.size(), cv::INTER_LINEAR, cv::BORDER_CONSTANT, source.margin);

    std::vector<Body> marks;
    for (Body mark : source.marks) {
        mark.centre = place + carried(mark.centre - spot.pixel);
        if (length(mark.centre - Vec2{cropSide, cropSide} / 2) > cropSide) continue;
        const Vec2 spine = carried(mark.length * direction(mark.axis));
        mark.width *= square(zoom) * mark.length / length(spine);
        mark.length = length(spine);
        mark.axis = std::atan2(spine.y, spine.x);
        marks.push_back(mark);
    }
    return marks;
}

void Exercises::addNeighbour(double scale, Random& random, cv::Mat& crop, std::vector<Body>& marks) const {
    const Vec2 beside = marks.empty() ? Vec2{cropSide, cropSide} / 2 : marks[random.below(marks.size())].centre;
    const Vec2 place = beside + scale * Network::animalLength * random.uniform(0.4, 0.9) * random.unitVector();
    if (length(place - Vec2{cropSide, cropSide} / 2) > cropSide / 2.0) return;
    cv::Mat other(crop.size(), crop.type());
    const Body added = std::ranges::min(show(animals_[random.below(animals_.size())], scale, place, random, other), {},
                                        [&](const Body& mark) { return length(mark.centre - place); });
    if (std::ranges::any_of(marks, [&](const Body& mark) {
            return length(mark.ownPlaceOf(place)) + length(added.ownPlaceOf(mark.centre)) < 3.4;
        }))
        return;
    blendInto(crop, marks, [&](cv::Point at) {
        if (lengthSquared(Vec2{1.0 * at.x, 1.0 * at.y} - place) > square(0.63 * added.length))
            return std::pair{0.0, cv::Scalar()};
        const double cover = std::clamp(4 * (1.25 - length(added.ownPlaceOf({1.0 * at.x, 1.0 * at.y}))), 0.0, 1.0);
        return std::pair{cover, cv::Scalar(other.at<cv::Vec3b>(at))};
    });
    marks.push_back(added);
}

std::vector<Body> Exercises::drawCrop(Random& random, cv::Mat& crop) const {
    const double kind = random.uniform();
    const std::vector<Spot>* spots = kind < 0.5 ? &animals_ : &lures_;
    if (kind < 0.12 && !dogs_.empty()) spots = &dogs_;
    const bool anywhere = kind > 0.9 || spots->empty();
    Spot spot = anywhere ? Spot{random.below(sources_.size())} : (*spots)[random.below(spots->size())];
    const cv::Size picture = sources_[spot.source].halvings[0].size();
    if (anywhere) spot.pixel = {random.uniform(0, picture.width), random.uniform(0, picture.height)};
    const double scale =
        random.chance(kind < 0.5 ? 0.15 : 0.5) ? logUniform(random, 0.2, 4) : std::exp(0.22 * random.normal());
    std::vector<Body> marks =
        show(spot, scale, cropSide * Vec2{random.uniform(0.25, 0.75), random.uniform(0.25, 0.75)}, random, crop);
    const bool crowds = random.chance(marks.empty() ? 0.1 : 0.5);
    for (std::size_t tries = crowds ? 2 + random.below(7) : 0; tries > 0; --tries)
        addNeighbour(scale, random, crop, marks);
    if (random.chance(0.3)) paintLitter(random, coats_[random.below(coats_.size())], marks, crop);
    relight(random, marks.empty() ? 4 : 1.4, crop);
    return sizesOfAnimals.contains(scale) ? marks : std::vector<Body>();
}

Exercise Exercises::draw(Random& random) const {
    Exercise exercise{cv::Mat(cropSide, cropsInAStrip * cropSide, CV_8UC3)};
    for (int left = 0; left < exercise.strip.cols; left += cropSide) {
        cv::Mat crop = exercise.strip.colRange(left, left + cropSide);
        exercise.marks.push_back(drawCrop(random, crop));
    }
    return exercise;
}

} // namespace drover
