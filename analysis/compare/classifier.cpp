#include "analysis/compare/classifier.h"

#include "analysis/law/jackknife.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"

#include <opencv2/ml.hpp>

#include <algorithm>
#include <set>

namespace drover {
namespace {

constexpr std::size_t fewestWindows = 12;
constexpr std::size_t jackknifeBlocks = 8;
constexpr int trees = 150;

struct JudgedWindow {
    const Window* window = nullptr;
    int side = 0;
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

/// The windows that the fold holds out, with their scores; none if it leaves too few to learn from.
std::vector<JudgedWindow> scoreFold(const ClassifierData& dataset, std::uint32_t fold,
                                    std::span<const std::size_t> features) {
    std::vector<JudgedWindow> all;
    for (const int side : {0, 1})
        for (const Window& window : side == 0 ? dataset.first : dataset.secondIn(fold)) all.push_back({&window, side});
    const cv::Mat ranks = featureRanks(all, features);
    cv::Mat known;
    cv::Mat sides;
    for (int row = 0; row < ranks.rows; ++row) {
        if (all[row].window->fold == fold) continue;
        known.push_back(ranks.row(row));
        sides.push_back(all[row].side);
    }
    const int seconds = sides.empty() ? 0 : cv::countNonZero(sides);
    if (std::cmp_less(std::min(seconds, sides.rows - seconds), fewestWindows / 2)) return {};

    const cv::Ptr<cv::ml::RTrees> forest = cv::ml::RTrees::create();
    forest->setMaxDepth(14);
    forest->setMinSampleCount(4);
    forest->setTermCriteria({cv::TermCriteria::COUNT, trees, 0});
    cv::theRNG().state = fold + 1; // which is this thread's own
    forest->train(known, cv::ml::ROW_SAMPLE, sides);
    std::vector<JudgedWindow> judged;
    cv::Mat votes;
    for (int row = 0; row < ranks.rows; ++row) {
        if (all[row].window->fold != fold) continue;
        forest->getVotes(ranks.row(row), votes, 0);
        judged.emplace_back(all[row]).score = votes.at<int>(1, votes.cols - 1);
    }
    return judged;
}

using ScoredFolds = std::vector<std::vector<JudgedWindow>>;

/// Makes trials the units if each set has four, else blocks of time, and returns how many there are.
std::size_t numberUnits(ScoredFolds& folds) {
    std::array<std::vector<JudgedWindow*>, 2> sides;
    std::array<std::set<std::uint32_t>, 2> trials;
    for (std::vector<JudgedWindow>& fold : folds) {
        for (JudgedWindow& one : fold) {
            sides[one.side].push_back(&one);
            trials[one.side].insert(one.window->trial);
        }
    }
    const std::size_t fewest = std::min(trials[0].size(), trials[1].size());
    for (const std::size_t side : {0, 1})
        for (std::size_t w = 0; w < sides[side].size(); ++w)
            sides[side][w]->unit =
                fewest >= 4
                    ? std::distance(trials[side].begin(), trials[side].find(sides[side][w]->window->trial)) % fewest
                    : w * jackknifeBlocks / sides[side].size();
    return fewest >= 4 ? fewest : jackknifeBlocks;
}

/// Windows are compared only within their fold, as each fold has a forest of its own.
double aucWithout(const ScoredFolds& folds, std::size_t unit) {
    double sum = 0;
    double weights = 0;
    for (const std::vector<JudgedWindow>& fold : folds) {
        std::array<std::vector<double>, 2> scores;
        for (const JudgedWindow& one : fold)
            if (one.unit != unit) scores[one.side].push_back(one.score);
        const auto weight = static_cast<double>(std::min(scores[0].size(), scores[1].size()));
        if (weight > 0) sum += weight * mannWhitneyAuc(scores[0], scores[1]);
        weights += weight;
    }
    return sum / weights;
}

} // namespace

WindowSets ClassifierData::heldOut() const {
    WindowSets sets;
    std::ranges::copy_if(first, std::back_inserter(sets[0]), [&](const Window& one) { return one.fold < folds; });
    for (std::uint32_t fold = 0; fold < folds; ++fold)
        std::ranges::copy_if(secondIn(fold), std::back_inserter(sets[1]),
                             [fold](const Window& one) { return one.fold == fold; });
    std::ranges::stable_sort(sets[1], {}, &Window::frame);
    return sets;
}

Auc aucOf(const ClassifierData& dataset, Progress& progress) {
    const WindowSets judged = dataset.heldOut();
    if (std::min(judged[0].size(), judged[1].size()) < fewestWindows) return {};
    const std::vector<std::size_t> features = sharedFeatures(judged);
    ScoredFolds folds(dataset.folds);
    forEachTask(folds.size(), [&](std::size_t fold) {
        progress.check();
        folds[fold] = scoreFold(dataset, static_cast<std::uint32_t>(fold), features);
    });
    std::vector<double> without(numberUnits(folds));
    for (std::size_t unit = 0; unit < without.size(); ++unit) without[unit] = aucWithout(folds, unit);
    const double value = aucWithout(folds, without.size());
    if (std::isnan(value)) return {};
    Auc auc = withInterval(value, jackknifeMargin(without), judged);
    auc.ofFold =
        valuesOf(folds, [&](const std::vector<JudgedWindow>& fold) { return aucWithout({fold}, without.size()); });
    return auc;
}

} // namespace drover
