#pragma once

#include "analysis/clean/paths.h"

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace drover {

/// From a frame on, two animals take each other's ids, or one takes a new id.
struct IdEdit {
    std::string id;
    std::string other; ///< empty for a cut
    std::int64_t frame = 0;
    std::string trial; ///< empty for every one
    std::string clip;  ///< likewise
};

/// The text of clean.edits. Throws UsageError.
std::vector<IdEdit> parseEdits(const std::string& text);
std::string withEdit(const std::string& text, const IdEdit& edit);

/// Hands out "7~2", "7~3", … for the later pieces of id 7.
class PieceNames {
public:
    explicit PieceNames(const Tracks& tracks);
    std::string after(const std::string& id);

private:
    std::set<std::string> taken_;
    std::map<std::string, int> counts_;
};

/// Throws Error if an edit names an id that is not there.
void applyEdits(std::vector<Path>& paths, std::span<const IdEdit> edits, const Tracks& tracks, PieceNames& names);

} // namespace drover
