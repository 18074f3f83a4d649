#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace drover {

/// What a packed file may unpack to: 64 MiB and 200 times its own size, up to 8 GiB. Tables shrink by 30 at most.
std::uint64_t unpackLimit(std::uint64_t packedBytes);

/// Throws Error if the stream is damaged, cut short or past the limit.
std::string gunzip(std::string_view bytes);

/// A zip file in memory, whose bytes must outlive it. Every failure throws Error.
class Archive {
public:
    explicit Archive(std::string_view bytes);

    const std::vector<std::string>& names() const { return names_; }
    bool has(std::string_view name) const { return std::ranges::count(names_, name) > 0; }
    /// At most the first `mostBytes` of a member.
    std::string read(const std::string& name, std::uint64_t mostBytes = UINT64_MAX) const;

private:
    std::shared_ptr<zip> zip_;
    std::vector<std::string> names_;
};

} // namespace drover
