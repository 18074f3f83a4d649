#pragma once

#include "core/base/range.h"
#include "core/base/vec2.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace drover {

// A place is in the source's own coordinates: a frame's pixels if there is footage, and else those of the file. So no
// scale changes it.

/// Where an animal was in one frame.
struct Pin {
    std::int64_t frame = 0;
    Vec2 place{missing, missing};

    /// Nothing says any longer which animal was meant.
    bool isLost() const { return !isFinite(place); }
};

/// The animal that an edit is about: the one at its pin, whatever its id is now; without a pin, the one of that id.
struct EditedAnimal {
    std::string id;
    std::optional<Pin> pin;
    bool idMustHold = false; ///< the animal at the pin must also have the id; it is not written
};

/// One change that a user made to the tracks.
struct TrackEdit {
    enum class Verb : std::uint8_t {
        swap,   ///< from the frame on, two animals take each other's ids
        cut,    ///< from the frame on, the animal has a new id
        merge,  ///< from the frame on, `other` is the same animal as `one`
        remove, ///< its points from the frame to `last` go
        move,   ///< its point in the frame goes to `place`
        add,    ///< it gets a point at `place`; the id may be new
        apart,  ///< the two are different animals, so no merge of them is suggested
        dog,    ///< this and the next two give it a role
        shepherd,
        other,
    };

    Verb verb = Verb::cut;
    EditedAnimal one;
    EditedAnimal other;
    std::int64_t frame = 0;
    std::int64_t last = 0;
    Vec2 place;
    std::string trial; ///< empty for every one
    std::string clip;  ///< likewise

    bool places() const { return verb == Verb::move || verb == Verb::add; }
    /// Those that it names.
    std::vector<EditedAnimal*> animals() { return other.id.empty() ? std::vector{&one} : std::vector{&one, &other}; }
    std::string text() const;
    /// For a person: "Swap 3 and 4 from frame 120".
    std::string inWords() const;
};

/// From the text of clean.edits. Throws UsageError.
std::vector<TrackEdit> parseEdits(const std::string& text);
std::string editsText(std::span<const TrackEdit> edits);

} // namespace drover
