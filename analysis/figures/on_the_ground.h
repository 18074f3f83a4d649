#pragma once

#include "analysis/figures/figure_settings.h"
#include "analysis/figures/plot.h"

namespace drover {

// Parts of the figures that are maps.

/// An empty map of an `area`, with a scale bar.
Plot mapOver(const Box& area, MapFrame frame, const Units& units);

/// Lays the ground under it, paler and greyer than it is so that colours stand out, and says so in the caption.
void layGround(Plot& plot, const GroundPicture& ground);

/// Adds the walls, the fences, the pens and the obstacles.
void addField(Plot& plot, const FieldSettings& field);

/// Both of those as the settings have them for a recording, whose fences the axes are widened to hold if they are near.
void addSite(Plot& plot, const Recording& recording, const FigureSettings& settings);

/// Closed, and with a gap after it.
void addOutline(Series& series, std::span<const Vec2> corners);
Outline ellipseOf(Vec2 centre, const BodyShape& body);

/// Those that `name`, a trial or a trial/clip, stands for; all if it is empty.
std::vector<const Clip*> clipsNamed(const Tracks& tracks, std::string_view name);

/// Of figure.moments; none unless that is up to six numbers.
std::optional<std::vector<double>> momentsIn(const FigureSettings& settings);
/// If either of those settings does not suit the tracks.
Warnings warningsAboutPanels(const Tracks& tracks, const FigureSettings& settings);

} // namespace drover
