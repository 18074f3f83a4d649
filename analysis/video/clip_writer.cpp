#include "analysis/video/clip_writer.h"

#include "analysis/video/frames.h"
#include "core/base/safe_file.h"

#include <fmt/format.h>
#include <opencv2/videoio.hpp>

#include <random>

namespace drover {

ClipWriter::ClipWriter(std::filesystem::path target, int width, int height, double fps)
    : target_(std::move(target)),
      temporary_(absolute(target_).parent_path() / fmt::format(".drover-{:08x}.mp4", std::random_device()())),
      width_(width), height_(height), writer_(std::make_unique<cv::VideoWriter>()) {
    configureVideoLibraries();
    SafeFile(target_).write(""); // fails now, with its cause, if the folder cannot be written
    if (!writer_->open(temporary_.string(), cv::CAP_FFMPEG, cv::VideoWriter::fourcc('a', 'v', 'c', '1'), fps,
                       {width, height}))
        throw Error(target_.string() + ": cannot write it: there is no H.264 encoder.");
}

ClipWriter::~ClipWriter() {
    writer_->release();
    std::error_code absent;
    remove(temporary_, absent);
}

void ClipWriter::add(std::uint8_t* pixels, std::size_t stride) {
    writer_->write(cv::Mat(height_, width_, CV_8UC3, pixels, stride));
}

void ClipWriter::finish() {
    writer_->release();
    // The encoder reports no failure, but a file that did not fit on the disk has no index.
    if (!cv::VideoCapture(temporary_.string(), cv::CAP_FFMPEG).isOpened())
        throw Error(target_.string() + ": cannot write it. The disk may be full.");
    std::error_code problem;
    rename(temporary_, target_, problem);
    if (problem) throw Error(fmt::format("{}: cannot write it: {}.", target_.string(), problem.message()));
}

} // namespace drover
