#pragma once

#include "analysis/import/containers/array_file.h"

#include <memory>
#include <mutex>

namespace drover {

/// Arrays are named by their paths, without the leading slash. Links to other files are not followed.
std::unique_ptr<ArrayFile> openHdf5(const std::filesystem::path& file);

/// Throws Error if another program holds the lock that HDF5 takes for writing.
void refuseIfHeldOpen(const std::filesystem::path& file);

/// The HDF5 library may be built for one thread at a time, and matio calls it too.
std::unique_lock<std::recursive_mutex> lockHdf5();

} // namespace drover
