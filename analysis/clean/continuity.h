#pragma once

#include "analysis/clean/fragments.h"

#include <array>
#include <optional>

namespace drover {

/// How much an animal of a clip differs from itself after some time: in where it is, in its axis, its size and its
/// coat. It is measured within the clip's own tracks, so it suits any species and frame rate.
class Continuity {
public:
    /// It keeps a reference.
    explicit Continuity(const Fragments& clip);

    /// The tracks nearest to the end of one, as far as they last.
    std::vector<const Fragment*> companionsOf(const Sight& sight) const;
    /// Cheap, for ranking candidates: how far the two ends lie apart, beyond the herd's own motion, in usual misses.
    double roughMiss(const Bridge& bridge) const;
    /// How much likelier the far end is if both are one animal, than if it is any animal anywhere about the herd.
    double likelihoodRatio(const Bridge& bridge, std::span<const Fragment* const> companions) const;

private:
    static constexpr std::size_t guesses = 3; ///< by its own motion, by its companions', and halfway between
    static constexpr std::size_t traits = 7;  ///< its axis, its length, its width and its coat

    struct Differences {
        std::array<double, guesses> misses{}; ///< over `pace`
        std::array<double, traits> changes{};
        double pace = 1; ///< 1 for an animal at the usual speed
    };

    Differences differencesOf(const Bridge& bridge, std::span<const Fragment* const> companions) const;
    std::optional<Vec2> velocityOver(std::span<const Sight> sights) const;
    void measureHerd();
    /// The medians over many bridges of that many frames, within tracks or else between them. NaN if there are too few.
    Differences usualDifferences(std::uint32_t frames, bool withinTracks) const;
    Differences usualAcross(std::uint32_t frames) const;

    const Fragments& clip_;
    std::vector<std::vector<std::pair<const Fragment*, Vec2>>> present_; ///< in each frame
    std::vector<Vec2> drift_;                                            ///< of the herd, up to each frame
    double unit_ = 1;                                                    ///< a body's length
    double area_ = 1;                                                    ///< where new animals may turn up
    double usualSpeed_ = 0;
    std::vector<Differences> within_; ///< across 1, 2, 4, … frames
    Differences between_;
};

} // namespace drover
