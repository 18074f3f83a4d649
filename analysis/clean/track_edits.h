#pragma once

#include "analysis/clean/edit_text.h"
#include "analysis/clean/paths.h"
#include "analysis/recording/recording.h"

#include <map>
#include <set>

namespace drover {

/// Hands out "7~2", "7~3", … for the later pieces of id 7.
class PieceNames {
public:
    explicit PieceNames(const Tracks& tracks);
    std::string after(const std::string& id);

private:
    std::set<std::string> taken_;
    std::map<std::string, int> counts_;
};

struct TriedEdit {
    TrackEdit pinned;   ///< to the animals that it found
    std::string whyNot; ///< a clause; empty if it was applied
};

/// Applies to the recording's `paths` those edits that find their animals, in order. `twoAnimals` gains the ids
/// that they say are not one animal's.
std::vector<TriedEdit> applyEdits(std::vector<Path>& paths, std::span<const TrackEdit> edits,
                                  const Recording& recording, PieceNames& names, IdPairs& twoAnimals);

/// What `applyEdits` would make of them.
std::vector<TriedEdit> tryEdits(std::span<const TrackEdit> edits, const Recording& recording);

} // namespace drover
