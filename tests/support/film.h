#pragma once

#include "core/base/parameter.h"
#include "core/tracks/tracks.h"

#include <opencv2/core.hpp>

#include <filesystem>
#include <vector>

namespace drover::test {

/// How a simulated herd is filmed from above, on textured grass, with shadows.
struct Filming {
    cv::Size size{800, 600};
    double pixelsPerMetre = 20;
    bool follows = true; ///< the camera keeps over the herd, and turns
    bool dark = false;   ///< black animals on pale ground
    double bodyLength = 0.9;
    int trees = 0;      ///< that stand about the herd's way, and hide what is under them
    bool isOdd = false; ///< red animals among white stones that look like sheep, with a blue dog
};

/// A flock driven east under an input noise of 40° − 25 ρ, at ten frames a second.
Tracks flockToFilm(int animals, int frames, double personalSpace = 2.4, const std::vector<Assignment>& changes = {});
/// Sixty sheep that hardly jostle, so that their law, 50° − 70 ρ, is most of what is measured.
Tracks orderlyFlock();
/// Writes an MP4, or else a folder of PNGs. Returns where each of the herd's rows is in its picture.
std::vector<Vec2> film(const Tracks& tracks, const Filming& filming, const std::filesystem::path& target);

/// Animals that walk with a dog behind them, and never lie across each other as simulated sheep can.
Tracks spacedFlock(int animals, int frames, int seed);
/// An orderly flock with a steep law, at 30 frames a second.
Tracks briskFlock(int animals, int frames);
/// A YOLO text file beside each of the PNGs that `film` wrote. The dog is class 1.
void labelFilm(const Tracks& tracks, std::span<const Vec2> pixels, const Filming& filming,
               const std::filesystem::path& folder);

/// Three seconds of eight sheep, in a small picture. Each `seed` gives another flock.
Tracks filmShortFlight(const std::filesystem::path& target, int seed, double pixelsPerMetre = 20);
/// As a camera does when a file is full. The video keeps its first `frames`, and `rest` gets the others.
void splitVideo(const std::filesystem::path& video, std::int64_t frames, const std::filesystem::path& rest);

} // namespace drover::test
