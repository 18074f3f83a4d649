#pragma once

#include "analysis/figures/plot.h"
#include "analysis/maps/paths.h"

namespace drover {

/// The paths of some clips, thinned to what a page can show.
struct DrawnPaths {
    const Tracks& tracks;
    std::vector<AnimalPath> paths; ///< their times count the clips end to end
    PathThinning thinning;

    DrawnPaths(const Tracks& all, std::span<const Clip* const> clips, std::size_t mostAnimals);

    bool isOfHerd(const AnimalPath& path) const { return tracks.animals[path.animal].role == Role::sheep; }
    std::vector<Vec2> positions() const;
    /// Adds each step of the herd to the one of `series` that it is `chosen` for, and drops those that get none.
    void shareOut(std::vector<Series>& series,
                  const std::function<std::size_t(const AnimalPath&, const AnimalPath::Point&)>& chosen) const;
    void addDogs(Plot& plot, Colour colour) const;
    /// With a space before it; empty if every animal is drawn.
    std::string thinningSentence() const;
    Table numbers() const;
};

} // namespace drover
