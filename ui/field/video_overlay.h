#pragma once

#include "analysis/figures/figure.h"
#include "analysis/video/player.h"

#include <QImage>

class QPainter;

namespace drover {

/// Shares the still's pixels.
QImage imageOf(const Still& still);

/// Draws a recording's tracks, velocities and ids, and perhaps its deviation map, over a frame of its footage.
/// The painter is in the frame's pixels, of which `unit` make one on the screen.
void drawOverlay(QPainter& painter, const AnalysedRecording& subject, const Clip& clip, std::int64_t frame,
                 bool withMap, double unit);

} // namespace drover
