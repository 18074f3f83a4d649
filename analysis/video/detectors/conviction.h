#pragma once

#include "analysis/video/detectors/detector.h"

#include <span>

namespace drover {

/// How far a detector's finds behave like animals. It needs no marks.
struct Conviction {
    std::vector<std::vector<Body>> pictures; ///< the finds in each that was tried, in `surveyOrder`
    std::size_t finds = 0;
    std::size_t nearMisses = 0;
    // The finds that pass each test, and those that pass all.
    std::size_t sure = 0;
    std::size_t ofOneSize = 0;
    std::size_t apart = 0;
    std::size_t lasting = 0;
    std::size_t sound = 0;

    double share() const { return finds == 0 ? 0 : static_cast<double>(sound) / static_cast<double>(finds); }
    bool hesitates() const;
    bool convinces() const;
    double soundInAPicture() const {
        return static_cast<double>(sound) / static_cast<double>(std::max<std::size_t>(1, pictures.size()));
    }
    /// What is wrong, in sentences.
    std::string faults() const;
};

/// It tries the detector on frames of the survey. A find does not lie apart if it is a small part of one of the
/// `rival`.
Conviction convictionOf(Detector& detector, const Survey& survey, const Conviction& rival);

/// The shift, of up to `reach` lengths, that puts the most of the expected places on bodies.
Vec2 commonShift(std::span<const Vec2> expected, std::span<const Body> bodies, double reach);

} // namespace drover
