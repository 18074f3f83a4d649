#include "analysis/video/detectors/network.h"

#include "analysis/video/detectors/built_in_network.h"
#include "core/base/error.h"
#include "core/base/text_file.h"

#include <opencv2/dnn.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace drover {
namespace {

constexpr int cellPixels = 4;
constexpr int numbersInACell = 7;
constexpr int sideMultiple = 16;
constexpr int largestTile = 1280; // pixels a side, which keeps the memory small for any picture
constexpr int tileMargin = 32;
constexpr int pictureMargin = 16; // flat, so that an animal which the edge cuts looks the same on every side
constexpr double faintestVote = 0.15;
constexpr std::uintmax_t largestNetworkFile = 200U << 20U;

/// Each cell near an animal says where that animal is and how it lies. `core` is the part of the tile that counts.
void addVotes(const cv::Mat& answer, cv::Point corner, cv::Rect core, std::vector<Body>& votes) {
    const double leastOdds = std::log(faintestVote / (1 - faintestVote));
    for (int y = 0; y < answer.size[2]; ++y) {
        for (int x = 0; x < answer.size[3]; ++x) {
            const auto number = [&](int which) { return static_cast<double>(answer.ptr<float>(0, which, y)[x]); };
            const cv::Point at = corner + cellPixels * cv::Point(x, y);
            if (!(number(0) > leastOdds) || !core.contains(at)) continue;
            const double size = Network::animalLength * std::exp(std::clamp(number(3), -1.5, 1.5));
            const Body vote{.centre = {at.x + cellPixels * number(1), at.y + cellPixels * number(2)},
                            .width = size * std::exp(std::clamp(number(4), -2.5, 0.0)),
                            .length = size,
                            .axis = std::atan2(number(6), number(5)) / 2,
                            .confidence = 1 / (1 + std::exp(-number(0)))};
            if (isFinite(vote.centre) && std::isfinite(vote.width + vote.axis)) votes.push_back(vote);
        }
    }
}

/// 1 on the outline of the body, and 0 at its centre.
double reachInto(const Body& body, Vec2 point) {
    const Vec2 offset = turned(point - body.centre, -body.axis);
    return 2 * length({offset.x / body.length, offset.y / body.width});
}

/// The surest vote takes all that fall within its body, so an animal of any size is found once.
std::vector<Body> elect(std::vector<Body> votes, double confidence) {
    std::ranges::stable_sort(votes, std::greater(), &Body::confidence);
    std::vector<std::size_t> byX(votes.size());
    std::iota(byX.begin(), byX.end(), 0);
    const auto xOf = [&](std::size_t vote) { return votes[vote].centre.x; };
    std::ranges::stable_sort(byX, {}, xOf);
    std::vector<bool> taken(votes.size());
    std::vector<Body> bodies;
    for (std::size_t v = 0; v < votes.size() && votes[v].confidence >= confidence; ++v) {
        if (taken[v]) continue;
        const Body& lead = votes[v];
        Body sum{.confidence = 0};
        Vec2 axes;
        for (auto other = std::ranges::lower_bound(byX, lead.centre.x - lead.length, {}, xOf);
             other != byX.end() && xOf(*other) < lead.centre.x + lead.length; ++other) {
            const Body& vote = votes[*other];
            if (taken[*other] || std::abs(vote.centre.y - lead.centre.y) > lead.length ||
                reachInto(lead, vote.centre) > 0.95)
                continue;
            taken[*other] = true;
            const double weight = square(vote.confidence);
            sum = {sum.centre + weight * vote.centre, 0, sum.width + weight * vote.width,
                   sum.length + weight * vote.length, 0, sum.confidence + weight};
            axes += weight * direction(2 * vote.axis);
        }
        bodies.push_back({sum.centre / sum.confidence, 0, sum.width / sum.confidence, sum.length / sum.confidence,
                          angleBetween({1, 0}, axes) / 2, lead.confidence});
    }
    return bodies;
}

/// The side of equal pieces that cover `whole`.
int pieceOf(int whole) {
    const int pieces = (whole + largestTile - 1) / largestTile;
    return ((whole + pieces - 1) / pieces + sideMultiple - 1) / sideMultiple * sideMultiple;
}

} // namespace

struct Network::Layers {
    cv::dnn::Net net;

    cv::Mat answerTo(const cv::Mat& tile) {
        net.setInput(cv::dnn::blobFromImage(tile, 1.0 / 255));
        return net.forward();
    }
};

Network::Network(const std::string& file) : layers_(std::make_unique<Layers>()) {
    const std::string bytes = file.empty() ? builtInNetwork() : readBytes(file, largestNetworkFile);
    constexpr int side = 64;
    try {
        layers_->net = cv::dnn::readNetFromONNX(bytes.data(), bytes.size());
        const cv::Mat answer = layers_->answerTo(cv::Mat::zeros(side, side, CV_8UC3));
        if (answer.dims == 4 && answer.size[1] == numbersInACell && answer.size[2] == side / cellPixels &&
            answer.size[3] == side / cellPixels)
            return;
    } catch (const cv::Exception&) {
        throw Error(
            file +
            ": video.model must be an ONNX file that resources/detector/train.py wrote, and this one cannot be run.");
    }
    throw Error(
        file +
        ": this network does not answer as one from resources/detector/train.py does, so it cannot be video.model.");
}

Network::~Network() = default;

std::vector<Body> Network::find(const cv::Mat& image, double zoom, double confidence) {
    cv::Mat sized;
    const cv::Size size(std::max(1, cvRound(zoom * image.cols)), std::max(1, cvRound(zoom * image.rows)));
    cv::resize(image, sized, size, 0, 0, zoom < 0.75 ? cv::INTER_AREA : cv::INTER_LINEAR);
    const cv::Size piece(pieceOf(size.width), pieceOf(size.height));
    const cv::Point margin(piece.width < size.width ? tileMargin : pictureMargin,
                           piece.height < size.height ? tileMargin : pictureMargin);
    // All tiles are of one size, since the network must be set up anew for each other size.
    cv::copyMakeBorder(sized, sized, margin.y, margin.y + (piece.height - size.height % piece.height) % piece.height,
                       margin.x, margin.x + (piece.width - size.width % piece.width) % piece.width, cv::BORDER_CONSTANT,
                       cv::mean(sized));
    std::vector<Body> votes;
    for (int y = 0; y < size.height; y += piece.height) {
        for (int x = 0; x < size.width; x += piece.width) {
            const cv::Rect core({x, y}, piece);
            addVotes(layers_->answerTo(sized(core + cv::Size(2 * margin))), core.tl() - margin, core, votes);
        }
    }
    std::vector<Body> bodies = elect(std::move(votes), confidence);
    for (Body& body : bodies) {
        body.centre = {(body.centre.x + 0.5) * image.cols / size.width - 0.5,
                       (body.centre.y + 0.5) * image.rows / size.height - 0.5};
        body.length /= zoom;
        body.width /= zoom;
        body.area = pi / 4 * body.length * body.width;
    }
    return bodies;
}

} // namespace drover
