#pragma once

#include "core/base/schema.h"
#include "core/network/perception.h"

namespace drover {

/// The keys that a learned herd and a learned dog each have, in their own section.
struct NetworkSettings {
    double decisionTime = 1;
    double meanSpeed = 1;
    double meanChange = 1;
    double fastest = 1;
    double spacing = 1;
    int layerWidth = 1;
    Rows weights;

    static NetworkSettings of(const Perceptron& network, const Scales& scales, double interval, double longestStep);
    std::vector<Assignment> assignments(std::string_view section) const;
    Scales scales() const { return {meanSpeed * decisionTime, meanChange * decisionTime, spacing}; }
    /// Throws Error, about `section`, if the weights are not as many as `shape` needs.
    Perceptron network(const NetworkShape& shape, std::string_view section) const;
    static void describe(Schema<NetworkSettings>& s);
};

/// Its other keys. The last five are the corrections, as tilts for Mixture::draw.
struct NetworkHerdSettings {
    static constexpr std::string_view section = "herd";

    double seenCount = 2;
    double seenRadius = 1;
    double seenReach = 1;
    double nearestDog = 0;
    double furthestDog = 0;
    double flightDistance = 0;
    bool sawWalls = false;
    double meanTurn = 0;
    Rows offsets;
    double push = 0;
    double pull = 0;
    double gather = 0;
    double slowPace = 0;
    double fastPace = 0;

    Scales scales(const NetworkSettings& network) const;
    static void describe(Schema<NetworkHerdSettings>& s);
};

struct NetworkDogSettings {
    static constexpr std::string_view section = "dogs";

    double seenReach = 1;
    double seenAngle = 180;
    double herdRadius = 0;

    static void describe(Schema<NetworkDogSettings>& s);
};

/// The keys of NetworkSettings in the section of `own`, and those. Their defaults are what was learned from the public
/// sheep.
Catalog networkParameters(std::string_view section, const Catalog& own);

/// The values of a `catalog` of those, with its defaults for what is not `given`.
template <class Own>
std::pair<NetworkSettings, Own> readNetworkSettings(const Catalog& catalog, const Settings& given, Scale scale) {
    Settings all;
    for (const Parameter& one : catalog) {
        const auto found = given.find(one.key);
        all.emplace(one.key, found != given.end() ? found->second : one.fallback.value());
    }
    return {Schema<NetworkSettings>::get().read(all, Own::section, scale), readSettings<Own>(all, scale)};
}

/// To `digits` significant ones, which keeps a file short.
double toDigits(double value, int digits = 4);

} // namespace drover
