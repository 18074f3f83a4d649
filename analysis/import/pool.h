#pragma once

#include "analysis/recording/recording.h"

namespace drover {

/// The members as the trials of one recording, each named after its member. A copy of another is left out unless
/// `keepsCopies`. Throws Error, naming the members that need a scale or a frame rate, if their units differ.
Recording pooled(std::vector<Pooling::Member> members, bool keepsCopies);

} // namespace drover
