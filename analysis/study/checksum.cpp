#include "analysis/study/checksum.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>

namespace drover {

std::vector<std::filesystem::path> filesOf(const std::filesystem::path& source) {
    if (!is_directory(source)) return {source};
    std::vector<std::filesystem::path> files;
    for (std::filesystem::recursive_directory_iterator entry(source); entry != end(entry); ++entry) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file() && entry->path().extension() != ".drover")
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

std::string checksumOf(const std::filesystem::path& source, Progress& progress) {
    std::vector<char> buffer(1U << 20U);
    uLong sum = 0;
    std::streamsize size = 0;
    for (const std::filesystem::path& file : filesOf(source)) {
        std::ifstream stream(file, std::ios::binary);
        if (!stream)
            throw Error(fmt::format("{}: cannot read it: {}.", file.string(), std::generic_category().message(errno)));
        for (; stream.read(buffer.data(), std::ssize(buffer)).gcount() > 0; size += stream.gcount()) {
            progress.check();
            sum = crc32(sum, reinterpret_cast<const Bytef*>(buffer.data()), static_cast<uInt>(stream.gcount()));
        }
    }
    return fmt::format("{}:{:08x}", size, sum);
}

} // namespace drover
