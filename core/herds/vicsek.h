#pragma once

#include "core/herds/herd_model.h"

namespace drover {

enum class NoiseKind : std::uint8_t { angular, vectorial };

struct VicsekSettings {
    static constexpr std::string_view section = "herd";

    double noise = 2;
    NoiseKind noiseKind = NoiseKind::angular;
    double radius = 1;
    double speed = 0.03;
    double repulsion = 0;
    double attraction = 0;
    double personalSpace = 0.4;
    double avoidance = 8;
    double sharkRange = 3;
    double step = 1;

    static void describe(Schema<VicsekSettings>& s);
};

void advanceVicsek(const VicsekSettings& settings, const View& view, HerdState& next);

/// Vicsek et al. 1995, with the vectorial noise of Grégoire and Chaté 2004, and optional terms for a school on a reef.
HerdModelEntry vicsekModel();

} // namespace drover
