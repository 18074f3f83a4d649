#include "core/base/platform.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace drover {
namespace {

/// The failure of `work(descriptor)` on the file, or of opening it.
template <class Work>
std::error_code failureOn(const std::filesystem::path& file, const Work& work) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    const std::error_code failure(descriptor < 0 || work(descriptor) < 0 ? errno : 0, std::generic_category());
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

} // namespace drover
