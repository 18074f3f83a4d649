#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// "28.8° + 2.1 ρ".
std::string formulaOf(const Line& line);

/// "No effect", "Inverse law (provisional)" and so on.
std::string verdictTitle(const Fit& fit);

/// The size of the effect, or how large a one is ruled out. It is in degrees, so it reads the same in any unit of
/// length.
std::string effectSentence(const Fit& fit);

/// What the fit shows and how far to trust it, in plain words.
std::string verdictSentence(const Fit& fit, const Units& units);

/// Which other causes of a law its `guards` rule out, and which they do not; empty if there are none.
std::string guardsSentence(std::span<const Guard> guards);

/// Empty unless the two fits have different verdicts.
std::string disagreementSentence(const std::optional<Fit>& law, const std::optional<Fit>& cellLaw);

} // namespace drover
