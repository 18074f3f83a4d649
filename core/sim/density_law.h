#pragma once

#include "core/sim/estimator.h"
#include "core/tracks/tracks.h"

#include <filesystem>

namespace drover {

/// Degrees of spread against density.
struct Line {
    double intercept = 0;
    double slope = 0;

    double at(double density) const { return intercept + slope * density; }
    bool operator==(const Line&) const = default;
};

enum class LawForm : std::uint8_t { affine, constant, power, saturating };
inline const std::vector<std::string> lawFormNames{"affine", "constant", "power", "saturating"};

/// Every form of law is a line in some term of the density: ρ itself, ρ to the power `shape`, or ρ / (ρ + `shape`).
struct Bend {
    LawForm form = LawForm::affine;
    double shape = 1;

    double termOf(double density) const {
        if (form == LawForm::power) return std::pow(std::max(density, 1e-30), shape);
        return form == LawForm::saturating ? density / (density + shape) : density;
    }
    bool operator==(const Bend&) const = default;
};

/// A law that is level outside a range of densities, and stays within 0° and 180°.
struct SpreadCurve {
    Line line;
    Range densities;
    Bend bend;

    /// Before it is kept within those degrees. `density` may be infinite.
    double asked(double density) const { return line.at(bend.termOf(std::min(densities.clamp(density), 1e30))); }
    double at(double density) const { return std::clamp(asked(density), 0.0, 180.0); }
};

enum class LawFit : std::uint8_t { local, cells };
enum class LawMode : std::uint8_t { matched, direct };

/// The correlation time where none can be measured: half a second, or 5 frames where there are no seconds.
inline double usualCorrelationTime(const Units& units = {}) {
    return units.timeInFrames() ? 5 : 0.5;
}

/// What a law file holds: a fitted law, or one typed by hand, which has only the line.
struct DensityLaw {
    static constexpr std::string_view section = "law";

    std::optional<double> intercept;
    std::optional<double> slope;
    LawForm form = LawForm::affine;
    std::optional<double> shape;
    LawFit fit = LawFit::local;
    std::optional<Range> densityRange;
    std::optional<double> medianDensity;
    std::optional<double> correlationTime;
    std::optional<std::string> lengthUnit;
    std::optional<std::string> timeUnit;
    std::optional<Range> slopeInterval;
    std::optional<std::string> verdict;
    std::optional<bool> provisional;
    std::optional<double> beyondBodies;
    std::optional<Range> beyondBodiesInterval;
    std::optional<double> withoutDetectorError;
    std::optional<std::string> source;
    std::optional<Estimator> measuredWith; ///< under the keys law.measured_with.…

    bool exists() const { return intercept || slope; }
    Line line() const { return {intercept.value_or(0), slope.value_or(0)}; }
    SpreadCurve curve() const {
        return {{line().intercept, form == LawForm::constant ? 0 : line().slope},
                densityRange.value_or(Range()),
                {form, shape.value_or(1)}};
    }

    static void describe(Schema<DensityLaw>& s);
};

/// How a scenario uses its law, and the σ that was found for it. Core reads only the `input` values.
struct LawUse {
    static constexpr std::string_view section = "law";

    bool enabled = true;
    LawMode mode = LawMode::matched;
    std::optional<double> inputIntercept;
    std::optional<double> inputSlope;
    std::optional<Range> inputRange;
    std::optional<double> inputCorrelationTime;
    std::optional<int> inputNeighbours;
    std::optional<DensityKind> inputDensity;
    std::optional<double> inputRadius;
    std::optional<LawForm> inputForm;
    std::optional<double> inputShape;
    std::optional<bool> inputOrders;
    std::optional<double> densityRatio;
    std::optional<std::string> inputFor;

    std::optional<SpreadCurve> input() const;

    static void describe(Schema<LawUse>& s);
};

/// Every key of a scenario's [law] section.
Catalog lawParameters();
DensityLaw readLaw(const Settings& settings);
Settings lawSettings(const DensityLaw& law);

/// The law.… settings of a law file. Throws Error, naming the file and the line.
Settings readLawFile(const std::filesystem::path& file);
std::string lawFileText(const DensityLaw& law);

} // namespace drover
