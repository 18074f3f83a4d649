#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace drover {

/// While it lives, `readBytes` finds these bytes under `path`, which names nothing on a disk. So a table in a notebook
/// is read by the same code as a file.
class MemoryFile {
public:
    MemoryFile(std::filesystem::path path, std::string bytes);
    ~MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    /// Null if there is no such file.
    static std::shared_ptr<const std::string> bytesAt(const std::filesystem::path& path);

private:
    std::filesystem::path path_;
};

} // namespace drover
