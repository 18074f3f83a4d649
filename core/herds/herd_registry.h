#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// Only a script adds to it, and only while nothing runs.
std::vector<HerdModelEntry>& herdModels();

// Each is in a source file of its own.
HerdModelEntry arcadeModel();
HerdModelEntry boidsModel();
HerdModelEntry couzinModel();
HerdModelEntry followerModel();
HerdModelEntry ginelliModel();
HerdModelEntry grazerModel();
HerdModelEntry jadhavModel();
HerdModelEntry learnedModel();
HerdModelEntry networkModel();
HerdModelEntry strombomModel();

} // namespace drover
