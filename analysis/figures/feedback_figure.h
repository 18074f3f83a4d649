#pragma once

#include "analysis/figures/figure.h"
#include "analysis/run/feedback.h"

namespace drover {

/// The target law, the input noise, what the simulation achieved, and what it gives with constant noise.
Figure feedbackFigure(const Feedback& feedback);

} // namespace drover
