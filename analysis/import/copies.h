#pragma once

#include "analysis/import/merge.h"

namespace drover {

/// Takes out a part that is another one over again, or a filtered form of it, with a warning. Counted twice, a
/// recording would make the intervals too narrow. Throws NeedsSettings if two are nearly the same, and their names do
/// not say why.
void dropCopies(std::vector<Part>& parts);

} // namespace drover
