#include "tests/support/seeds.h"

#include <QtGlobal>

namespace drover::test {

std::int64_t movedSeed(std::int64_t seed) {
    static const std::int64_t set = qEnvironmentVariableIntValue("DROVER_SEED_SET");
    return seed + 100'000 * set;
}

} // namespace drover::test
