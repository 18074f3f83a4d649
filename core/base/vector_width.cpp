#include "core/base/vector_width.h"

#include <hwy/targets.h>

namespace drover {

void setLaneLimit(int lanes) {
    const std::int64_t tooWide = (lanes < 16 ? HWY_AVX3 : 0) | (lanes < 8 ? HWY_AVX2 : 0) | (lanes < 4 ? HWY_NEON : 0);
    hwy::DisableTargets(lanes == 0 ? 0 : tooWide);
}

} // namespace drover
