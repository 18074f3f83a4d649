#pragma once

#include "analysis/import/containers/archive.h"
#include "analysis/import/containers/array_file.h"

#include <memory>

namespace drover {

// A pickled array is refused, never unpickled. The bytes must outlive the result.

/// Its one array is called "array".
std::unique_ptr<ArrayFile> openNpy(std::string_view bytes);
std::unique_ptr<ArrayFile> openNpz(Archive archive);

} // namespace drover
