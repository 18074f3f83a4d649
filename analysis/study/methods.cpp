#include "analysis/study/methods.h"

#include "analysis/study/facts.h"
#include "analysis/study/summary.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

#include <set>

namespace drover {
namespace {

std::string dataMethod(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    const std::size_t atOnce = mostAtOnce(tracks);
    const std::string animals =
        atOnce < tracks.herdAnimals()
            ? fmt::format("{}, at most {} at once,", counted(tracks.herdAnimals(), "id"), counted(atOnce, "animal"))
            : counted(tracks.herdAnimals(), "animal");
    std::string text =
        fmt::format(" {} held {} of {} in {}.", recording.title(), counted(tracks.herdObservations(), "observation"),
                    animals, counted(tracks.trials.size(), "trial"));
    if (recording.footage) text += fmt::format(" It was read as follows: {}.", joined(recording.understood, "; "));
    text += " Lengths were in " + tracks.units.lengthLabel();
    if (const auto& link = recording.footage; link && link->covers(link->firstFrame) && tracks.units.length != "px") {
        const Vec2 corner = link->groundOf(link->firstFrame, {});
        text +=
            fmt::format(", a pixel at the first frame's corner being {} {}",
                        rounded(length(link->groundOf(link->firstFrame, {1, 0}) - corner)), tracks.units.lengthLabel());
    }
    text += tracks.units.timeInFrames()
                ? ", and time was in frames."
                : fmt::format(", at {} frames a second.", rounded(1 / cadenceOf(tracks).interval));
    if (!recording.cleaning.empty()) text += fmt::format(" The cleaning {}.", joined(recording.cleaning, "; "));
    return text;
}

std::string samplingMethod(const AnalysedRecording& data) {
    const Measurements& rows = data.analysis->rows;
    const Estimator& e = rows.estimator;
    const Units& units = data.units();
    const Cadence cadence = cadenceOf(data.tracks());
    const double window =
        2 * static_cast<double>(halfWindow(data.tracks(), e)) / static_cast<double>(cadence.stride) * cadence.interval;
    const std::string velocity =
        e.velocity == VelocitySource::file
            ? "the recording's own"
            : fmt::format("central differences of positions over {} {}", rounded(window), units.time);
    const std::array references{std::string("the herd"), std::string("the other animals"),
                                fmt::format("its {} nearest neighbours", e.neighbours)};
    const std::string radius = rounded(e.radius.value_or(0)) + " " + units.lengthLabel();
    const std::array densities{
        fmt::format("(k − 1) / (π r²), r being the distance to the k-th nearest animal, with k = {}", e.neighbours),
        "the number of other animals within " + radius + " over that area",
        "one over the area of the Voronoi cell, clipped to a radius of " + radius};
    std::string text = fmt::format(
        " Velocities were {}. An animal's deviation was the angle between its velocity and the mean velocity of {}. "
        "Local density was {}. Observations slower than {} % of the median speed were left out, which left {}",
        velocity, references[static_cast<std::size_t>(e.reference)],
        data.tracks().density.empty() ? densities[static_cast<std::size_t>(e.density)] : "the recording's own",
        rounded(100 * e.slowShare), counted(rows.samples.size(), "sample"));
    return text + (data.analysis->selected.empty()
                       ? "."
                       : fmt::format(" in the part that was chosen ({}).", data.analysis->selected));
}

std::string lawMethod(const Results& results) {
    const Analysis& analysis = *results.data.analysis;
    if (!analysis.law) return {};
    std::string text =
        fmt::format(" The samples were sorted by density into {} bins of equal count, and the circular standard "
                    "deviation of each bin of at least {} was fitted against its median density by least squares. The "
                    "95 % interval of the slope came from a jackknife over {}.",
                    analysis.options.bins, analysis.options.fewestSamples,
                    analysis.units.areTrials ? counted(analysis.units.count, "trial")
                                             : counted(analysis.units.count, "block") + " of time");
    if (results.checks && results.checks->null)
        text += " A null band came from 199 circular shifts of each animal's angles in time.";
    return text;
}

std::string simulationMethod(const Scenario& scenario) {
    const auto use = scenario.read<LawUse>();
    std::string text = fmt::format(" The simulation used the {} model with the {} strategy and the seed {}.",
                                   scenario.model().name, scenario.strategy().name, scenario.read<RunSettings>().seed);
    if (scenario.strategy().name == "replay")
        text += " Each clip started from the recording's first frame, with its dogs replayed.";
    if (use.input())
        text +=
            fmt::format(" Each step was turned by Ornstein–Uhlenbeck noise of {}, with a correlation time of {} {}.",
                        formulaOf(*use.input()), rounded(use.inputCorrelationTime.value_or(usualCorrelationTime())),
                        scenario.read<RunSettings>().timeUnit);
    return text;
}

} // namespace

std::string methodsOf(const Results& results) {
    std::string text = fmt::format("The work was done with Drover {}.", programVersion());
    if (results.data) {
        const Recording& recording = *results.data.recording;

        text += dataMethod(recording);
        text += samplingMethod(results.data) + lawMethod(results);
    }
    if (results.simulated) text += simulationMethod(results.simulated->scenario);
    if (results.comparison || results.calibration)
        text += " The distance between two distributions was their 1-Wasserstein distance over the recording's "
                "standard deviation, and the five-measure distance its mean over cohesion, polarization, elongation, "
                "speed and nearest-neighbour distance.";
    if (const Calibration* made = results.calibration.get())
        text += fmt::format(
            " {} of the {} model and its noise were fitted to {} by CMA-ES, in {} simulations with common random "
            "numbers, and judged on {}{}.",
            counted(made->fit.values.size(), "number"), made->result.name, counted(made->fittedTrials.size(), "trial"),
            withCommas(static_cast<std::size_t>(made->fit.history.back().evaluations)),
            counted(made->result.fitted.replicates.size(), "fresh seed"),
            made->heldOutTrials.empty() ? "" : " and on the held-out trials " + joined(made->heldOutTrials));
    for (const auto& swept : results.sweeps) {
        const Sweep& sweep = swept->plan.sweep();
        std::vector<std::string> axes;
        axes.reserve(sweep.axes.size());
        for (const SweepAxis& axis : sweep.axes) axes.push_back(fmt::format("{} ({})", axis.key, valuesText(axis)));
        text += fmt::format(
            " The scenario {} was run {} times, {} of {}, with {} that shared their seeds across settings. Success has "
            "Wilson's interval, and a run that had not reached the goal in {} counted as unfinished.",
            sweep.scenario.name, withCommas(swept->done()),
            sweep.settings.design == Design::grid ? "on a grid" : "on a Latin hypercube", joined(axes),
            counted(swept->plan.replicates(), "replicate"),
            counted(static_cast<std::size_t>(sweep.scenario.read<RunSettings>().steps), "step"));
    }
    return text;
}

std::vector<std::string> sourcesToCite(const Results& results) {
    std::set<std::string> used;
    const auto use = [&](const Scenario& scenario) { used.insert({scenario.model().name, scenario.strategy().name}); };
    if (results.simulated) use(results.simulated->scenario);
    if (results.comparison) used.insert("jadhav"); // for leadership
    if (results.calibration)
        for (const Contender& one : results.calibration->ranking) used.insert({"cma-es", one.scenario.model().name});
    for (const auto& swept : results.sweeps) {
        use(swept->plan.sweep().scenario);
        for (const SweepAxis& axis : swept->plan.sweep().axes)
            std::ranges::transform(axis.values, std::inserter(used, used.end()), plainText);
    }
    std::vector<std::string> sources{
        fmt::format("Drover {}, a workbench for comparing real and simulated herds.", programVersion())};
    for (const auto& [names, work] : std::initializer_list<std::pair<const char*, const char*>>{
             {"jadhav", "Jadhav et al. 2024, Communications Biology 7, 1543."},
             {"strombom,collect-drive", "Strömbom et al. 2014, Journal of the Royal Society Interface 11, 20140719."},
             {"vicsek", "Vicsek et al. 1995, Physical Review Letters 75, 1226."},
             {"couzin", "Couzin et al. 2005, Nature 433, 513."},
             {"ginelli", "Ginelli et al. 2015, PNAS 112, 12729."},
             {"boids", "Wilensky 1998, the NetLogo Flocking model."},
             {"straight,side-to-side,line,arc",
              "Lien et al. 2004, Shepherding behaviors, IEEE International Conference on Robotics and Automation."},
             {"cma-es", "Biscani and Izzo 2020, pagmo, Journal of Open Source Software 5, 2338."}})
        if (std::ranges::any_of(namesIn(names), [&](const std::string& name) { return used.contains(name); }))
            sources.emplace_back(work);
    return sources;
}

} // namespace drover
