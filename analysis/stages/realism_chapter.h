#pragma once

#include "analysis/compare/realism.h"
#include "analysis/study/chapter.h"

namespace drover {

/// Adds the motion and the forecast to a chapter's facts, and all of it to its summary, files, figures and methods. The
/// classifier's sentence is left to the chapter's headline.
void addRealism(Chapter& chapter, const Realism& realism);

} // namespace drover
