#include "analysis/video/clip_writer.h"

#include "analysis/video/frames.h"
#include "core/base/safe_file.h"

#include <opencv2/videoio.hpp>

#include <fstream>

namespace drover {

ClipWriter::ClipWriter(std::filesystem::path target, int width, int height, double fps)
    : target_(std::move(target)), temporary_(temporaryIn(absolute(target_).parent_path(), ".mp4")), width_(width),
      height_(height), writer_(std::make_unique<cv::VideoWriter>()) {
    configureVideoLibraries();
    SafeFile(target_).write(""); // fails now, with its cause, if the folder cannot be written
    if (!writer_->open(temporary_.string(), cv::CAP_FFMPEG, cv::VideoWriter::fourcc('a', 'v', 'c', '1'), fps,
                       {width, height}))
        throw Error(target_.string() + ": cannot write it: there is no H.264 encoder.");
    // The encoder wants a name with an ending. Once it has the file open the name can go, and then a kill leaves
    // nothing.
    nameless_.take(temporary_);
}

ClipWriter::~ClipWriter() {
    writer_.reset();
    std::error_code absent;
    remove(temporary_, absent);
}

void ClipWriter::add(std::uint8_t* pixels, std::size_t stride) {
    writer_->write(cv::Mat(height_, width_, CV_8UC3, pixels, stride));
}

void ClipWriter::finish() {
    writer_->release();
    const std::filesystem::path encoded = nameless_.exists() ? nameless_.path() : temporary_;
    // The encoder reports no failure, but a file that did not fit on the disk has no index.
    if (!cv::VideoCapture(encoded.string(), cv::CAP_FFMPEG).isOpened())
        throw Error(target_.string() + ": cannot write it. The disk may be full.");
    SafeFile out(target_);
    std::ifstream in(encoded, std::ios::binary);
    std::vector<char> piece(1U << 20U);
    while (in.read(piece.data(), std::ssize(piece)).gcount() > 0)
        out.write({piece.data(), static_cast<std::size_t>(in.gcount())});
    if (!in.eof()) throw Error(target_.string() + ": cannot write it.");
    out.commit();
}

} // namespace drover
