#include "analysis/video/detectors/network_detector.h"

#include "analysis/video/detectors/grey.h"
#include "analysis/video/detectors/kernels.h"
#include "analysis/video/detectors/network.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <filesystem>

namespace drover {
namespace {

constexpr Range zooms{1.0 / 32, 2.5};
constexpr double toleratedMisfit = 0.2; // of the logarithm of the animals' length
constexpr double clearEvidence = 0.25;  // one animal that is beyond doubt
constexpr double mostPixelsSearched = 3e7;
constexpr int framesBetweenSearches = 10;
constexpr int framesBetweenWholeLooks = 5; // in a hurry; so an animal that comes into view is found within a second

/// The animals of one picture at one zoom.
struct Look {
    double zoom = 1;
    std::vector<Body> bodies;

    /// Only sure animals count, since any ground has faint likenesses of one at some scale.
    double evidence() const {
        double sum = 0;
        for (const Body& body : bodies) sum += std::max(0.0, body.confidence - 0.6);
        return sum;
    }

    /// For choosing between scales. The ground has more small likenesses of an animal than large ones, such as tussocks
    /// under a low sun, so each counts by its length, and doubtful ones count against.
    double weight() const {
        double sum = 0;
        for (const Body& body : bodies) sum += (body.confidence - 0.6) * body.length;
        return sum;
    }

    bool outweighs(const Look& other, double times = 1) const {
        return evidence() > 0 && (other.evidence() == 0 || weight() > std::max(other.weight(), times * other.weight()));
    }

    /// Its animals are sure on the whole, and are not just the likeliest of many specks.
    bool isBeyondDoubt(double animals) const {
        return evidence() >= animals * clearEvidence && quantile(bodies, &Body::confidence, 0.5) > 0.7;
    }

    double usualLength() const {
        const double surer = quantile(bodies, &Body::confidence, 0.5);
        return quantile(
            bodies, [&](const Body& body) { return body.confidence >= surer ? body.length : missing; }, 0.5);
    }

    /// At which its animals would have the length that the network knows best; none if they nearly have it.
    std::optional<double> betterZoom() const {
        const double wanted = zooms.clamp(Network::animalLength / usualLength());
        return std::abs(std::log(wanted / zoom)) < toleratedMisfit ? std::nullopt : std::optional(wanted);
    }
};

const Look& bestOf(std::span<const Look> looks) {
    return *std::ranges::max_element(looks, [](const Look& one, const Look& other) { return other.outweighs(one); });
}

/// Enlarging costs the most, so it is left for small pictures.
bool canBeEnlarged(const cv::Mat& image) {
    return image.total() < 1'000'000;
}

class NetworkDetector : public Detector {
public:
    NetworkDetector(const Survey& survey, const DetectorSettings& settings)
        : network_(kernelsFor(settings)), region_(survey.region), settings_(settings) {
        // A clip may begin far from its herd, and one frame may show only specks. So each scale is judged by several.
        std::vector<Look> sums;
        double pixels = 0;
        const std::size_t count = survey.images.size();
        for (std::size_t i = 0;
             i < count && pixels < mostPixelsSearched && (sums.empty() || !bestOf(sums).isBeyondDoubt(8)); ++i) {
            const cv::Mat& image = survey.images[surveyOrder(i, count)];
            pixels += static_cast<double>(image.total());
            for (const Look& look : looksFrom(image, canBeEnlarged(image) ? 2 : 1)) {
                const auto sum = std::ranges::find(sums, look.zoom, &Look::zoom);
                if (sum == sums.end())
                    sums.push_back(look);
                else
                    sum->bodies.insert(sum->bodies.end(), look.bodies.begin(), look.bodies.end());
            }
        }
        const Look& best = bestOf(sums);
        if (best.evidence() < clearEvidence / 2) return;
        zoom_ = best.betterZoom().value_or(best.zoom);
        recentEvidence_ = best.evidence();
        size_ = {quantile(best.bodies, &Body::width, 0.5), quantile(best.bodies, &Body::area, 0.5)};
    }

    std::size_t nearMissesIn(const cv::Mat& image) override {
        constexpr double faintest = 0.2;
        const double usual = std::min(settings_.confidence, DetectorSettings().confidence);
        return static_cast<std::size_t>(
            std::ranges::count_if(inRegion(image, {zoom_, network_.find(image, zoom_, faintest)}).bodies,
                                  [&](const Body& body) { return body.confidence < usual; }));
    }

    void hurry() override { hurries_ = true; }

