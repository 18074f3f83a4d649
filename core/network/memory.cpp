#include "core/network/memory.h"

#include <algorithm>

namespace drover {

Memory Memory::startingWith(Vec2 step, double usual) {
    return {.step = step,
            .meanStep = {step, step},
            .meanLength = {length(step), length(step)},
            .meanChange = {usual, usual}};
}

void Memory::take(Vec2 next, Vec2 toCentre) {
    changes = {next - step, changes[0], changes[1]};
    step = next;
    age = std::min(age + 1, 1000.0);
    for (std::size_t r = 0; r < rates.size(); ++r) {
        const double share = std::max(rates[r], 1 / (age + 1));
        meanStep[r] += share * (step - meanStep[r]);
        meanLength[r] += share * (length(step) - meanLength[r]);
        meanChange[r] += share * (length(changes[0]) - meanChange[r]);
    }
    meanToCentre += std::max(rates.back(), 1 / age) * (toCentre - meanToCentre);
}

Memory Memory::cutTo(std::size_t count, double usual, Vec2 toCentre) const {
    if (age <= static_cast<double>(count)) return *this;
    Vec2 earlier = step;
    for (std::size_t c = 0; c < count; ++c) earlier -= changes[c];
    Memory cut = startingWith(earlier, usual);
    for (std::size_t c = count; c > 0; --c) cut.take(cut.step + changes[c - 1], toCentre);
    return cut;
}

} // namespace drover
