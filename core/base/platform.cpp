#include "core/base/platform.h"

#include <string>

#if defined(__unix__) || defined(__APPLE__)

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace drover {
namespace {

constexpr const char* openFiles = "/proc/self/fd";

std::error_code failureOf(int status) {
    return {status < 0 ? errno : 0, std::generic_category()};
}

/// The failure of `work(descriptor)` on the file, or of opening it.
template <class Work>
std::error_code failureOn(const std::filesystem::path& file, const Work& work) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    const std::error_code failure = failureOf(descriptor < 0 ? descriptor : work(descriptor));
    if (descriptor >= 0) close(descriptor);
    return failure;
}

} // namespace

std::error_code syncToDisk(const std::filesystem::path& file) {
    return failureOn(file, fsync);
}

bool isLockedForWriting(const std::filesystem::path& file) {
    return failureOn(file, [](int descriptor) { return flock(descriptor, LOCK_SH | LOCK_NB); }) ==
           std::errc::operation_would_block;
}

bool errorsGoToATerminal() {
    return isatty(STDERR_FILENO) != 0;
}

NamelessFile::~NamelessFile() {
    if (exists()) close(descriptor_);
}

bool NamelessFile::create([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
    if (access(openFiles, F_OK) == 0) descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return exists();
}

bool NamelessFile::take(const std::filesystem::path& file) {
    if (access(openFiles, F_OK) == 0) descriptor_ = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (exists()) unlink(file.c_str());
    return exists();
}

std::filesystem::path NamelessFile::path() const {
    return std::filesystem::path(openFiles) / std::to_string(descriptor_);
}

std::error_code NamelessFile::giveName(const std::filesystem::path& name) const {
    return failureOf(linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW));
}

} // namespace drover

#else

// clang-format off
namespace drover {

std::error_code syncToDisk(const std::filesystem::path&) { return {}; }
bool isLockedForWriting(const std::filesystem::path&) { return false; }
bool errorsGoToATerminal() { return false; }
NamelessFile::~NamelessFile() = default;
bool NamelessFile::create(const std::filesystem::path&) { return false; }
bool NamelessFile::take(const std::filesystem::path&) { return false; }
std::filesystem::path NamelessFile::path() const { return {}; }
std::error_code NamelessFile::giveName(const std::filesystem::path&) const { return {}; }

} // namespace drover
// clang-format on

#endif
