#include "core/network/network_settings.h"

#include "core/base/error.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr Range positiveSizes{1e-12, 1e12};
constexpr Range weightRange{-1e4, 1e4};

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Woverlength-strings"
#endif
const std::vector<Assignment>& publicEwes() {
    const auto builtIn = [](const char* name, std::string_view toml) { return parseToml(toml, name); };
    static const std::vector<std::vector<Assignment>> files{
#include "built_in_networks.inc"
    };
    return files.front();
}

/// Of what is measured in the recording, and never set by hand.
Parameter measuredParameter(std::string key, Unit unit, Range range, std::string help) {
    return {.key = std::move(key),
            .unit = std::move(unit),
            .range = range,
            .shown = Shown::never,
            .restarts = true,
            .help = std::move(help)};
}

} // namespace

double toDigits(double value, int digits) {
    return parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(0);
}

NetworkSettings NetworkSettings::of(const Perceptron& network, const Scales& scales, double interval,
                                    double longestStep) {
    NetworkSettings made{toDigits(interval, 9),
                         toDigits(scales.step / interval),
                         toDigits(scales.change / interval),
                         toDigits(longestStep / interval),
                         toDigits(scales.spacing),
                         static_cast<int>(network.shape().width)};
    const float* weight = network.weights().data();
    for (const auto& [inputs, outputs] : network.shape().layers())
        for (std::size_t input = 0; input <= inputs && outputs > 0; ++input)
            for (double& number : made.weights.emplace_back(outputs))
                number = std::round(1000.0 * *weight++) / 1000 + 0.0;
    return made;
}

std::vector<Assignment> NetworkSettings::assignments(std::string_view section) const {
    Settings own;
    Schema<NetworkSettings>::get().write(*this, own, section);
    std::vector<Assignment> all;
    for (auto& [key, value] : own) all.push_back({key, std::move(value)});
    return all;
}

Perceptron NetworkSettings::network(const NetworkShape& shape, std::string_view section) const {
    std::vector<float> all;
    for (const std::vector<double>& row : weights)
        for (const double weight : row) all.push_back(static_cast<float>(weight));
    if (all.size() != shape.weightCount())
        throw Error(
            fmt::format("{}.weights has {}, but this network needs {}. Keep the keys that were learned together.",
                        section, counted(all.size(), "number"), withCommas(shape.weightCount())));
    return {shape, std::move(all)};
}

void NetworkSettings::describe(Schema<NetworkSettings>& s) {
    using N = NetworkSettings;
    Parameter time = measuredParameter("decision_time", units::second, {1e-6, 1e6}, "The time between decisions.");
    time.meaning = Meaning::timeStep;
    s.add(&N::decisionTime, time);
    s.add(&N::meanSpeed,
          measuredParameter("mean_speed", units::metrePerSecond, positiveSizes, "The mean speed in the recording."));
    s.add(&N::meanChange, measuredParameter("mean_change", units::metrePerSecond, positiveSizes,
                                            "The mean change of velocity from one decision to the next."));
    s.add(&N::fastest,
          measuredParameter("fastest", units::metrePerSecond, positiveSizes, "The top speed in the recording."));
    s.add(&N::spacing, measuredParameter("median_distance", units::metre, positiveSizes,
                                         "The median distance in the recording: of an animal to its nearest neighbour, "
                                         "or of a dog to the herd's centre."));
    s.add(&N::layerWidth,
          measuredParameter("layer_width", {}, {2, 1024}, "The units in each hidden layer of the network."));
    s.add(&N::weights,
          measuredParameter("weights", {}, weightRange,
                            "The network's weights: a row for each input of each layer, and one for its biases."));
}

Scales NetworkHerdSettings::scales(const NetworkSettings& network) const {
    Scales all = network.scales();
    all.turn = toRadians(meanTurn);
    all.dogDistance = {std::min(nearestDog, furthestDog), furthestDog};
    all.hasWalls = sawWalls;
    return all;
}

void NetworkHerdSettings::describe(Schema<NetworkHerdSettings>& s) {
    using H = NetworkHerdSettings;
    const Range lengths{0, positiveSizes.high};
    s.add(&H::seenCount,
          measuredParameter("seen_count", {}, {2, 1e9}, "The usual number of animals in the recording."));
    s.add(&H::seenRadius, measuredParameter("seen_radius", units::metre, positiveSizes,
                                            "The recorded herd's usual root mean square distance to its centre."));
    s.add(&H::seenReach,
          measuredParameter("seen_reach", units::metre, positiveSizes,
                            "How far from that centre an animal was seen. One that is further off is drawn back."));
    s.add(&H::nearestDog,
          measuredParameter("nearest_dog", units::metre, lengths, "How near the recorded dog came to an animal."));
    s.add(&H::furthestDog,
          measuredParameter("furthest_dog", units::metre, lengths, "How far it went from one; 0 if there was no dog."));
    s.add(&H::flightDistance,
          measuredParameter(
              "near_dog", units::metre, lengths,
              "It was nearer to one than this for a tenth of the time. Strategies take that as the flight distance."));
    s.add(&H::sawWalls,
          measuredParameter("saw_walls", {}, {},
                            "The recording had an arena, so the animals have learned how to treat walls."));
    s.add(&H::meanTurn,
          measuredParameter(
              "mean_turn", units::degree, {0, 90},
              "The mean turn of a body's axis from one decision to the next; 0 if the recording had no axes."));
    s.add(&H::offsets,
          measuredParameter("offsets", {}, weightRange,
                            "Added to the biases of the first hidden layer. Plausible herds differ in these."));
    const auto addCorrection = [&](double H::* member, const char* key, const char* help) {
        s.add(member, {.key = key, .range = {-10, 10}, .search = Range{-0.2, 0.5}, .help = help});
    };
    addCorrection(&H::push, "extra_push",
                  "How much more an animal tends to move away from a neighbour that is very near.");
    addCorrection(&H::pull, "extra_pull", "How much more a stray tends to move towards its two nearest neighbours.");
    addCorrection(&H::gather, "extra_gathering", "How much more an animal tends to move towards those round it.");
    addCorrection(&H::slowPace, "extra_slow_pace", "How much more a slow animal tends to speed up.");
    addCorrection(&H::fastPace, "extra_fast_pace", "How much more a fast animal tends to speed up.");
}

void NetworkDogSettings::describe(Schema<NetworkDogSettings>& s) {
    using D = NetworkDogSettings;
    s.add(&D::seenReach,
          measuredParameter(
              "seen_reach", units::metre, positiveSizes,
              "How far from the herd's centre the recorded dog worked. From further off, it runs to its post."));
    s.add(&D::seenAngle, measuredParameter("seen_angle", units::degree, {0, 180},
                                           "Its median angle off the line from the goal through the herd. The further "
                                           "beyond that it is, the more it makes for its post."));
    s.add(&D::herdRadius,
          measuredParameter(
              "seen_radius", units::metre, {0, positiveSizes.high},
              "The recorded herd's root mean square distance to its centre. The dog keeps further from a wider herd."));
}

Catalog networkParameters(std::string_view section, const Catalog& own) {
    Catalog all = Schema<NetworkSettings>::get().parameters(section);
    all.insert(all.begin(), own.begin(), own.end());
    for (Parameter& parameter : all)
        if (const auto learned = std::ranges::find(publicEwes(), parameter.key, &Assignment::key);
            learned != publicEwes().end())
            parameter.fallback = checked(parameter, learned->value);
    return all;
}

} // namespace drover
