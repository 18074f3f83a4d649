#include "analysis/video/detectors/contrast.h"

#include "analysis/video/detectors/appearance.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace drover {
namespace {

constexpr double leastContrast = 6;

enum class Against : std::uint8_t { background, colour, either };

class ContrastDetector : public Detector {
public:
    ContrastDetector(const Survey& survey, const DetectorSettings& settings, Against against)
        : threshold_(settings.threshold) {
        std::vector<cv::Vec3d> colours;
        for (const auto& [image, pixel] : survey.examples) {
            const cv::Rect spot = cv::Rect(static_cast<int>(pixel.x) - 1, static_cast<int>(pixel.y) - 1, 3, 3) &
                                  cv::Rect({}, image.size());
            colours.emplace_back(cv::mean(image(spot)).val);
        }
        appearance_ = appearanceByColour(survey.images, survey.region, settings.shade, colours);
        if (against == Against::background || (against == Against::either && !survey.cameraMoves)) {
            const Appearance moving = appearanceByBackground(survey.images, survey.region,
                                                             colours.empty() ? settings.shade : appearance_.shade);
            if (against == Against::background || moving.contrast >= leastContrast) appearance_ = moving;
        }
        if (std::cmp_less(cv::countNonZero(survey.region), survey.region.total())) region_ = survey.region;
        if (appearance_.contrast >= leastContrast || !colours.empty())
            measureSize(survey.images, survey.examples, settings.area);
    }

    void find(const cv::Mat& image, Found& found, bool maskOnly) final {
        appearance_.likenessOf(image, found.likeness);
        cv::threshold(found.likeness, found.mask, threshold_ * animalLevel, 255, cv::THRESH_BINARY);
        if (!region_.empty()) found.mask &= region_;
        found.bodies = maskOnly
                           ? std::vector<Body>()
                           : bodiesIn({image, found.likeness, found.mask, appearance_.shade == Shade::light}, size_);
    }

    BodySize size() const override { return size_; }
    bool recognisesAnimals() const override { return false; }

    std::string description() const override {
        return fmt::format("{} animals, found by {}", appearance_.shade == Shade::light ? "light" : "dark",
                           appearance_.background.empty() ? "colour" : "their difference from the background");
    }
    std::map<std::string, std::string> chosen() const override {
        return {{"video.method", appearance_.background.empty() ? "their colour" : "the background"},
                {"video.animals", appearance_.shade == Shade::light ? "lighter" : "darker"},
                {"video.area", rounded(size_.area, 2)}};
    }

private:
    void measureSize(std::span<const cv::Mat> images, std::span<const std::pair<cv::Mat, Vec2>> examples,
                     std::optional<double> area);

    Appearance appearance_;
    cv::Mat region_; ///< empty for the whole picture
    double threshold_;
    BodySize size_;
};

void ContrastDetector::measureSize(std::span<const cv::Mat> images, std::span<const std::pair<cv::Mat, Vec2>> examples,
                                   std::optional<double> area) {
    // The median by area, so that a hundred specks do not outvote ten animals.
    const auto typical = [](std::vector<Body> bodies) {
        std::ranges::sort(bodies, {}, &Body::area);
        double rest = 0;
        for (const Body& body : bodies) rest += body.area;
        auto middle = bodies.begin();
        for (rest *= 0.4; middle != bodies.end() && (rest -= middle->area) > 0;) ++middle;
        std::vector<double> widths;
        std::vector<double> gaps;
        for (const Body& body : bodies) {
            const double gap = std::abs(std::log(body.area / middle->area));
            if (gap < 0.3) widths.push_back(body.width);
            if (gap < 0.7) gaps.push_back(gap);
        }
        // The more alike the animals are, the sooner a large one is two that overlap.
        return bodies.empty() ? BodySize()
                              : BodySize{median(widths), middle->area,
                                         std::clamp(std::exp(5 * median(gaps)), 1.35, BodySize().pairShare)};
    };
    // A first guess at the width from the thickness of the mask, then rounds of splitting by it.
    Found found;
    std::vector<double> thickness;
    for (const cv::Mat& image : images.first(std::min<std::size_t>(3, images.size()))) {
        find(image, found, true);
        cv::Mat1f depth;
        cv::distanceTransform(found.mask, depth, cv::DIST_L2, cv::DIST_MASK_3);
        std::ranges::copy_if(depth, std::back_inserter(thickness), [](float value) { return value > 0; });
    }
    size_ = {std::fmax(3, 3 * median(thickness)), 0};
    for (int round = 0; round < 2; ++round) {
        std::vector<Body> bodies;
        for (std::size_t i = round; i < images.size() + (images.size() == 1 ? round : 0); i += 3) {
            find(images[i % images.size()], found, false);
            bodies.insert(bodies.end(), found.bodies.begin(), found.bodies.end());
        }
        const BodySize measured = typical(bodies);
        if (measured.area == 0) return;
        size_ = {measured.width, round == 1 ? measured.area : 0, measured.pairShare};
    }
    std::vector<double> clicked;
    const double usual = std::exchange(size_.area, 0);
    for (const auto& [image, point] : examples) {
        find(image, found, false);
        const auto body = std::ranges::min_element(found.bodies, {}, [at = point](const Body& one) {
            return length(one.centre - at) - std::sqrt(one.area) / 2;
        });
        if (body != found.bodies.end()) clicked.push_back(body->area);
    }
    size_.area = area.value_or(clicked.empty() ? usual : median(clicked));
    size_.width *= std::sqrt(size_.area / usual);
}

DetectorEntry entryAgainst(std::string name, Against against) {
    return {std::move(name), [against](const Survey& survey, const DetectorSettings& settings) {
                auto detector = std::make_unique<ContrastDetector>(survey, settings, against);
                return detector->size().area > 0 ? std::move(detector) : nullptr;
            }};
}

} // namespace

DetectorEntry backgroundDetector() {
    return entryAgainst("background", Against::background);
}

DetectorEntry colourDetector() {
    return entryAgainst("colour", Against::colour);
}

DetectorEntry contrastDetector() {
    return entryAgainst("contrast", Against::either);
}

} // namespace drover
