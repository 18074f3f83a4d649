#include "analysis/stages/analysis_methods.h"

#include "analysis/study/facts.h"
#include "analysis/study/recordings_table.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

/// All that was done to one recording, which has a `name` if it is one of several. Each sentence has a space before it.
std::string readingMethod(const Recording& recording, const std::string& name, std::span<const std::string> said = {}) {
    std::vector<std::string> done = recording.understood;
    std::erase_if(done, [&](const std::string& clause) { return std::ranges::count(said, clause) > 0; });
    const Units& units = recording.tracks.units;
    if (const auto& link = recording.footage; link && !link->detections.empty() && units.length != "px") {
        const auto pixelAt = [&](const Detection& one) {
            return length(link->groundOf(one.frame, one.pixel + Vec2{1, 0}) - link->groundOf(one.frame, one.pixel));
        };
        done.push_back("a pixel among the animals was on average " +
                       units.lengthInWords(momentsOf(valuesOf(link->detections, pixelAt)).mean));
    }
    std::string text = done.empty() ? ""
                                    : fmt::format(" {}: {}.", name.empty() ? "It was read as follows" : "For " + name,
                                                  joined(done, "; "));
    if (const std::string flown = flightSentence(recording); !flown.empty()) text += ' ' + flown;
    std::vector<std::string> cleaning = recording.cleaning;
    for (const auto& [cause, count] : recording.leftOut.counts)
        cleaning.push_back(fmt::format("left out {} with {}", counted(count, "row"), cause));
    return cleaning.empty()
               ? text
               : fmt::format("{} The cleaning{} {}.", text, name.empty() ? "" : " of " + name, joined(cleaning, "; "));
}

std::string dataMethod(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    const std::size_t atOnce = mostAtOnce(tracks);
    const std::string animals = atOnce < tracks.herdAnimals()
                                    ? fmt::format("{}, with at most {} at once,",
                                                  counted(tracks.herdAnimals(), "track"), counted(atOnce, "animal"))
                                    : counted(tracks.herdAnimals(), "animal");
    std::string text =
        fmt::format("{} held {} of {} in {}.", recording.title(), counted(tracks.herdObservations(), "observation"),
                    animals, counted(tracks.trials.size(), "trial"));
    text += " Lengths were in " + tracks.units.lengthLabel();
    if (tracks.units.timeInFrames()) {
        text += ", and time was in frames.";
    } else {
        std::vector<std::string> rates;
        for (const Recording* one : recording.members())
            if (const std::string rate = rounded(1 / cadenceOf(one->tracks).interval);
                std::ranges::count(rates, rate) == 0)
                rates.push_back(rate);
        text += fmt::format(", at {} frame{} a second.", joined(rates, " or "), joined(rates) == "1" ? "" : "s");
    }
    if (recording.pool.members.empty()) return text + readingMethod(recording, {});
    text += fmt::format(" They were pooled from {}{}{}.", counted(recording.pool.members.size(), "recording"),
                        recording.understood.empty() ? "" : "; ", joined(recording.understood, "; "));
    std::vector<std::string> common = recording.members()[0]->understood;
    for (const Recording* one : recording.members())
        std::erase_if(common,
                      [&](const std::string& clause) { return std::ranges::count(one->understood, clause) == 0; });
    if (!common.empty()) text += " All were read as follows: " + joined(common, "; ") + '.';
    for (const Pooling::Member& member : recording.pool.members)
        text += readingMethod(*member.recording, member.name, common);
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
    const std::string radius = units.lengthInWords(e.radius.value_or(0));
    const std::array densities{
        fmt::format("(k − 1) / (π r²), r being the distance to the k-th nearest animal, with k = {}", e.neighbours),
        "the number of other animals within " + radius + " over that area",
        "one over the area of the Voronoi cell, clipped to a radius of " + radius};
    const std::string& reference = references[static_cast<std::size_t>(e.reference)];
    const std::string density =
        data.tracks().density.empty() ? densities[static_cast<std::size_t>(e.density)] : "the recording's own";
    const std::string samples = counted(rows.samples.size(), "sample");
    const std::string text =
        rows.ofBodies()
            ? fmt::format(
                  "An animal's deviation was the angle between its body's long axis and the mean axis of {}.{} "
                  "Local density was {}. Frames of fewer than six animals were left out, which left {}",
                  reference,
                  e.isAxial()
                      ? " As an axis has no head, angles were doubled for circular statistics, and the results halved."
                      : "",
                  density, samples)
            : fmt::format("Velocities were {}. An animal's deviation was the angle between its velocity and the mean "
                          "velocity of {}. "
                          "Local density was {}. Observations slower than {} % of the median speed were left out, "
                          "which left {}",
                          velocity, reference, density, rounded(100 * e.slowShare), samples);
    return text + (data.analysis->selected.empty()
                       ? "."
                       : fmt::format(" in the part that was chosen ({}).", data.analysis->selected));
}

