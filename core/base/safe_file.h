#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

namespace drover {

/// "BYTES:CRC-32" of some bytes. It notices a change, and is no defence against a forger.
class Checksum {
public:
    void add(std::string_view bytes);
    std::string text() const;

private:
    std::uintmax_t size_ = 0;
    unsigned long sum_ = 0;
};

/// Writes a hidden file, which `commit` renames, so that neither a kill nor a full disk damages the last good one.
/// Creates missing folders. Every failure throws Error.
class SafeFile {
public:
    explicit SafeFile(std::filesystem::path target);
    /// Writes to the end of `memory`, and to no disk.
    explicit SafeFile(std::string* memory);
    ~SafeFile();
    SafeFile(const SafeFile&) = delete;
    SafeFile& operator=(const SafeFile&) = delete;

    void write(std::string_view bytes);
    /// For a library that opens the file itself, in place of `write`.
    const std::filesystem::path& path() const { return temporary_.empty() ? target_ : temporary_; }
    /// Of what has been written so far.
    std::string checksum() const { return checksum_.text(); }
    void commit();

private:
    [[noreturn]] void fail(const std::error_code& cause) const;

    std::filesystem::path target_;
    std::filesystem::path temporary_; ///< empty when the target is a pipe or a device, which is written directly
    std::unique_ptr<std::ofstream> stream_;
    std::string* memory_ = nullptr;
    Checksum checksum_;
};

void writeFile(const std::filesystem::path& target, std::string_view bytes);

/// Throws Error unless files can be made in `folder`, which need not exist yet. Leaves nothing behind.
void requireWritable(const std::filesystem::path& folder);

} // namespace drover
