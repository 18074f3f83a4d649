#include "analysis/import/containers/archive.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <zip.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

namespace drover {

namespace {

[[noreturn]] void refuseSize(std::uint64_t limit) {
    throw Error(fmt::format("it unpacks to more than the limit of {} MiB for a file of its size. Unpack it first.",
                            withCommas(limit >> 20U)));
}

} // namespace

std::uint64_t unpackLimit(std::uint64_t packedBytes) {
    return std::min(std::uint64_t{8} << 30U, (std::uint64_t{64} << 20U) + 200 * packedBytes);
}

std::string gunzip(std::string_view bytes) {
    const std::uint64_t limit = unpackLimit(bytes.size());
    z_stream stream{};
    if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
    std::string text;
    std::array<char, 1 << 16> buffer{};
    for (int status = Z_OK; status != Z_STREAM_END || bytes.starts_with("\x1F\x8B");) {
        if (status == Z_STREAM_END) inflateReset(&stream); // files that were joined
        const auto offered = static_cast<uInt>(std::min<std::size_t>(bytes.size(), 1U << 30U));
        stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(std::to_address(bytes.begin())));
        stream.avail_in = offered;
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) throw Error("the gzip data is damaged or cut short.");
        bytes.remove_prefix(offered - stream.avail_in);
        text.append(buffer.data(), buffer.size() - stream.avail_out);
        if (text.size() > limit) refuseSize(limit);
    }
    return text;
}

Archive::Archive(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* opened = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (opened == nullptr) {
        zip_source_free(source);
        throw Error("the zip data is damaged or cut short.");
    }
    zip_.reset(opened, zip_discard);
    const std::uint64_t limit = unpackLimit(bytes.size());
    std::uint64_t total = 0;
    for (zip_uint64_t i = 0; std::cmp_less(i, zip_get_num_entries(opened, 0)); ++i) {
        zip_stat_t member{};
        if (zip_stat_index(opened, i, 0, &member) != 0 || member.name == nullptr)
            throw Error("the zip data is damaged.");
        total += std::min(member.size, limit + 1);
        if (total > limit) refuseSize(limit);
        names_.emplace_back(member.name);
    }
}

std::string Archive::read(const std::string& name, std::uint64_t mostBytes) const {
    zip_stat_t member{};
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip_.get(), name.c_str(), 0), zip_fclose);
    if (!file || zip_stat(zip_.get(), name.c_str(), 0, &member) != 0)
        throw Error(fmt::format("its part {} is missing or cannot be opened.", inQuotes(name)));
    std::string bytes(std::min(member.size, mostBytes), '\0');
    char beyond = 0;
    // Reading past the end is what checks the checksum.
    if (std::cmp_not_equal(zip_fread(file.get(), bytes.data(), bytes.size()), bytes.size()) ||
        (bytes.size() == member.size && zip_fread(file.get(), &beyond, 1) != 0))
        throw Error(fmt::format("its part {} is damaged.", inQuotes(name)));
    return bytes;
}

} // namespace drover
