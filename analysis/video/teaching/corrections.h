#pragma once

#include "analysis/video/player.h"
#include "analysis/video/teaching/taught.h"
#include "core/base/progress.h"

#include <set>

namespace drover {

// Teaching by correcting what the detector has found in some frames.

std::set<std::int64_t> framesMarkedBy(std::span<const AnimalMark> marks);
/// None if that frame is not marked.
std::optional<std::vector<Body>> marksOfFrame(std::span<const AnimalMark> marks, std::int64_t frame);
/// In the order of the frames. With no `animals`, the frame is no longer marked.
std::vector<AnimalMark> withFrame(std::vector<AnimalMark> marks, std::int64_t frame,
                                  const std::optional<std::vector<Body>>& animals);

/// A drag from an animal's tail to its head marks it, in place of any mark that was on it.
void markByDrag(std::vector<Body>& animals, Segment spine, bool isDog);
/// A click on a mark takes it away, and one elsewhere marks an animal of the size of the others. A click for a dog
/// changes a mark's kind instead. False if nothing says how large an animal is.
bool markByClick(std::vector<Body>& animals, Vec2 pixel, bool isDog, const Still& still,
                 std::span<const AnimalMark> others);

struct MarkedFootage {
    Files files;
    std::vector<AnimalMark> marks;
};

struct Correction {
    Teaching teaching;
    std::optional<std::int64_t> leastSure; ///< of some frames of the first footage that are not marked
};

/// Throws Error if a marked frame cannot be read, or if no animal is marked.
Correction teachFromFrames(std::span<const MarkedFootage> footage, Progress& progress);

} // namespace drover
