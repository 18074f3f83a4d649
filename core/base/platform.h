#pragma once

#include <filesystem>
#include <system_error>

/// All that Drover asks of the operating system beyond standard C++. Each does without where the system lacks it.
namespace drover {

/// Waits until what has been written to the file is on the disk.
std::error_code syncToDisk(const std::filesystem::path& file);
/// Whether another program holds a lock on the file that keeps readers out.
bool isLockedForWriting(const std::filesystem::path& file);
bool errorsGoToATerminal();

/// A file that a kill cannot leave behind.
class NamelessFile {
public:
    NamelessFile() = default;
    ~NamelessFile();
    NamelessFile(const NamelessFile&) = delete;
    NamelessFile& operator=(const NamelessFile&) = delete;

    /// Makes an empty one on the disk of `folder`. False where the system or the disk has no such files.
    bool create(const std::filesystem::path& folder);
    /// Takes its name from a file. False, and the file stays, where the system cannot.
    bool take(const std::filesystem::path& file);

    bool exists() const { return descriptor_ >= 0; }
    /// By which this process can open it.
    std::filesystem::path path() const;
    /// For one that `create` made.
    std::error_code giveName(const std::filesystem::path& name) const;

private:
    int descriptor_ = -1;
};

} // namespace drover
