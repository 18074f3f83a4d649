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

} // namespace drover