    void find(const cv::Mat& image, Found& found, bool /*maskOnly*/) override {
        const bool glances = hurries_ && ++framesSinceWholeLook_ % framesBetweenWholeLooks != 0;
        auto near = glances ? network_.findNear(last_, image, zoom_, settings_.confidence) : std::nullopt;
        Look look = near ? inRegion(image, {zoom_, std::move(*near)}) : fitted(image, lookAt(image, zoom_));
        // Stills can jump in scale, and a herd can come back into view from another height.
        ++framesSinceSearch_;
        if (look.evidence() < 0.3 * recentEvidence_ ||
            (look.evidence() < clearEvidence && framesSinceSearch_ >= framesBetweenSearches)) {
            framesSinceSearch_ = 0;
            if (Look other = search(image); other.isBeyondDoubt(2) && other.outweighs(look, 2)) look = std::move(other);
        } else if (framesSinceSearch_ >= framesBetweenSearches) {
            // Coarser scales cost little, and a look at them frees a scale that has caught on the ground's texture.
            framesSinceSearch_ = 0;
            if (Look other = bestOf(looksFrom(image, look.zoom / 2.5));
                other.evidence() > clearEvidence && other.outweighs(look, 2))
                look = fitted(image, std::move(other));
        }
        recentEvidence_ = look.evidence();
        if (look.evidence() >= clearEvidence) zoom_ = look.zoom;
        found.bodies = last_ = std::move(look.bodies);
        found.likeness = greyOf(image);
        found.mask = cv::Mat::zeros(image.size(), CV_8U);
        for (const Body& body : found.bodies)
            cv::ellipse(found.mask,
                        cv::RotatedRect(cv::Point2d(body.centre.x, body.centre.y), cv::Size2d(body.length, body.width),
                                        static_cast<float>(toDegrees(body.axis))),
                        255, cv::FILLED);
    }

    BodySize size() const override { return size_; }
    bool recognisesAnimals() const override { return true; }
    bool isBuiltIn() const override { return network_.kernels() == builtInKernels(); }

    std::string description() const override {
        if (!settings_.model.empty())
            return "animals found by the network " + std::filesystem::path(settings_.model).filename().string();
        return fmt::format("animals found by the {} network", settings_.taught.empty() ? "built-in" : "taught");
    }
    std::map<std::string, std::string> chosen() const override {
        return {{"video.method", "the network"}, {"video.animals", "any"}, {"video.area", rounded(size().area, 2)}};
    }

private:
    Look lookAt(const cv::Mat& image, double zoom) {
        return inRegion(image, {zoom, network_.find(image, zoom, settings_.confidence)});
    }

    Look inRegion(const cv::Mat& image, Look look) const {
        // An animal that the picture's edge cuts may have its centre just outside.
        for (Body& body : look.bodies)
            body.centre = {std::clamp(body.centre.x, 0.0, image.cols - 1.0),
                           std::clamp(body.centre.y, 0.0, image.rows - 1.0)};
        std::erase_if(look.bodies, [&](const Body& body) {
            return !region_.empty() && (region_.at<uchar>(cvFloor(body.centre.y), cvFloor(body.centre.x)) == 0 ||
                                        region_.at<uchar>(cvCeil(body.centre.y), cvCeil(body.centre.x)) == 0);
        });
        return look;
    }

    /// Looks again until the animals have the size that the network knows best.
    Look fitted(const cv::Mat& image, Look look) {
        for (int round = 0; round < 2 && look.evidence() >= clearEvidence; ++round) {
            const std::optional<double> wanted = look.betterZoom();
            if (!wanted) break;
            Look next = lookAt(image, *wanted);
            if (next.weight() < look.weight() - 0.3 * std::abs(look.weight())) break;
            look = std::move(next);
        }
        return look;
    }

    /// At that zoom and its halvings.
    std::vector<Look> looksFrom(const cv::Mat& image, double zoom) {
        constexpr double shortestSide = 100;
        std::vector looks{lookAt(image, zoom)};
        while (looks.back().zoom / 2 * std::min(image.cols, image.rows) >= shortestSide)
            looks.push_back(lookAt(image, looks.back().zoom / 2));
        return looks;
    }

    Look search(const cv::Mat& image) {
        Look best = bestOf(looksFrom(image, 1));
        if (best.evidence() < 4 * clearEvidence && canBeEnlarged(image))
            if (Look look = lookAt(image, 2); look.evidence() > clearEvidence && look.outweighs(best))
                best = std::move(look);
        return fitted(image, std::move(best));
    }

    Network network_;
    cv::Mat region_;
    DetectorSettings settings_;
    BodySize size_;

    double zoom_ = 1;
    double recentEvidence_ = 0;
    int framesSinceSearch_ = 0;
    bool hurries_ = false;
    int framesSinceWholeLook_ = 0;
    std::vector<Body> last_;
};

} // namespace

DetectorEntry networkDetector() {
    return {"network", [](const Survey& survey, const DetectorSettings& settings) {
                auto detector = std::make_unique<NetworkDetector>(survey, settings);
                return detector->size().area > 0 ? std::move(detector) : nullptr;
            }};
}

} // namespace drover
