#pragma once

namespace drover {

/// Caps the lanes of all later vector work, as on a processor with narrower vectors; 0 lifts the cap.
/// Results do not depend on it.
void setLaneLimit(int lanes);

} // namespace drover
