#pragma once

#include "analysis/clean/paths.h"
#include "analysis/recording/footage_link.h"

#include <map>
#include <set>

namespace drover {

/// One change that a user made to the tracks.
struct TrackEdit {
    enum class Verb : std::uint8_t {
        swap,   ///< from the frame on, two animals take each other's ids
        cut,    ///< from the frame on, the animal has a new id
        merge,  ///< from the frame on, `other` is the same animal as `id`
        remove, ///< its points from the frame to `last` go
        move,   ///< its point in the frame goes to `place`
        add,    ///< it gets a point at `place`; the id may be new
    };

    Verb verb = Verb::cut;
    std::string id;
    std::string other;
    std::int64_t frame = 0;
    std::int64_t last = 0;
    Vec2 place;        ///< in the frame's pixels if there is footage, so that a new scale leaves it right
    std::string trial; ///< empty for every one
    std::string clip;  ///< likewise
};

/// The text of clean.edits. Throws UsageError.
std::vector<TrackEdit> parseEdits(const std::string& text);
std::string withEdit(const std::string& text, const TrackEdit& edit);

/// Hands out "7~2", "7~3", … for the later pieces of id 7.
class PieceNames {
public:
    explicit PieceNames(const Tracks& tracks);
    std::string after(const std::string& id);

private:
    std::set<std::string> taken_;
    std::map<std::string, int> counts_;
};

/// Throws Error if an edit names an id or a frame that is not there. `footage` may be null.
void applyEdits(std::vector<Path>& paths, std::span<const TrackEdit> edits, const Tracks& tracks,
                const FootageLink* footage, PieceNames& names);

} // namespace drover
