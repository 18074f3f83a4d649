#include "analysis/law/forms.h"

#include "analysis/law/least_squares.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// The root mean square of the residuals, perhaps weighted by the samples.
double rmsResidualOf(const SpreadCurve& curve, std::span<const FitPoint> points, bool weighted = false) {
    double squares = 0;
    double weights = 0;
    for (const FitPoint& point : points) {
        squares += (weighted ? point.samples : 1) * square(point.spread - curve.at(point.density));
        weights += weighted ? point.samples : 1;
    }
    return std::sqrt(squares / weights);
}

/// The shape is found on a grid, as the misfit is shallow in it and may have no minimum inside.
SpreadCurve bestCurve(std::span<const FitPoint> points, LawForm form) {
    if (form == LawForm::affine) return curveThrough(points, {});
    std::vector<double> spreads(points.size());
    std::ranges::transform(points, spreads.begin(), &FitPoint::spread);
    SpreadCurve best{{summarise(spreads).mean, 0}, {points.front().density, points.back().density}, {form}};
    if (form == LawForm::constant) return best;
    double least = infinity;
    for (int step = -200; step <= 200; ++step) {
        SpreadCurve curve = best;
        if (form == LawForm::saturating) {
            curve = curveThrough(points,
                                 {form, std::max(points[points.size() / 2].density, 1e-30) * std::exp(step / 50.0)});
        } else {
            curve.bend.shape = step / 100.0;
            Vec2 sums;
            for (const FitPoint& point : points)
                sums += curve.bend.termOf(point.density) * Vec2{point.spread, curve.bend.termOf(point.density)};
            curve.line = {0, sums.x / sums.y};
        }
        if (const double misfit = rmsResidualOf(curve, points); misfit < least) {
            least = misfit;
            best = curve;
        }
    }
    return best;
}

} // namespace

SpreadCurve curveThrough(std::span<const FitPoint> points, const Bend& bend) {
    std::vector<Vec2> pairs(points.size());
    std::ranges::transform(points, pairs.begin(),
                           [&](const FitPoint& point) { return Vec2{bend.termOf(point.density), point.spread}; });
    return {
        fitLine(pairs).value_or(LineFit{{pairs[0].y, 0}}).line, {points.front().density, points.back().density}, bend};
}

std::vector<FormFit> compareForms(const Fit& fit) {
    std::vector<FormFit> forms;
    std::vector<double> affineErrors;
    for (const LawForm form : {LawForm::affine, LawForm::constant, LawForm::power, LawForm::saturating}) {
        std::vector<double> errors;
        for (const Fit::Fold& fold : fit.folds)
            if (!fold.heldOut.empty()) errors.push_back(rmsResidualOf(bestCurve(fold.rest, form), fold.heldOut, true));
        if (form == LawForm::affine) affineErrors = errors;
        forms.push_back({bestCurve(fit.points, form), momentsOf(errors).mean, pairedDifference(errors, affineErrors)});
    }
    return forms;
}

const FormFit* betterCurveAmong(std::span<const FormFit> forms) {
    const auto best = std::ranges::min_element(forms, {}, &FormFit::heldOutError);
    return best != forms.end() && best->overAffine.interval().high < 0 && best->curve.bend.form != LawForm::constant
               ? &*best
               : nullptr;
}

std::string formulaOf(const SpreadCurve& curve) {
    const auto& [intercept, slope] = curve.line;
    if (curve.bend.form == LawForm::constant && slope == 0) return rounded(intercept) + "°";
    if (curve.bend.form == LawForm::saturating)
        return fmt::format("{} / (ρ + {})", formulaOf(curve.line), rounded(curve.bend.shape));
    if (curve.bend.form != LawForm::power) return formulaOf(curve.line);
    return fmt::format("{}^{}", intercept == 0 ? rounded(slope) + "° ρ" : formulaOf(curve.line),
                       rounded(curve.bend.shape));
}

std::string formsSentence(std::span<const FormFit> forms) {
    if (forms.empty() || std::isnan(forms[0].overAffine.margin))
        return "There is too little data to compare the forms of the law.";
    const auto best = std::ranges::min_element(forms, {}, &FormFit::heldOutError);
    if (best->overAffine.interval().high >= 0)
        return fmt::format("No form predicts held-out data clearly better than the straight line, whose error is {}°.",
                           rounded(forms[0].heldOutError));
    return fmt::format(
        "The {} form, {}, predicts held-out data better than the straight line: an error of {}° against {}°.",
        lawFormNames[best - forms.begin()], formulaOf(best->curve), rounded(best->heldOutError),
        rounded(forms[0].heldOutError));
}

} // namespace drover
