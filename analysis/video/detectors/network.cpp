#include "analysis/video/detectors/network.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <numeric>

namespace drover {
namespace {

constexpr int sideMultiple = 16;
constexpr int largestTile = 1280; // pixels a side, which keeps the memory small for any picture
constexpr int tileMargin = 32;
constexpr int pictureMargin = 16; // flat, so that an animal which the edge cuts looks the same on every side
constexpr double faintestVote = 0.15;

/// Each cell near an animal says where that animal is and how it lies. `core` is the part of the tile that counts.
void addVotes(const FeatureMap& answer, cv::Point corner, cv::Rect core, std::vector<Body>& votes) {
    const double leastOdds = std::log(faintestVote / (1 - faintestVote));
    for (int y = 0; y < answer.size().height; ++y) {
        for (int x = 0; x < answer.size().width; ++x) {
            const auto number = [&](int which) { return static_cast<double>(answer.at(x, y)[which]); };
            const cv::Point at = corner + cell::pixels * cv::Point(x, y);
            if (!(number(cell::odds) > leastOdds) || !core.contains(at)) continue;
            const double size = Network::animalLength * std::exp(std::clamp(number(cell::length), -1.5, 1.5));
            const Body vote{
                .centre = {at.x + cell::pixels * number(cell::offset), at.y + cell::pixels * number(cell::offset + 1)},
                .width = size * std::exp(std::clamp(number(cell::build), -2.5, 0.0)),
                .length = size,
                .axis = std::atan2(number(cell::axis + 1), number(cell::axis)) / 2,
                .confidence = 1 / (1 + std::exp(-number(cell::odds))),
                .isDog = number(cell::dogOdds) > 0};
            if (isFinite(vote.centre) && std::isfinite(vote.width + vote.axis)) votes.push_back(vote);
        }
    }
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
                length(lead.ownPlaceOf(vote.centre)) > 0.95)
                continue;
            taken[*other] = true;
            const double weight = square(vote.confidence);
            sum = {sum.centre + weight * vote.centre, 0, sum.width + weight * vote.width,
                   sum.length + weight * vote.length, 0, sum.confidence + weight};
            axes += weight * direction(2 * vote.axis);
        }
        bodies.push_back({sum.centre / sum.confidence, 0, sum.width / sum.confidence, sum.length / sum.confidence,
                          angleBetween({1, 0}, axes) / 2, lead.confidence, lead.isDog});
    }
    return bodies;
}

/// The side of equal pieces that cover `whole`.
int pieceOf(int whole) {
    const int pieces = (whole + largestTile - 1) / largestTile;
    return ((whole + pieces - 1) / pieces + sideMultiple - 1) / sideMultiple * sideMultiple;
}

} // namespace

std::vector<Body> Network::find(const cv::Mat& image, double zoom, double confidence) {
    cv::Mat sized;
    const cv::Size size(std::max(1, cvRound(zoom * image.cols)), std::max(1, cvRound(zoom * image.rows)));
    cv::resize(image, sized, size, 0, 0, zoom < 0.75 ? cv::INTER_AREA : cv::INTER_LINEAR);
    const cv::Size piece(pieceOf(size.width), pieceOf(size.height));
    const cv::Point margin(piece.width < size.width ? tileMargin : pictureMargin,
                           piece.height < size.height ? tileMargin : pictureMargin);
    // All tiles are of one size, so that they share their memory.
    cv::copyMakeBorder(sized, sized, margin.y, margin.y + (piece.height - size.height % piece.height) % piece.height,
                       margin.x, margin.x + (piece.width - size.width % piece.width) % piece.width, cv::BORDER_CONSTANT,
                       cv::mean(sized));
    std::vector<Body> votes;
    for (int y = 0; y < size.height; y += piece.height) {
        for (int x = 0; x < size.width; x += piece.width) {
            const cv::Rect core({x, y}, piece);
            addVotes(pass_.forward(kernels_, sized(core + cv::Size(2 * margin)), true), core.tl() - margin, core,
                     votes);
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

std::optional<std::vector<Body>> Network::findNear(std::span<const Body> before, const cv::Mat& image, double zoom,
                                                   double confidence) {
    const double reach = 2.5 * animalLength / zoom;
    const cv::Rect whole({}, image.size());
    std::vector<cv::Rect> parts;
    for (const Body& body : before) {
        cv::Rect part =
            whole & cv::Rect(cv::Rect2d(body.centre.x - reach, body.centre.y - reach, 2 * reach, 2 * reach));
        const auto takesIn = [&](const cv::Rect& other) { return !(part & other).empty() && !(part |= other).empty(); };
        while (std::erase_if(parts, takesIn) > 0) {
        }
        if (!part.empty()) parts.push_back(part);
    }
    double area = 0;
    for (const cv::Rect& part : parts) area += (part.width + reach) * (part.height + reach);
    if (parts.empty() || area > 0.9 * whole.area()) return std::nullopt;
    std::vector<Body> bodies;
    for (const cv::Rect& part : parts) {
        for (Body body : find(image(part), zoom, confidence)) {
            body.centre += Vec2{1.0 * part.x, 1.0 * part.y};
            const double half = body.length / 2;
            const cv::Rect own =
                whole & cv::Rect(cv::Rect2d(body.centre.x - half, body.centre.y - half, 2 * half, 2 * half));
            if ((own & part) != own) return std::nullopt;
            bodies.push_back(body);
        }
    }
    return 10 * (bodies.size() + 1) < 9 * before.size() || bodies.empty() ? std::nullopt : std::optional(bodies);
}

} // namespace drover
