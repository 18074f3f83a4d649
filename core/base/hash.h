#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace drover {

/// 64-bit FNV-1a, for telling states apart. Not for security.
class Hash {
public:
    template <class Plain>
    void add(std::span<const Plain> values) {
        for (const std::byte byte : std::as_bytes(values))
            state_ = (state_ ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3ULL;
    }

    std::string hex() const {
        std::string digits;
        for (unsigned shift = 64; shift > 0; shift -= 4) digits += "0123456789abcdef"[state_ >> (shift - 4) & 15U];
        return digits;
    }

private:
    std::uint64_t state_ = 0xCBF29CE484222325ULL;
};

} // namespace drover
