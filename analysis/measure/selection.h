#pragma once

#include "analysis/import/projection.h"
#include "core/base/schema.h"
#include "core/space/geometry.h"
#include "core/space/shapes.h"
#include "core/tracks/tracks.h"

namespace drover {

/// The part of a recording that is measured. Unlike cleaning, it leaves the other animals there as neighbours.
struct SelectionSettings {
    static constexpr std::string_view section = "analysis";

    std::string trials;
    std::optional<double> from;
    std::optional<double> to;
    Region region;
    TypedIn regionIn = TypedIn::view;

    static void describe(Schema<SelectionSettings>& s);
};

class Selection {
public:
    /// Everything.
    Selection() = default;
    /// Throws UsageError if the settings name no trial or no frame.
    Selection(const Tracks& tracks, const SelectionSettings& settings);

    bool isEverything() const { return frames_.empty() && region_.empty(); }
    Selection inAllFrames() const {
        Selection wider = *this;
        wider.frames_.clear();
        return wider;
    }
    bool hasFrame(std::size_t frame) const { return frames_.empty() || frames_[frame] != 0; }
    bool has(std::size_t frame, Vec2 point) const {
        return hasFrame(frame) && (region_.empty() || encloses(region_, point));
    }

private:
    std::vector<std::uint8_t> frames_;
    Outline region_;
};

/// For each trial, whether the comma-separated `list` names it. Throws UsageError, about `key`, for a name that none
/// has.
std::vector<bool> trialsNamed(const Tracks& tracks, std::string_view list, std::string_view key);

/// A copy with only the frames for whose index `keeps` holds.
Tracks framesWhere(const Tracks& tracks, const std::function<bool(std::size_t)>& keeps);

/// A copy with only what is selected, as if the files had been cut to that. A dog stays wherever it is.
Tracks selectedPart(const Tracks& tracks, const Selection& selection);

} // namespace drover
