#pragma once

#include "core/base/schema.h"
#include "core/tracks/tracks.h"

#include <vector>

namespace drover {

struct RunSettings {
    static constexpr std::string_view section = "run";

    std::int64_t seed = 1;
    std::int64_t steps = 3000;
    std::optional<double> duration;
    std::optional<std::int64_t> recordEvery;
    std::string lengthUnit = "m";
    std::string timeUnit = "s";
    bool faults = false;

    Units units() const { return {lengthUnit, timeUnit}; }
    static void describe(Schema<RunSettings>& s);
};

enum class Placement : std::uint8_t { disc, square, field };

/// The keys of [herd] that every model has.
struct HerdSettings {
    static constexpr std::string_view section = "herd";

    std::string model = "pasture";
    int count = 60;
    std::optional<Vec2> start;
    std::optional<double> startRadius;
    Placement placement = Placement::disc;
    std::optional<double> startHeading;
    bool anyBearing = false;
    std::vector<Vec2> positions;
    double lengthScale = 1;
    double speedScale = 1;
    bool calibrated = false;
    bool bodies = false;
    double bodyLength = 1;
    double bodyWidth = 0.4;

    Scale scale() const { return {lengthScale, speedScale}; }
    /// For what is true of an animal whatever its model: none if the herd's scale was fitted to a recording.
    Scale bodyScale() const { return calibrated ? Scale() : scale(); }
    /// The length and the width in the scenario's unit; zero for points.
    Vec2 bodySize() const { return bodies ? bodyScale().length * Vec2{bodyLength, bodyWidth} : Vec2{}; }
    static void describe(Schema<HerdSettings>& s);
};

/// What a run like a recording takes of its dogs.
enum class RecordedDogs : std::uint8_t { replay, start };

/// The keys of [dogs] that every strategy has.
struct DogSettings {
    static constexpr std::string_view section = "dogs";

    std::string strategy = "collect-drive";
    int count = 1;
    std::optional<Vec2> start;
    double startRadius = 0;
    std::vector<Vec2> positions;
    RecordedDogs recorded = RecordedDogs::start;

    static void describe(Schema<DogSettings>& s);
};

/// Other herds that fit a recording about as well as the scenario's own. See plausible_herds.h.
struct PlausibleSettings {
    static constexpr std::string_view section = "plausible";

    std::string keys;
    Rows values;

    static void describe(Schema<PlausibleSettings>& s);
};

/// What a fit knows of its herd, which goes with the herd into any field. See judgement.h.
struct Judgement {
    static constexpr std::string_view section = "judged";

    std::optional<std::string> finding;
    std::optional<double> auc;
    std::optional<bool> sawDog;
    std::optional<std::string> herd;

    static void describe(Schema<Judgement>& s);
};

} // namespace drover
