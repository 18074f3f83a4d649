#include "core/base/memory_files.h"

#include <map>
#include <mutex>

namespace drover {
namespace {

std::mutex memoryFilesMutex;
std::map<std::filesystem::path, std::shared_ptr<const std::string>> memoryFiles;

} // namespace

MemoryFile::MemoryFile(std::filesystem::path path, std::string bytes) : path_(std::move(path)) {
    const std::scoped_lock lock(memoryFilesMutex);
    memoryFiles[path_] = std::make_shared<const std::string>(std::move(bytes));
}

MemoryFile::~MemoryFile() {
    const std::scoped_lock lock(memoryFilesMutex);
    memoryFiles.erase(path_);
}

std::shared_ptr<const std::string> MemoryFile::bytesAt(const std::filesystem::path& path) {
    const std::scoped_lock lock(memoryFilesMutex);
    const auto found = memoryFiles.find(path);
    return found == memoryFiles.end() ? nullptr : found->second;
}

} // namespace drover
