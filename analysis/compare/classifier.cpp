#include "analysis/compare/classifier.h"

#include "analysis/law/jackknife.h"
#include "core/base/parallel.h"

#include <opencv2/ml.hpp>

#include <map>

namespace drover {

namespace {

constexpr std::size_t mostFolds = 8;
constexpr std::size_t fewestWindows = 12;
constexpr int trees = 150;

struct JudgedWindow {
    const Window* window = nullptr;
    int side = 0;
    std::size_t fold = 0;
    std::size_t unit = 0; ///< of the jackknife
    double score = missing;
};

/// The features that most windows of both sets have.
std::vector<std::size_t> sharedFeatures(const WindowSets& sets) {
    std::vector<std::size_t> shared;
    for (std::size_t f = 0; f < featureCount; ++f) {
        const auto mostHave = [f](const std::vector<Window>& set) {
            return 2 * std::ranges::count_if(set, [f](const Window& one) { return std::isfinite(one.features[f]); }) >
                   std::ssize(set);
        };
        if (std::ranges::all_of(sets, mostHave)) shared.push_back(f);
    }
    return shared;
}

/// As ranks among all windows, since OpenCV cannot split values that differ by less than single precision's epsilon.
cv::Mat featureRanks(std::span<const JudgedWindow> all, std::span<const std::size_t> features) {
    cv::Mat ranks(static_cast<int>(all.size()), static_cast<int>(features.size()), CV_32F);
    for (int column = 0; column < ranks.cols; ++column) {
        const std::vector<double> values = valuesOf(
            all, [&](const JudgedWindow& one) { return std::fmax(one.window->features[features[column]], -1e300); });
        std::vector<double> sorted = values;
        std::ranges::sort(sorted);
        for (int row = 0; row < ranks.rows; ++row)
            ranks.at<float>(row, column) =
                static_cast<float>(std::ranges::lower_bound(sorted, values[row]) - sorted.begin());
    }
    return ranks;
}

void scoreFold(std::span<JudgedWindow> all, const cv::Mat& ranks, std::size_t fold) {
    cv::Mat known;
    cv::Mat sides;
    for (int row = 0; row < ranks.rows; ++row) {
        if (all[row].fold == fold) continue;
        known.push_back(ranks.row(row));
        sides.push_back(all[row].side);
    }
    const cv::Ptr<cv::ml::RTrees> forest = cv::ml::RTrees::create();
    forest->setMaxDepth(14);
    forest->setMinSampleCount(4);
    forest->setTermCriteria({cv::TermCriteria::COUNT, trees, 0});
    cv::theRNG().state = fold + 1; // which is this thread's own
    forest->train(known, cv::ml::ROW_SAMPLE, sides);
    cv::Mat votes;
    for (int row = 0; row < ranks.rows; ++row) {
        if (all[row].fold != fold) continue;
        forest->getVotes(ranks.row(row), votes, 0);
        all[row].score = votes.at<int>(1, votes.cols - 1);
    }
}

/// Windows are compared only within their fold, as each fold has a forest of its own.
double aucWithout(std::span<const JudgedWindow> all, std::size_t folds, std::size_t unit) {
    double sum = 0;
    double weights = 0;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::array<std::vector<double>, 2> scores;
        for (const JudgedWindow& one : all)
            if (one.fold == fold && one.unit != unit) scores[one.side].push_back(one.score);
        const auto weight = static_cast<double>(std::min(scores[0].size(), scores[1].size()));
        if (weight > 0) sum += weight * shareHigher(scores[0], scores[1]);
        weights += weight;
    }
    return sum / weights;
}

} // namespace

double shareHigher(std::vector<double> lower, std::span<const double> higher) {
    std::erase_if(lower, [](double value) { return std::isnan(value); });
    std::ranges::sort(lower);
    return momentsOf(valuesOf(higher,
                              [&](double value) {
                                  const auto equal = std::ranges::equal_range(lower, value);
                                  return std::isnan(value) ? missing
                                                           : (static_cast<double>(equal.begin() - lower.begin()) +
                                                              static_cast<double>(equal.size()) / 2) /
                                                                 static_cast<double>(lower.size());
                              }))
        .mean;
}

Estimate aucOf(const WindowSets& judged, const WindowSets& learnFrom, Progress& progress) {
    const bool learnsApart = std::min(learnFrom[0].size(), learnFrom[1].size()) >= fewestWindows;
    std::array<std::map<std::uint32_t, std::size_t>, 2> rankOfPart;
    for (const int side : {0, 1})
        for (const Window& window : judged[side]) rankOfPart[side].try_emplace(window.part, rankOfPart[side].size());
    const std::size_t folds = learnsApart ? 1 : std::min({mostFolds, rankOfPart[0].size(), rankOfPart[1].size()});
    if (std::min(judged[0].size(), judged[1].size()) < fewestWindows || (!learnsApart && folds < 2)) return {};

    const std::size_t units = folds >= 4 ? folds : mostFolds;
    std::vector<JudgedWindow> all;
    for (const int side : {0, 1}) {
        for (std::size_t w = 0; w < judged[side].size(); ++w) {
            const std::size_t fold = rankOfPart[side][judged[side][w].part] % folds;
            all.push_back({&judged[side][w], side, fold, folds >= 4 ? fold : w * units / judged[side].size()});
        }
        for (std::size_t w = 0; learnsApart && w < learnFrom[side].size(); ++w)
            all.push_back({&learnFrom[side][w], side, folds});
    }
    const cv::Mat ranks = featureRanks(all, sharedFeatures(judged));
    forEachTask(folds, [&](std::size_t fold) {
        progress.check();
        scoreFold(all, ranks, fold);
    });
    std::vector<double> without(units);
    for (std::size_t unit = 0; unit < units; ++unit) without[unit] = aucWithout(all, folds, unit);
    return {aucWithout(all, folds, units), jackknifeMargin(without)};
}

} // namespace drover
