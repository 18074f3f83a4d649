#pragma once

#include "analysis/evidence/arena.h"
#include "analysis/learn/decisions.h"
#include "analysis/learn/regression.h"

namespace drover {

/// The medians of a recording, in which the terms of its regression are measured.
struct TermScales {
    double interval = 1;
    double speed = 1;
    double spacing = 1;
    double radius = 1; ///< the root mean square distance to the herd's centre
    double dogDistance = 1;
    Vec2 rangeCentre; ///< of the circle that holds nearly all positions, whose rim stands in for walls that are not
                      ///< known
    double rangeRadius = 1;
    std::size_t others = 1; ///< in an animal's herd
};

/// The animals that one might heed.
struct Neighbourhood {
    enum class Kind : std::uint8_t {
        none,
        rank,     ///< the mean of the `size` nearest
        distance, ///< the mean of those within `size` spacings
        curve,    ///< the sum of the `size` nearest, each by its distance
        any,      ///< the mean of all, however far
    };

    Kind kind = Kind::none;
    double size = 0;

    bool operator==(const Neighbourhood&) const = default;
};

/// What a term of the regression stands for.
struct TermMeaning {
    enum class Of : std::uint8_t { ownMotion, walls, dog, herdPast, place, centre, velocity };

    Of of = Of::ownMotion;
    Neighbourhood among;
    bool ofStrangers = false;
    bool byBearing = false; ///< it sets those ahead against those behind
    bool isAlong = false;   ///< it is only the part of the term before it that lies along the animal's course

    /// Of where the others are, or of how they move.
    bool isSocial() const { return among.kind != Neighbourhood::Kind::none; }
};

/// The terms on which a herd animal's change of velocity is regressed. All are bounded, are in usual speeds, and turn
/// with the field. Those of its own motion know nothing of any other animal.
class HerdRegressors {
public:
    // In spacings, and in dog distances. A response is level beyond either end, but the dog's is zero at the last.
    static constexpr std::array attractionKnots{0.35, 0.6, 0.9, 1.3, 1.8, 2.5, 3.4, 4.6, 6.3, 9.0};
    static constexpr std::array alignmentKnots{0.55, 1.2, 2.2, 3.6, 5.8, 9.0};
    static constexpr std::array dogKnots{0.4, 0.8, 1.4, 2.4, 5.0};

    /// There are terms for the neighbours in each of `ofNeighbours`, and for the strangers in each of `ofStrangers`.
    HerdRegressors(const TermScales& scales, const Arena& arena, std::vector<Neighbourhood> ofNeighbours,
                   std::vector<Neighbourhood> ofStrangers);

    const TermScales& scales() const { return scales_; }
    std::size_t size() const { return meanings_.size(); }
    TermSet where(const std::function<bool(const TermMeaning&)>& wanted) const;
    /// Those of the first neighbourhood, which is that of the curves.
    std::span<const Mate> matesOfCurves(const Circumstances& seen) const;
    /// Replaces the `terms`. It may be called from several threads.
    void find(const Circumstances& seen, std::vector<Vec2>& terms) const;

private:
    class Writer;

    void write(const Circumstances& seen, Writer& out) const;
    void writeWalls(const Circumstances& seen, Writer& out) const;
    void writeGround(const Circumstances& seen, Writer& out) const;
    void writeDogs(const Circumstances& seen, Writer& out) const;
    void writeCurves(const Circumstances& seen, std::span<const Mate> mates, Writer& out) const;
    void writeMeans(const Circumstances& seen, std::span<const Mate> mates, Writer& out) const;

    TermScales scales_;
    std::optional<Field> field_;
    Vec2 origin_;
    std::array<std::vector<Neighbourhood>, 2> neighbourhoods_; ///< of the neighbours, then of the strangers
    std::vector<TermMeaning> meanings_;
};

} // namespace drover
