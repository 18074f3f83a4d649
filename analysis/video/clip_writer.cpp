#include "analysis/video/clip_writer.h"

#include "analysis/video/frames.h"
#include "core/base/safe_file.h"

#include <fmt/format.h>
#include <opencv2/videoio.hpp>

#include <random>

namespace drover {

ClipWriter::ClipWriter(std::filesystem::path target, int width, int height, double fps)
    : target_(std::move(target)), width_(width), height_(height), writer_(std::make_unique<cv::VideoWriter>()) {
    configureVideoLibraries();
    SafeFile(target_).write(""); // fails now, with its cause, if the folder cannot be written
    const std::filesystem::path temporary =
        absolute(target_).parent_path() / fmt::format(".drover-{:08x}.mp4", std::random_device()());
    if (!writer_->open(temporary.string(), cv::CAP_FFMPEG, cv::VideoWriter::fourcc('a', 'v', 'c', '1'), fps,
                       {width, height}))
        throw Error(target_.string() + ": cannot write it: there is no H.264 encoder.");
    // The encoder wants a name with an ending. Once it has the file open the name can go, and then a kill leaves
    // nothing.
    encoded_.reset(std::fopen(temporary.c_str(), "rb"));
    std::error_code ignored;
    remove(temporary, ignored);
    if (!encoded_) throw Error(target_.string() + ": cannot write it.");
}

ClipWriter::~ClipWriter() = default;

void ClipWriter::add(std::uint8_t* pixels, std::size_t stride) {
    writer_->write(cv::Mat(height_, width_, CV_8UC3, pixels, stride));
}

void ClipWriter::finish() {
    writer_->release();
    // The encoder reports no failure, but a file that did not fit on the disk has no index.
    if (!cv::VideoCapture(fmt::format("/dev/fd/{}", fileno(encoded_.get())), cv::CAP_FFMPEG).isOpened())
        throw Error(target_.string() + ": cannot write it. The disk may be full.");
    SafeFile out(target_);
    if (std::fseek(encoded_.get(), 0, SEEK_SET) != 0) throw Error(target_.string() + ": cannot write it.");
    std::vector<char> piece(1U << 20U);
    while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), encoded_.get()))
        out.write({piece.data(), size});
    out.commit();
}

} // namespace drover
