#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/groups/breakdown.h"

namespace drover {

/// A dot for each trial, for one of `quantitiesIn`. With conditions, each has a column and its pooled value.
Figure trialsFigure(const Breakdown& breakdown, std::size_t quantity);

/// The laws of its first six conditions or stretches together, and then the deviation map of each. `kind` is
/// "condition" or "stretch". Empty with under two groups.
std::vector<Figure> groupFigures(const std::shared_ptr<const Breakdown>& breakdown, const Grouping& grouping,
                                 const std::string& kind, MapFrame frame, const FigureSettings& settings);

/// Where an animal stands in that figure.
inline Vec2 pointOfAnimal(const AnimalProfile& animal) {
    return {std::isnan(animal.frontness) ? animal.fromCentre : animal.frontness, animal.spread};
}

/// Each animal's spread against its place in the herd, with the `selected` ids marked.
Figure animalsFigure(const Breakdown& breakdown, const std::vector<std::string>& selected = {});

/// The speeds in each behavioural state.
Figure statesFigure(const Breakdown& breakdown);

} // namespace drover
