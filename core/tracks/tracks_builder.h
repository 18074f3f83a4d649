#pragma once

#include "core/base/error.h"
#include "core/tracks/tracks.h"

#include <map>
#include <optional>
#include <unordered_map>

namespace drover {

/// One row as a source gives it.
struct Observation {
    std::uint32_t clip = 0;   ///< from TracksBuilder::clip
    std::uint32_t animal = 0; ///< from TracksBuilder::animal
    double frame = missing;   ///< a whole number; missing if the source has only times
    double time = missing;    ///< missing if the source has only frames
    Vec2 position;
    Vec2 velocity{missing, missing};
    double density = missing;
    bool filled = false;
    BodyShape body;
    std::uint32_t extra = 0; ///< its row among the file's further columns, counted from 1; 0 if it has none
};

/// A row, with the clip and the animal that it has in `tracks`.
Observation observationOf(const Tracks& tracks, const Frame& frame, std::size_t row);

/// Turns observations in any order into Tracks. The result does not depend on that order,
/// except that the first of two rows for one animal and frame is the one kept.
class TracksBuilder {
public:
    std::uint32_t clip(std::string_view trial, std::string_view name);
    std::uint32_t animal(std::string_view id, Role role);
    /// Either every observation has a frame, or every one has a time.
    void add(const Observation& observation);
    /// Many rows of one clip. Each vector is empty or has them all.
    struct Columns {
        bool hasFrames = false;
        std::vector<std::uint32_t> animal;
        std::vector<double> moment; ///< the frame number if there are any, else the time
        std::vector<double> time;   ///< beside frame numbers
        std::vector<Vec2> position;
        std::vector<Vec2> velocity;
    };

    /// In place of every `add`.
    void adopt(std::uint32_t clip, Columns columns);

    std::size_t size() const { return position_.size(); }

    struct Duplicate {
        std::size_t frame = 0; ///< index into Tracks::frames
        std::uint32_t animal = 0;
        bool elsewhere = false; ///< it is not a mere copy of the row that was kept
    };
    struct Built {
        Tracks tracks; ///< without a time, a frame's number is its time
        std::vector<Duplicate> duplicates;
        bool timesEvened = false; ///< see evenOutRoundedTimes
    };
    /// Throws Error if time does not rise with the frame number.
    Built build() &&;

private:
    struct NameHash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    using Names = std::unordered_map<std::string, std::uint32_t, NameHash, std::equal_to<>>;

    void orderNames(Tracks& tracks);
    /// Sorts the rows, and takes out each that repeats an animal and a frame. `repeated` gets each, with the new row of
    /// the one that it repeats in place of a frame.
    void orderRows(const Tracks& tracks, std::vector<Duplicate>& repeated);

    std::map<std::pair<std::string, std::string>, std::uint32_t> clips_;
    std::array<Names, roleNames.size()> animals_;
    std::uint32_t animalCount_ = 0;

    bool hasFrames_ = false;
    std::vector<std::uint32_t> clip_;
    std::vector<std::uint32_t> animal_;
    std::vector<double> moment_; ///< the frame number if there are any, else the time
    std::vector<Vec2> position_;
    // Each optional column stays empty until a row has a value for it.
    std::vector<double> time_;
    std::vector<Vec2> velocity_;
    std::vector<double> density_;
    std::vector<std::uint8_t> filled_;
    std::vector<BodyShape> body_;
    std::vector<std::uint32_t> extra_;
};

} // namespace drover
