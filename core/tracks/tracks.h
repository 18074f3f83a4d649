#pragma once

#include "core/base/range.h"
#include "core/base/unit.h"
#include "core/base/vec2.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace drover {

/// `sheep` stands for any herd animal.
enum class Role : std::uint8_t { sheep, dog, shepherd, other };
inline constexpr std::array<std::string_view, 4> roleNames{"sheep", "dog", "shepherd", "other"};

/// The length unit of a file that does not state one.
inline constexpr std::string_view unknownLengthUnit = "unit";

/// The length unit of tracks that are measured in their animals' own length.
inline constexpr std::string_view bodyLengthUnit = "body length";

/// How a point that is typed in the file's own coordinates becomes one of the tracks.
struct FileAxes {
    Vec2 factor{1, 1};          ///< negative for an axis that was flipped; NaN if no one factor holds
    std::optional<Vec2> origin; ///< the longitude and the latitude about which degrees were projected

    /// Where on Earth the tracks' (0, 0) lies; none if that is not known, or they are no longer in metres from it.
    std::optional<Vec2> place() const { return factor == Vec2{1, 1} ? origin : std::nullopt; }
};

struct Units {
    std::string length = "m"; ///< "m" when known, else the file's own
    std::string time = "s";   ///< "frame" without a frame rate
    FileAxes inFile;

    bool inMetres() const { return length == "m"; }
    bool timeInFrames() const { return time != "s"; }
    /// For labels: "m", "px" or "file unit".
    std::string lengthLabel() const { return length == unknownLengthUnit ? "file unit" : length; }
    /// For a sentence: "2.5 m", "12 body lengths".
    std::string lengthInWords(double value, int digits = 3) const;
    std::string speedLabel() const { return lengthLabel() + "/" + time; }
    std::string densityLabel() const { return "animals/" + lengthLabel() + "²"; }
    /// For any dimension, such as "px/frame²"; empty for none.
    std::string labelOf(Dimension dimension) const;
    bool operator==(const Units& other) const { return length == other.length && time == other.time; }
};

struct Animal {
    std::string id; ///< empty in a table without identities
    Role role = Role::sheep;
};

/// How an animal lies, and how large it is. What is not known is NaN.
struct BodyShape {
    double bearing = missing; ///< of its long axis, in degrees from +x towards +y
    double length = missing;
    double width = missing;
    bool faces = false; ///< the bearing is that of its head; otherwise it holds only modulo 180°

    bool isKnown() const { return std::isfinite(bearing) || std::isfinite(length); }
    /// From a vector along it, which runs from the tail to the head if it `faces`.
    static BodyShape along(Vec2 spine, double width, bool faces);
    /// The same body where +x has become `east` and +y has become `north`.
    BodyShape carried(Vec2 east, Vec2 north) const;
};

/// An unbroken stretch of one trial. Nothing is differenced or interpolated across clips.
struct Clip {
    std::uint32_t trial = 0; ///< index into Tracks::trials
    std::string name;
    std::size_t firstFrame = 0;
    std::size_t endFrame = 0;
};

/// The rows of one moment: the herd in [begin, herdEnd), then everyone else up to `end`.
struct Frame {
    std::uint32_t clip = 0;
    std::int64_t number = 0;
    double time = 0;
    std::size_t begin = 0;
    std::size_t herdEnd = 0;
    std::size_t end = 0;

    std::size_t herdSize() const { return herdEnd - begin; }
};

/// A label for each of some trials, such as "with dog", in the order in which they were met.
struct TrialLabels {
    std::vector<std::string> labels;
    std::map<std::string, std::uint32_t, std::less<>> ofTrial; ///< index into `labels`

    /// False if the trial has another label already, which it keeps.
    bool give(std::string_view trial, std::string_view label);
    /// Empty if it has none.
    std::string of(std::string_view trial) const;
};

/// A recording, real or simulated: one row an observation, ordered by trial, clip, frame and animal.
/// Memory follows the observations, never frames × animals.
struct Tracks {
    std::vector<std::string> trials;
    std::vector<Clip> clips;
    std::vector<Frame> frames;
    std::vector<Animal> animals; ///< the herd first

    std::vector<std::uint32_t> animal; ///< a row's index into `animals`
    std::vector<Vec2> position;        ///< always finite
    std::vector<Vec2> velocity;        ///< empty if the source has none; NaN where a row lacks one
    std::vector<double> density;       ///< empty unless the source gives its own
    std::vector<std::uint8_t> filled;  ///< empty unless some points are interpolated
    std::vector<BodyShape> body;       ///< empty unless the source gives some

    Units units;
    Vec2 period; ///< of a periodic field, else zero
    bool hasIdentities = true;
    bool simulated = false;
    TrialLabels conditions;
    std::vector<std::uint32_t> extra; ///< empty, or for each row Observation::extra

    Role roleOf(std::size_t row) const { return animals[animal[row]].role; }
    bool isFilled(std::size_t row) const { return !filled.empty() && filled[row] != 0; }
    bool hasBearings() const;
    /// Whether every bearing tells the head from the tail.
    bool bodiesFace() const;
    std::span<const Frame> framesOf(const Clip& clip) const {
        return std::span(frames).subspan(clip.firstFrame, clip.endFrame - clip.firstFrame);
    }
    std::span<const Vec2> herdOf(const Frame& frame) const {
        return std::span(position).subspan(frame.begin, frame.herdSize());
    }
    /// Null if the clip has no frame of that number.
    const Frame* findFrame(const Clip& clip, std::int64_t number) const;
    /// None if the animal is absent from the frame, or has no identity.
    std::optional<std::size_t> findRow(const Frame& frame, std::uint32_t who) const;
    /// The same, for the animal of a `row` of the frame `from`. It is quick if the two frames hold the same animals.
    std::optional<std::size_t> followRow(const Frame& from, std::size_t row, const Frame& to) const {
        std::size_t found = to.begin + row - from.begin;
        if (found >= to.end || animal[found] != animal[row] || animals[animal[row]].id.empty())
            found = findRow(to, animal[row]).value_or(SIZE_MAX); // GCC would copy an optional through memory
        return found != SIZE_MAX ? std::optional(found) : std::nullopt;
    }

    std::size_t herdObservations() const;
    std::size_t identifiedAnimals() const;
    /// Distinct ids in the herd; without identities, the size of the largest frame.
    std::size_t herdAnimals() const;
};

/// The usual step from one recorded frame to the next within a clip.
struct Cadence {
    double interval = 1;     ///< the median, in the time unit
    std::int64_t stride = 1; ///< the median, in frame numbers: 5 if every fifth frame was tracked
};

Cadence cadenceOf(const Tracks& tracks);

/// When each clip starts if they are played end to end, a frame apart; then when the last one ends.
std::vector<double> playingStarts(const Tracks& tracks);

} // namespace drover
