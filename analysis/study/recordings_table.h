#pragma once

#include "analysis/recording/recording.h"
#include "core/base/table.h"

namespace drover {

/// A row for each: its size, what its scale makes of its animals, and where and when it was flown.
Table recordingsTable(std::span<const Pooling::Member> members);

/// Where, when and how high it was flown; empty without telemetry.
std::string flightSentence(const Recording& recording);

} // namespace drover
