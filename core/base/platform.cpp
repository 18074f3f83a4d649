#include "core/base/platform.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>

namespace drover {
namespace {

/// A signal handler can take no lock, so whoever takes a path out of its slot owns it.
std::array<std::atomic<const std::filesystem::path*>, 256> unfinishedFiles{};
std::mutex unfinishedMutex;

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

void markUnfinished(const std::filesystem::path& file) {
    const std::scoped_lock lock(unfinishedMutex);
    for (auto& slot : unfinishedFiles) {
        if (slot != nullptr) continue;
        slot = new std::filesystem::path(file);
        return;
    }
}

void unmarkUnfinished(const std::filesystem::path& file) {
    const std::scoped_lock lock(unfinishedMutex);
    for (auto& slot : unfinishedFiles)
        if (const auto* marked = slot.load(); marked != nullptr && *marked == file) delete slot.exchange(nullptr);
}

// NOLINTBEGIN(bugprone-signal-handler): atomics, unlink, signal and raise are all safe in a handler
void endBySignal(int signal) {
    for (auto& slot : unfinishedFiles)
        if (const auto* file = slot.exchange(nullptr)) unlink(file->c_str());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void tidyUpOnSignals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ})
        if (std::signal(signal, endBySignal) == SIG_IGN) std::signal(signal, SIG_IGN);
}
// NOLINTEND(bugprone-signal-handler)

} // namespace drover
