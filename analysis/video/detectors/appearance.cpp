#include "analysis/video/detectors/appearance.h"

#include "analysis/video/detectors/grey.h"
#include "core/base/statistics.h"
#include "core/base/vec2.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace drover {

namespace {

constexpr double pixelsSampled = 400'000;
/// The animals are taken to cover at least this share of the picture.
constexpr double leastCover = 0.0003;

double brightnessOf(const cv::Vec3d& colour) {
    return (colour[0] + colour[1] + colour[2]) / 3;
}

struct Colours {
    cv::Vec3d mean;
    cv::Matx33d precision;

    static Colours of(std::span<const cv::Vec3d> colours) {
        Colours result;
        const auto count = static_cast<double>(std::max<std::size_t>(colours.size(), 1));
        for (const cv::Vec3d& colour : colours) result.mean += colour / count;
        cv::Matx33d spread = 4 * cv::Matx33d::eye(); // a sensor's noise, which also keeps grey footage invertible
        for (const cv::Vec3d& colour : colours)
            spread += (colour - result.mean) * (colour - result.mean).t() * (1 / count);
        result.precision = spread.inv();
        return result;
    }
    double distanceTo(const cv::Vec3d& colour) const {
        return std::sqrt((colour - mean).dot(precision * (colour - mean)));
    }
};

std::vector<cv::Vec3d> sampledColours(std::span<const cv::Mat> images, const cv::Mat& region) {
    const int stride =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(images.size() * images[0].total()) / pixelsSampled)));
    std::vector<cv::Vec3d> colours;
    for (const cv::Mat& image : images) {
        cv::Mat smooth;
        cv::blur(image, smooth, {3, 3});
        for (int y = 0; y < image.rows; y += stride)
            for (int x = 0; x < image.cols; x += stride)
                if (region.at<uchar>(y, x) != 0) colours.emplace_back(smooth.at<cv::Vec3b>(y, x));
    }
    return colours;
}

/// The mean of the colours in the outer quarter between the ground and the extreme, on one side.
cv::Vec3d tailOf(std::span<const cv::Vec3d> colours, double ground, double extreme) {
    std::vector<cv::Vec3d> tail;
    std::ranges::copy_if(colours, std::back_inserter(tail), [&](const cv::Vec3d& colour) {
        return (brightnessOf(colour) - ground) * (extreme - ground) >= 0.75 * square(extreme - ground);
    });
    return Colours::of(tail).mean;
}

cv::Mat pixelQuantile(std::span<const cv::Mat> greys, double fraction) {
    cv::Mat result(greys[0].size(), CV_8U);
    std::vector<uchar> values(greys.size());
    const auto chosen = values.begin() + std::lround(fraction * static_cast<double>(values.size() - 1));
    for (std::size_t pixel = 0; pixel < result.total(); ++pixel) {
        for (std::size_t i = 0; i < greys.size(); ++i) values[i] = greys[i].data[pixel];
        std::ranges::nth_element(values, chosen);
        result.data[pixel] = *chosen;
    }
    return result;
}

} // namespace

void Appearance::likenessOf(const cv::Mat& image, cv::Mat& likeness) const {
    if (background.empty()) {
        cv::transform(image, likeness, weights);
        return;
    }
    const double sign = shade == Shade::light ? gain : -gain;
    cv::addWeighted(greyOf(image), sign, background, -sign, 0, likeness);
}

/// Fisher's discriminant. The ground varies most in brightness, so that counts least, and a shadow still looks like
/// ground.
Appearance appearanceByColour(std::span<const cv::Mat> images, const cv::Mat& region, Shade shade,
                              std::span<const cv::Vec3d> examples) {
    const std::vector<cv::Vec3d> colours = sampledColours(images, region);
    std::vector<double> levels(colours.size());
    std::ranges::transform(colours, levels.begin(), brightnessOf);
    const double middle = median(levels);
    const double spread =
        std::min(middle - quantile(levels, 0.3), quantile(levels, 0.7) - middle) / 0.52; // as of a normal distribution
    std::vector<cv::Vec3d> usual;
    std::ranges::copy_if(colours, std::back_inserter(usual), [&](const cv::Vec3d& colour) {
        return std::abs(brightnessOf(colour) - middle) <= 3 * spread + 2;
    });
    const Colours ground = Colours::of(usual);

    const cv::Vec3d light = tailOf(colours, middle, quantile(levels, 1 - leastCover));
    const cv::Vec3d dark = tailOf(colours, middle, quantile(levels, leastCover));
    // A light animal casts a dark shadow, but a dark one casts no light.
    if (shade == Shade::detect)
        shade = ground.distanceTo(light) > std::max(6.0, 0.5 * ground.distanceTo(dark)) ? Shade::light : Shade::dark;
    cv::Vec3d animal = shade == Shade::light ? light : dark;
    if (!examples.empty()) animal = Colours::of(examples).mean;
    const double contrast = ground.distanceTo(animal);
    const cv::Vec3d axis = ground.precision * (animal - ground.mean) * (animalLevel / std::max(square(contrast), 1e-9));
    return {.shade = brightnessOf(animal) > middle ? Shade::light : Shade::dark,
            .weights = cv::Matx14d(axis[0], axis[1], axis[2], -axis.dot(ground.mean)),
            .contrast = contrast};
}

Appearance appearanceByBackground(std::span<const cv::Mat> images, const cv::Mat& region, Shade shade) {
    std::vector<cv::Mat> greys(images.size());
    std::ranges::transform(images, greys.begin(), greyOf);
    const cv::Mat usual = pixelQuantile(greys, 0.5);
    std::vector<double> changes;
    const std::size_t stride =
        static_cast<std::size_t>(static_cast<double>(greys.size() * usual.total()) / (2 * pixelsSampled)) | 1U;
    for (const cv::Mat& grey : greys)
        for (std::size_t pixel = 0; pixel < usual.total(); pixel += stride)
            if (region.data[pixel] != 0) changes.push_back(grey.data[pixel] - usual.data[pixel]);
    const double noise = std::max(2.0, (quantile(changes, 0.7) - quantile(changes, 0.3)) / 1.05);
    const double lighter = quantile(changes, 1 - leastCover);
    const double darker = -quantile(changes, leastCover);
    if (shade == Shade::detect) shade = lighter > 0.7 * darker ? Shade::light : Shade::dark;
    const double level = std::max(1.0, 0.85 * (shade == Shade::light ? lighter : darker));
    // Leaning to the ground's side keeps an animal that stands for over half the time out of the background.
    return {.shade = shade,
            .background = pixelQuantile(greys, shade == Shade::light ? 0.35 : 0.65),
            .gain = animalLevel / level,
            .contrast = level / noise};
}

} // namespace drover
