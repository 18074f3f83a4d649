#pragma once

#include "analysis/law/analysis.h"
#include "analysis/recording/recording.h"
#include "core/base/table.h"

namespace drover {

/// A labelled line of text about a recording, for the terminal and the window alike.
struct Fact {
    std::string label;
    std::string text;
    Table table; ///< a few numbers that follow the text, with headings for a person
};

/// Its heading and its rows as text in columns; nothing if it has no rows.
std::vector<std::string> alignedRows(const Table& table);

/// What was read, with the herd's size and speed, so that a wrong scale or frame rate shows at once.
std::vector<Fact> factsOf(const Recording& recording, const Measurements& rows, const GroupMeasures& group);

/// The body length and the speed that its scale implies, and its telemetry; of each, if it was pooled.
std::vector<Fact> scaleFactsOf(const Recording& recording);

/// How many observations became samples, and why the others did not.
std::vector<Fact> factsOf(const Analysis& analysis, const Units& units);

/// Each group measure as mean ± standard deviation.
std::vector<Fact> factsOf(const GroupMeasures& group, const Units& units);

/// The herd in its fullest frame. A tracker that loses animals gives more ids than this.
std::size_t mostAtOnce(const Tracks& tracks);

} // namespace drover
