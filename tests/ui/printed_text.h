#pragma once

#include "ui/figures/sheet.h"

namespace drover::test {

struct PrintedText {
    QString text;
    QRectF box; ///< round its ink, in the sheet's pixels
    double points = 0;
    bool clipped = false;
};

/// What really reaches the paint device.
std::vector<PrintedText> textOn(const Sheet& sheet);
/// Each text that is cut off, lies on another, is under 7 pt or was shortened, in words.
QStringList faultsOfText(const Sheet& sheet);

} // namespace drover::test
