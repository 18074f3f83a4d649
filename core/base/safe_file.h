#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace drover {

/// Writes beside the target and renames on `commit`, so a crash or a full disk never damages the last good file.
/// Creates missing folders. Every failure throws Error.
class SafeFile {
public:
    explicit SafeFile(std::filesystem::path target);
    ~SafeFile();
    SafeFile(const SafeFile&) = delete;
    SafeFile& operator=(const SafeFile&) = delete;

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(const std::error_code& cause) const;

    std::filesystem::path target_;
    std::filesystem::path temporary_; ///< empty when the target is a pipe or a device, which is written directly
    std::FILE* stream_ = nullptr;
};

void writeFile(const std::filesystem::path& target, std::string_view bytes);

} // namespace drover
