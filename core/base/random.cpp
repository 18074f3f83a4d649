#include "core/base/random.h"

#include <Random123/philox.h>

#include <algorithm>

namespace drover {

Random::Random(std::uint64_t seed, std::uint64_t step, std::uint32_t animal, Purpose purpose)
    : key_{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)},
      counter_{0, static_cast<std::uint32_t>(step), animal,
               static_cast<std::uint32_t>(step >> 32U) << 8U | static_cast<std::uint32_t>(purpose)} {}

void Random::refill() {
    const auto block =
        r123::Philox4x32()({{counter_[0]++, counter_[1], counter_[2], counter_[3]}}, {{key_[0], key_[1]}});
    std::ranges::copy(block.v, block_.begin());
    used_ = 0;
}

} // namespace drover
