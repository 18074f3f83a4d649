#pragma once

#include "analysis/law/fit.h"

namespace drover {

/// In the order of LawForm.
inline const std::vector<std::string> lawFormLabels{"straight line", "constant", "power", "saturating"};

/// One form of law through the bins of a fit, and how well it predicts the bins of a unit that it has not seen.
struct FormFit {
    SpreadCurve curve;
    double heldOutError = missing; ///< degrees: the RMS over a unit's bins, weighted by count; averaged over units
    Estimate overAffine;           ///< that error, less the affine form's
};

/// Least squares in the term of `bend`.
SpreadCurve curveThrough(std::span<const FitPoint> points, const Bend& bend);

/// By cross-validation, leaving out one unit of the jackknife at a time. In the order of LawForm.
std::vector<FormFit> compareForms(const Fit& fit);

/// The power or the saturating form, if it predicts held-out data clearly better than the line; else null.
const FormFit* betterCurveAmong(std::span<const FormFit> forms);

/// "28.8° + 2.1 ρ", "31° ρ^−0.2" and the like.
std::string formulaOf(const SpreadCurve& curve);
std::string formsSentence(std::span<const FormFit> forms);

} // namespace drover
