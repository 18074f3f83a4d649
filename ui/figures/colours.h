#pragma once

#include "analysis/figures/colours.h"

#include <QColor>

namespace drover {

inline QColor qColour(Colour colour) {
    return QColor::fromRgb(colour.rgb);
}

inline QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

inline QColor withAlpha(Colour colour, int alpha) {
    return withAlpha(qColour(colour), alpha);
}

} // namespace drover
