#include "core/base/safe_file.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <utility>

namespace drover {
namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace

SafeFile::SafeFile(std::filesystem::path target) : target_(std::move(target)) {
    namespace fs = std::filesystem;
    std::error_code problem;
    const fs::file_status status = fs::status(target_, problem);
    if (fs::is_directory(status)) fail(std::make_error_code(std::errc::is_a_directory));
    if (!fs::is_other(status)) {
        if (fs::exists(status) && fs::is_symlink(target_)) target_ = fs::canonical(target_);
        if (target_.has_parent_path()) {
            fs::create_directories(target_.parent_path(), problem);
            if (problem) fail(problem);
        }
        temporary_ = target_.parent_path() / fmt::format(".drover-{:08x}.tmp", std::random_device()());
    }
    stream_ = temporary_.empty() ? std::fopen(target_.c_str(), "wb") : std::fopen(temporary_.c_str(), "wbx");
    if (stream_ == nullptr) fail(lastError());
    if (fs::is_regular_file(status)) fs::permissions(temporary_, status.permissions(), problem);
}

SafeFile::~SafeFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    std::error_code ignored;
    if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void SafeFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(lastError());
}

void SafeFile::commit() {
    if (std::fflush(stream_) != 0) fail(lastError());
    if (!temporary_.empty() && fsync(fileno(stream_)) != 0) fail(lastError());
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

} // namespace drover
