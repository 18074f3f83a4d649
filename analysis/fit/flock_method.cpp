#include "analysis/fit/calibration_chapter.h"
#include "analysis/fit/fit_method.h"

namespace drover {
namespace {

constexpr std::size_t seedsOfLikeness = 20;

Fitted fitFlock(const FitTask& task) {
    const CalibrateSettings options{.evaluations = readSettings<CalibrateSettings>(task.settings).evaluations};
    const Target target = task.evidence.targetOf(task.tracks, task.progress);
    Scenario scenario = task.start;
    // Its animals keep their own room, so they need not be solid.
    scenario.assign(
        {{"herd.model", "grazer"}, {"herd.calibrated", false}, {"herd.bodies", false}, {"dogs.recorded", "replay"}});
    Calibration made{.bodies = giveBodySize(scenario, target.measured())};
    if (made.bodies == BodySource::none) { // they are only drawn at this size
        const double scale = target.like().adapt(scenario).read<HerdSettings>().lengthScale;
        scenario.assign({{"herd.body_length", std::clamp(scale * HerdSettings().bodyLength, 0.001, 1e4)},
                         {"herd.body_width", std::clamp(scale * HerdSettings().bodyWidth, 0.001, 1e4)}});
    }
    made.fit = fitModel(scenario, target, likenessObjective(target), options, task.effort, task.progress);
    if (task.effort == Effort::full)
        made.likeness = likenessOf(target, made.fit.scenario, derivedSeed(task.seed(), 1), seedsOfLikeness);

    Fitted fitted = fittedBy(made, task.start, task.effort);
    fitted.scenario.name = "fitted flock";
    fitted.scenario.set("dogs.recorded", task.evidence.hasDog() ? "replay" : "start");
    return fitted;
}

} // namespace

/// Searches the model `grazer` until its pictures are like those of the recording.
FitMethod flockMethod() {
    return {.name = "flock",
            .summary = "Fit a grazing flock",
            .parameters = {*findParameter(parametersOf<CalibrateSettings>(), "calibrate.evaluations")},
            .whyUnsuited = [](const Evidence& evidence, const Scenario& /*start*/) -> std::string {
                if (!evidence.hasDog() || evidence.estimator().orientation == Orientation::body) return {};
                return "It fits calm animals, and these are driven by a dog.";
            },
            .fit = fitFlock,
            .describe =
                [](const std::shared_ptr<const FittedHerd>& herd, Chapter& chapter) {
                    chapter.facts.push_back(
                        {"Dogs", "This flock's fear of dogs is assumed, and is not from this recording."});
                    describeCalibration(herd, chapter);
                }};
}

} // namespace drover
