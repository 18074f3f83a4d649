#pragma once

#include <filesystem>
#include <system_error>

/// All that Drover asks of the operating system beyond standard C++. It is written for Linux.
namespace drover {

/// Waits until what has been written to the file is on the disk.
std::error_code syncToDisk(const std::filesystem::path& file);
/// Whether another program holds a lock on the file that keeps readers out.
bool isLockedForWriting(const std::filesystem::path& file);
bool errorsGoToATerminal();

/// From `markUnfinished` to `unmarkUnfinished`, a file is one that `endBySignal` removes.
void markUnfinished(const std::filesystem::path& file);
void unmarkUnfinished(const std::filesystem::path& file);
/// A signal handler that removes the unfinished files, and lets the signal end the program.
void endBySignal(int signal);
/// Has that handle Ctrl+C, a request to terminate, the loss of the terminal and a limit on the size of files, unless
/// they are ignored.
void tidyUpOnSignals();

} // namespace drover