std::string lawMethod(const Analysis& analysis, const LawChecks* checks) {
    if (!analysis.law) return {};
    std::string text =
        fmt::format("The samples were sorted by density into {} bins of equal count, and the circular standard "
                    "deviation of each bin of at least {} was fitted against its median density by least squares. The "
                    "95 % interval of the slope came from a jackknife over {}.",
                    analysis.options.bins, analysis.options.fewestSamples,
                    analysis.units.areTrials ? counted(analysis.units.count, "trial")
                                             : counted(analysis.units.count, "block") + " of time");
    std::vector<std::string> guards;
    guards.reserve(analysis.guards.size());
    for (const Guard& guard : analysis.guards)
        guards.push_back(guard.name == "bodies" || guard.name == "detector"
                             ? guard.how + ", where it was " + guard.slope.text()
                             : guard.how);
    if (!guards.empty())
        text += fmt::format(" To rule out other causes, the slope was also found {}.", joined(guards, "; "));
    if (!std::isnan(analysis.law->beyondBodies.value))
        text += " For what solid bodies must give, the animals of each picture kept their places and sizes and traded "
                "their axes at random, with no more overlap in all than was observed.";
    if (checks != nullptr)
        text += fmt::format(" The slopes that chance gives (a null band) came from 199 {}.",
                            checks->null.ofPictures ? "shuffles of the angles within each picture"
                                                    : "circular shifts of each animal's angles in time");
    if (checks != nullptr)
        text += " The slope was found again with other variables held fixed, and with other settings of the sampling. "
                "Curved forms were compared with the line by their error on data that was left out.";
    return text;
}

std::string mapMethod(const AnalysedRecording& data) {
    const Analysis& analysis = *data.analysis;
    if (analysis.rows.samples.empty()) return {};
    return fmt::format(
        "Maps give the circular standard deviation of the deviations, and the mean local density. Smooth maps used a "
        "Gaussian kernel whose width was chosen by five-fold cross-validation over blocks of time. The others used "
        "square cells of {} on the ground and of {} in a frame that moves and turns with the herd. A cell "
        "needed {} from four visits, a visit being one animal's stay of up to three correlation times, and "
        "its spread came from pairs of samples of different visits. The second fit was of the ordinary "
        "standard deviation in cells of {} against their occupancy, which was their mean number of animals over their "
        "area.",
        data.units().lengthInWords(analysis.ground.cellSize), data.units().lengthInWords(analysis.herd.cellSize),
        counted(static_cast<std::size_t>(analysis.options.fewestSamples), "sample"),
        data.units().lengthInWords(analysis.classicGround().cellSize));
}

constexpr const char* measureMethod =
    "In each frame, cohesion was the mean distance to the herd's centre, polarization the length of the mean unit "
    "velocity, and elongation the herd's length along its course over its width. Values of single trials and animals "
    "were "
    "found in the same way from their own samples.";

} // namespace

std::vector<std::string> analysisMethods(const AnalysedRecording& data, const LawChecks* checks) {
    return {dataMethod(*data.recording), samplingMethod(data), lawMethod(*data.analysis, checks), mapMethod(data),
            measureMethod};
}

} // namespace drover
