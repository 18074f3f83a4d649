#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace drover {

/// Writes an H.264 MP4, which takes its name only once it is finished. Every failure throws Error.
class ClipWriter {
public:
    /// The width and the height are even.
    ClipWriter(const std::filesystem::path& target, int width, int height, double fps);
    ~ClipWriter();

    /// Blue, green, red; `stride` is the bytes from row to row.
    void add(const std::uint8_t* pixels, std::size_t stride);
    void finish();

private:
    struct Encoder;

    std::unique_ptr<Encoder> encoder_;
};

} // namespace drover
