#pragma once

class QWidget;

namespace drover {

/// Opens the manual, which is compiled in, in a window of its own.
void showManual(QWidget& parent);

} // namespace drover
