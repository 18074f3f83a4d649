#pragma once

#include <cstdint>

namespace drover::test {

/// `seed`, moved by the whole number in DROVER_SEED_SET, so that `./dev validate` can repeat a statistical test with
/// other random numbers. Set 0, the default, leaves it as it is, and no two sets share a seed below 100,000.
std::int64_t movedSeed(std::int64_t seed);

} // namespace drover::test
