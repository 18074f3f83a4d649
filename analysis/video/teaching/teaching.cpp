#include "analysis/video/teaching/teaching.h"

#include "analysis/video/detectors/kernels.h"
#include "analysis/video/detectors/network.h"
#include "analysis/video/detectors/network_detector.h"
#include "analysis/video/teaching/exercises.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/network/adam.h"

namespace drover {
namespace {

constexpr int stepsInARound = 500;
constexpr double topLearningRate = 0.03; // of the usual size of a layer's weights
constexpr double shareHeldBack = 0.35;
constexpr std::size_t mostPicturesSearched = 12; // for lures and for the score, which bounds the time

/// Of its herd, or else that of all pictures.
double zoomFor(const MarkedPicture& picture, std::span<const MarkedPicture> all) {
    const auto usualLength = [](const MarkedPicture& one) {
        return quantile(one.marks, [](const Body& mark) { return mark.isDog ? missing : mark.length; }, 0.5);
    };
    // A few marks may be of lambs, or of animals that the picture's edge cuts.
    const double ofAll = quantile(all, usualLength, 0.5);
    const double own = std::isnan(usualLength(picture)) ? ofAll : usualLength(picture);
    const double trust = static_cast<double>(picture.marks.size()) / (static_cast<double>(picture.marks.size()) + 2);
    return std::min(3.0, Network::animalLength / (std::pow(own, trust) * std::pow(ofAll, 1 - trust)));
}

/// A mark without an axis takes the shape that the built-in network sees there, or else the axis of the picture's
/// edges.
void giveAxes(std::span<MarkedPicture> pictures, Progress& progress) {
    Network network(builtInKernels());
    for (MarkedPicture& picture : pictures) {
        progress.check();
        if (std::ranges::none_of(picture.marks, [](const Body& mark) { return std::isnan(mark.axis); })) continue;
        const std::vector<Body> finds = network.find(picture.image, zoomFor(picture, pictures), 0.3);
        for (Body& mark : picture.marks) {
            if (!std::isnan(mark.axis)) continue;
            const auto same = std::ranges::find_if(finds, [&](const Body& find) {
                return length(find.centre - mark.centre) < 0.2 * mark.length &&
                       std::abs(std::log(find.length / mark.length)) < 0.3;
            });
            if (same == finds.end())
                mark.axis = axisOfEdges(picture.image, mark.centre, mark.length);
            else
                mark = {mark.centre, 0, same->width, same->length, same->axis, 1, mark.isDog};
        }
    }
}

struct HeldBack {
    std::vector<MarkedPicture> learned;
    std::vector<MarkedPicture> tested;
};

/// Where the marks are too few to part, nothing is tested.
HeldBack partsOfOnePicture(std::vector<MarkedPicture> pictures) {
    const auto only = std::ranges::max_element(pictures, {}, [](const MarkedPicture& one) { return one.marks.size(); });
    const int edge = cvRound(quantile(only->marks, [](const Body& mark) { return mark.centre.x; }, 1 - shareHeldBack));
    if (only->marks.size() < 6 || edge < 32 || edge > only->image.cols - 32) return {std::move(pictures)};
    MarkedPicture right{only->image.colRange(edge, only->image.cols).clone(), only->marks};
    for (Body& mark : right.marks) mark.centre.x -= edge;
    std::erase_if(right.marks, [](const Body& mark) { return mark.centre.x < 0; });
    std::erase_if(only->marks, [&](const Body& mark) { return mark.centre.x >= edge; });
    only->image = only->image.colRange(0, edge).clone();
    return {std::move(pictures), {right}};
}

/// Whole pictures if that can be, since the animals of one picture share its light and its height.
HeldBack holdBack(std::vector<MarkedPicture> pictures) {
    std::ranges::stable_sort(pictures, std::greater(), [](const MarkedPicture& one) { return one.marks.size(); });
    if (pictures.size() < 2 || pictures[1].marks.empty()) return partsOfOnePicture(std::move(pictures));
    HeldBack parts{{pictures[0]}, {pictures[1]}};
    for (const MarkedPicture& picture : std::span(pictures).subspan(2)) {
        const auto share =
            static_cast<double>(marksIn(parts.tested) + picture.marks.size()) / static_cast<double>(marksIn(pictures));
        const bool tests =
            share <= shareHeldBack && parts.tested.size() < std::min(parts.learned.size(), mostPicturesSearched);
        (tests ? parts.tested : parts.learned).push_back(picture);
    }
    return parts;
}

/// As tracking would find them, with no word of the animals' size.
MarkScore scoreOf(const std::string& taught, const HeldBack& parts, Progress& progress) {
    Survey survey;
    for (const auto* some : {&parts.tested, &parts.learned})
        for (const MarkedPicture& picture : *some) survey.images.push_back(picture.image);
    const auto detector = parts.tested.empty() ? nullptr : networkDetector().make(survey, {.taught = taught});
    MarkScore score;
    for (const MarkedPicture& picture : parts.tested) {
        progress.check();
        Found found;
        if (detector) detector->find(picture.image, found, false);
        score.add(picture.marks, found.bodies);
    }
    return score;
}

/// With the places that the network as it is would take for animals, at their scale and at a finer one.
Exercises exercisesFor(const Kernels& kernels, std::span<const MarkedPicture> pictures, Progress& progress) {
    Network network(kernels);
    Exercises exercises;
    for (std::size_t p = 0; p < pictures.size(); ++p) {
        progress.check();
        const MarkedPicture& picture = pictures[p];
        const double zoom = zoomFor(picture, pictures);
        std::vector<Vec2> lures;
        for (const double look : {zoom, zoom / 2, std::min(2 * zoom, 1.5e3 / picture.image.rows)}) {
            if (p % (pictures.size() / mostPicturesSearched + 1) != 0) break;
            for (const Body& find : network.find(picture.image, look, 0.16))
                if (std::ranges::none_of(picture.marks,
                                         [&](const Body& mark) { return length(mark.ownPlaceOf(find.centre)) < 1; }))
                    lures.push_back(find.centre);
        }
        exercises.add(picture, zoom, lures);
    }
    return exercises;
}

/// The built-in network has the better axes where it works, and their error is known. So it stays if it does clearly
/// better, or if enough marks show that it leaves next to nothing to gain.
bool isBetterLeft(const MarkScore& builtIn, const MarkScore& taught) {
    const double doubt = 0.5 / std::sqrt(static_cast<double>(taught.marked));
    return taught.f1() + doubt < builtIn.f1() ||
           (taught.marked >= 30 && builtIn.f1() >= 0.93 && taught.f1() < builtIn.f1() + 0.02);
}

/// One of the two halves of each batch, which are the same at any thread count.
struct Learner {
    NetworkPass pass;
    FeatureMap byAnswer;
    Kernels slopes;
};

void train(Kernels& kernels, std::span<const MarkedPicture> pictures, std::uint64_t round, Progress& progress) {
    const Exercises exercises = exercisesFor(kernels, pictures, progress);
    std::vector<Adam> adams;
    std::vector<double> usualWeights;
    for (const std::vector<float>& kernel : builtInKernels()) {
        adams.emplace_back(kernel.size() - firstTaughtIn(adams.size()));
        usualWeights.push_back(cv::norm(kernel, cv::NORM_L1) / cv::countNonZero(kernel));
    }
    std::array<Learner, 2> learners;
    for (int step = 0; step < stepsInARound; ++step) {
        const double done = (step + 0.5) / stepsInARound;
        progress.advance((static_cast<double>(round) + done) / 2);
        forEachTask(learners.size(), [&](std::size_t half) {
            auto& [pass, byAnswer, slopes] = learners[half];
            Random random(round, static_cast<std::uint64_t>(step), static_cast<std::uint32_t>(half), Purpose::analysis);
            const Exercise exercise = exercises.draw(random);
            exercise.slopesOf(pass.forward(kernels, exercise.strip, false), byAnswer);
            pass.backward(kernels, byAnswer, taughtLayers, slopes);
        });
        const double rate = topLearningRate * std::min(10 * done, 1 - done);
        for (std::size_t l = 0; l < kernels.size(); ++l) {
            const auto changed = [&](std::vector<float>& all) { return std::span(all).subspan(firstTaughtIn(l)); };
            const double usual = taughtLayers[l] ? usualWeights[l] : 0.3;
            adams[l].step(changed(kernels[l]),
                          arrayOf(changed(learners[0].slopes[l])) + arrayOf(changed(learners[1].slopes[l])),
                          static_cast<float>(rate * usual), 0);
        }
    }
}

} // namespace

Teaching teach(std::vector<MarkedPicture> pictures, Progress& progress) {
    Teaching teaching{.pictures = pictures.size(), .marks = marksIn(pictures)};
    for (const MarkedPicture& picture : pictures)
        teaching.dogs += static_cast<std::size_t>(std::ranges::count_if(picture.marks, &Body::isDog));
    if (teaching.marks == teaching.dogs)
        throw Error("No animal of the herd is marked, so there is nothing to learn from.");
    progress.begin("Teaching the detector");
    giveAxes(pictures, progress);
    HeldBack parts = holdBack(pictures);
    if (std::isnan(zoomFor(parts.learned[0], parts.learned))) parts = {pictures}; // they show only dogs
    Kernels kernels = builtInKernels();
    if (teaching.dogs > 0) kernels.back()[convolutions.back().weightCount() + cell::dogOdds] = 0; // even odds
    train(kernels, parts.learned, 0, progress);
    teaching.before = scoreOf({}, parts, progress);
    teaching.after = scoreOf(taughtText(kernels), parts, progress);
    teaching.changesNothing = teaching.dogs == 0 && isBetterLeft(teaching.before, teaching.after);
    if (teaching.changesNothing) return teaching;
    train(kernels, pictures, 1, progress);
    teaching.taught = taughtText(kernels);
    return teaching;
}

} // namespace drover
