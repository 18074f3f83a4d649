#include "core/base/safe_file.h"

#include "core/base/error.h"
#include "core/base/platform.h"

#include <fmt/format.h>
#include <zlib.h>

#include <fstream>
#include <random>
#include <utility>

namespace drover {

namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// A hidden name in `folder` that no other writer has.
std::filesystem::path temporaryIn(const std::filesystem::path& folder) {
    std::random_device random;
    return folder / fmt::format(".drover-{:08x}{:08x}.tmp", random(), random());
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
    if (!fs::is_other(status)) {
        const fs::path folder = absolute(target_).parent_path();
        create_directories(folder, problem);
        if (problem) fail(problem);
        temporary_ = temporaryIn(folder);
        markUnfinished(temporary_);
    }
    stream_ = std::make_unique<std::ofstream>(path(), std::ios::binary);
    if (!*stream_) {
        problem = lastError();
        unmarkUnfinished(temporary_);
        fail(problem);
    }
    if (fs::is_regular_file(status)) permissions(path(), status.permissions() | fs::perms::owner_read, problem);
}

SafeFile::SafeFile(std::string* memory) : memory_(memory) {}

SafeFile::~SafeFile() {
    stream_.reset();
    std::error_code ignored;
    if (temporary_.empty()) return;
    std::filesystem::remove(temporary_, ignored);
    unmarkUnfinished(temporary_);
}

void SafeFile::write(std::string_view bytes) {
    if (memory_ != nullptr)
        memory_->append(bytes);
    else if (!(*stream_ << bytes))
        fail(lastError());
    checksum_.add(bytes);
}

void SafeFile::commit() {
    if (memory_ != nullptr) return;
    stream_->close();
    if (!*stream_) fail(lastError());
    if (temporary_.empty()) return;
    std::error_code problem = syncToDisk(path());
    if (!problem) std::filesystem::rename(temporary_, target_, problem);
    if (problem) fail(problem);
    unmarkUnfinished(std::exchange(temporary_, {}));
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
    const std::filesystem::path trial = temporaryIn(nearest);
    if (!std::ofstream(trial))
        throw Error(fmt::format("{}: cannot write there: {}.", folder.string(), lastError().message()));
    remove(trial, problem);
}

} // namespace drover
