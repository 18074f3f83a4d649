#pragma once

#include "core/base/late_library.h"

#include <gdal.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

/// GDAL brings a hundred libraries with it, so it is loaded by the first call.
#define DROVER_GDAL(function) DROVER_LATE(DROVER_GDAL_LIBRARY, function)

namespace drover {

/// While it lives, GDAL prints nothing and fetches nothing on this thread. Some of its formats can name an address.
class GdalCall {
public:
    GdalCall();
    ~GdalCall();
    GdalCall(const GdalCall&) = delete;
    GdalCall& operator=(const GdalCall&) = delete;

private:
    int projFetched_;
};

using Dataset = std::shared_ptr<void>;

/// Opens a file with one of the `drivers`. Given `siblings`, it looks at no other file beside it. Null if it cannot.
Dataset openDataset(const std::string& path, unsigned kind, std::vector<const char*> drivers,
                    std::vector<const char*> siblings = {});

/// The whole path of a file on a disk. Throws Error for anything else, such as an address.
std::filesystem::path localFile(const std::filesystem::path& file);

/// A file that only GDAL sees.
class GdalMemoryFile {
public:
    explicit GdalMemoryFile(const std::string& ending, std::string bytes = {});
    ~GdalMemoryFile();
    GdalMemoryFile(const GdalMemoryFile&) = delete;
    GdalMemoryFile& operator=(const GdalMemoryFile&) = delete;

    const std::string& path() const { return path_; }
    /// As they are now.
    std::string bytes() const;

private:
    std::string path_;
    std::string given_;
};

} // namespace drover
