#pragma once

#include "analysis/run/probe.h"

namespace drover {

/// The scenario's law in the simulation's own densities. It differs from the law as given only by relative density.
SpreadCurve targetOf(const Scenario& scenario);

/// `scenario`, which uses a law, with the σ that core needs: the target itself in direct mode, and in matched
/// mode the line whose simulation measures nearest to it. An input found earlier for the same settings is kept.
/// Throws Error if the law is in another unit and has no median density.
Scenario withLawInput(Scenario scenario, const Probe& probe, Progress& progress);

/// `scenario` with the same σ at every density.
Scenario withConstantNoise(Scenario scenario, double degrees);

/// How the animals sense density and how long a deviation lasts, for the scenario's law; with no σ yet.
LawUse sensingOf(const Scenario& scenario, const Estimator& estimator);

/// Marks σ as fitted together with the model, so that it stays in any field until the law or the model is another.
Scenario keepingInput(Scenario scenario);
bool keepsInput(const Scenario& scenario);

} // namespace drover
