#pragma once

#include "analysis/video/detectors/body.h"

#include <span>
#include <string>

namespace drover {

/// An animal's width over its length, where a mark does not tell.
inline constexpr double usualBuild = 0.42;

/// How a detector fares on marked pictures.
struct MarkScore {
    std::size_t marked = 0;
    std::size_t found = 0;
    std::size_t hits = 0;

    /// Pairs finds one to one with the marks in whose boxes they lie, if they are of the same kind.
    void add(std::span<const Body> marks, std::span<const Body> finds);
    /// 1 if every mark is hit and nothing else is found.
    double f1() const { return 2.0 * static_cast<double>(hits) / static_cast<double>(marked + found); }
};

struct Teaching {
    std::string taught; ///< for video.taught; empty if it `changesNothing`
    std::size_t pictures = 0;
    std::size_t marks = 0;
    std::size_t dogs = 0; ///< of those marks
    /// Both are on the marks that were held back at first. They count none if there were too few for that.
    MarkScore before;
    MarkScore after;
    bool changesNothing = false; ///< the built-in network did as well on those, so it was left as it is

    /// What came of it, for a person.
    std::string sentences() const;
};

/// A file for video.model, from the value of video.taught and the sentences on it.
std::string taughtFileText(const std::string& taught, const std::string& sentences);

} // namespace drover
