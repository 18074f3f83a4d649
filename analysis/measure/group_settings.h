#pragma once

#include "core/base/schema.h"
#include "core/tracks/tracks.h"

namespace drover {

/// The parts of a recording that are compared with each other.
struct GroupSettings {
    static constexpr std::string_view section = "analysis";

    std::string conditions;
    std::string stretches;

    static void describe(Schema<GroupSettings>& s);
};

/// The conditions of the tracks, but for those that `typed` gives. Throws UsageError if that is malformed.
TrialLabels conditionsOf(const Tracks& tracks, std::string_view typed);

/// As analysis.conditions has them. Throws UsageError for a name that cannot stand there.
std::string conditionsText(const TrialLabels& conditions, const Tracks& tracks);

/// A time that a user has marked and named.
struct Stretch {
    std::string name;
    Range times;
    std::string trial; ///< empty for every trial
    std::string clip;  ///< empty for every clip

    bool covers(const Tracks& tracks, const Frame& frame) const;
    /// As analysis.stretches has it. Throws UsageError for a name that cannot stand there.
    std::string text() const;
};

/// Throws UsageError if the text is malformed, or a stretch covers no frame.
std::vector<Stretch> stretchesIn(const Tracks& tracks, std::string_view typed);

} // namespace drover
