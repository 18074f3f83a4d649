#pragma once

#include "core/herds/herd_model.h"

namespace drover {

struct PastureSettings {
    static constexpr std::string_view section = "herd";

    double personalSpace = 1.1;
    double attraction = 1.8;
    double alignment = 3;
    double dogWeight = 6.4;
    double dogRange = 22;
    double fleeSpeed = 2.4;
    double grazeSpeed = 0.15;
    double grazeSpacing = 2.5;
    double repulsion = 5.4;
    double rejoin = 6;
    int mates = 13;
    double turnRate = 1.2;
    double speedTime = 2.4;
    double copy = 0.5;
    double catchUp = 0.4;
    double surge = 0.4;
    double surgeTime = 1.4;
    double sway = 0;
    double dogPace = 0;
    double dogRun = 4;
    double dogCourse = 0;
    double wallDistance = 4;
    double fenceDistance = 1.5;
    double timeStep = 0.1;

    /// The speed before surges (s), then three unit Ornstein–Uhlenbeck values.
    enum Column : std::uint8_t { paceColumn, surgeColumn, appetiteColumn, meanderColumn, columnCount };

    static void describe(Schema<PastureSettings>& s);
};

void advancePasture(const PastureSettings& settings, const View& view, HerdState& next);

/// Drover's own sheep, in metres and seconds. Its rule is a set of rates, so the time step does not matter.
HerdModelEntry pastureModel();

} // namespace drover
