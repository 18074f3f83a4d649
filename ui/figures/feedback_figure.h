#pragma once

#include "analysis/run/feedback.h"
#include "ui/figures/figure.h"

namespace drover {

/// The target law, the input noise, what the simulation achieved, and what it gives with constant noise.
Figure feedbackFigure(const Feedback& feedback);

} // namespace drover
