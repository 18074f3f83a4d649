#include "core/base/safe_file.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <random>
#include <utility>

namespace drover {

namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Some file systems, NFS among them, have no files without a name, so there a kill leaves one with a name.
void removeAbandonedFiles(const std::filesystem::path& folder) {
    std::error_code ignored;
    const auto longAgo = std::filesystem::file_time_type::clock::now() - std::chrono::hours(24);
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
        if (entry.path().filename().string().starts_with(".drover-") && entry.path().extension() == ".tmp" &&
            entry.last_write_time(ignored) < longAgo)
            remove(entry.path(), ignored);
}

} // namespace

void Checksum::add(std::string_view bytes) {
    if (bytes.empty()) return;
    size_ += bytes.size();
    sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string Checksum::text() const {
    return fmt::format("{}:{:08x}", size_, sum_);
}

SafeFile::SafeFile(std::filesystem::path target) : target_(std::move(target)) {
    namespace fs = std::filesystem;
    std::error_code problem;
    const fs::file_status status = fs::status(target_, problem);
    if (fs::is_directory(status)) fail(std::make_error_code(std::errc::is_a_directory));
    if (fs::exists(status) && !fs::is_other(status) && fs::is_symlink(target_)) target_ = fs::canonical(target_);
    if (fs::is_other(status))
        stream_ = std::fopen(target_.c_str(), "wb");
    else
        openTemporary();
    if (stream_ == nullptr) fail(lastError());
    if (fs::is_regular_file(status)) fchmod(fileno(stream_), static_cast<mode_t>(status.permissions()));
}

void SafeFile::openTemporary() {
    const std::filesystem::path folder = absolute(target_).parent_path();
    std::error_code problem;
    create_directories(folder, problem);
    if (problem) fail(problem);
    temporary_ = folder / fmt::format(".drover-{:08x}.tmp", std::random_device()());
#ifdef O_TMPFILE
    // It gets its name through /proc.
    if (const int file =
            access("/proc/self/fd", F_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
        file >= 0) {
        nameless_ = true;
        stream_ = fdopen(file, "wb");
        return;
    }
#endif
    removeAbandonedFiles(folder);
    stream_ = std::fopen(temporary_.c_str(), "wbx");
}

SafeFile::~SafeFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    std::error_code ignored;
    if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void SafeFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(lastError());
    checksum_.add(bytes);
}

void SafeFile::commit() {
    if (std::fflush(stream_) != 0) fail(lastError());
    if (!temporary_.empty() && fsync(fileno(stream_)) != 0) fail(lastError());
    if (nameless_ && linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", fileno(stream_)).c_str(), AT_FDCWD,
                            temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0)
        fail(lastError());
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(lastError());
    if (temporary_.empty()) return;
    std::error_code problem;
    std::filesystem::rename(temporary_, target_, problem);
    if (problem) fail(problem);
    temporary_.clear();
}

void SafeFile::fail(const std::error_code& cause) const {
    throw Error(fmt::format("{}: cannot write it: {}.", target_.string(), cause.message()));
}

void writeFile(const std::filesystem::path& target, std::string_view bytes) {
    SafeFile file(target);
    file.write(bytes);
    file.commit();
}

void requireWritable(const std::filesystem::path& folder) {
    std::error_code problem;
    std::filesystem::path nearest = absolute(folder);
    while (!exists(nearest, problem) && nearest.has_relative_path()) nearest = nearest.parent_path();
    // Only making a file tells: permissions say nothing of a read-only disk, nor of what root cannot do.
    const std::filesystem::path trial = nearest / fmt::format(".drover-{:08x}.tmp", std::random_device()());
    std::FILE* stream = std::fopen(trial.c_str(), "wbx");
    if (stream == nullptr)
        throw Error(fmt::format("{}: cannot write there: {}.", folder.string(), lastError().message()));
    std::fclose(stream);
    remove(trial, problem);
}

} // namespace drover
