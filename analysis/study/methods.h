#pragma once

#include "analysis/study/results.h"

namespace drover {

/// A paragraph for a paper, written from the settings that each result was really made with.
std::string methodsOf(const Results& results);

/// The program, and the works that those results rest on.
std::vector<std::string> sourcesToCite(const Results& results);

} // namespace drover
