#include "core/world/temperament.h"

namespace drover {

void Temperament::describe(Schema<Temperament>& s) {
    using T = Temperament;
    constexpr Shown folded = Shown::folded;
    s.add(&T::fearMemory, {.key = "fear_memory",
                           .unit = units::second,
                           .range = {0, 600},
                           .shown = folded,
                           .help = "Fear lingers after the dog has gone, and falls by 1/e in this time."});
    s.add(&T::massSpread, {.key = "mass_spread",
                           .range = {0, 1},
                           .shown = folded,
                           .restarts = true,
                           .help = "Spread of the logarithm of body mass. Speed goes as one over its square root."});
    s.add(&T::boldnessSpread,
          {.key = "boldness_spread",
           .range = {0, 1},
           .shown = folded,
           .restarts = true,
           .help = "Spread of the logarithm of boldness. A sheep twice as bold lets a dog come twice as near."});
    s.add(&T::leaders,
          {.key = "leaders",
           .range = {0, 1},
           .shown = folded,
           .restarts = true,
           .help = "The share of sheep that lead: they heed others less, and count four times to a follower."});
}

void Temperament::giveCharacter(HerdState& herd, std::size_t slot, Random& random) const {
    const Vec2 draws = random.normalPair();
    const bool leads = herd.id(slot) < std::round(leaders * static_cast<double>(herd.size()));
    herd.setCharacter(slot, std::exp(-massSpread * draws.x / 2), std::exp(boldnessSpread * draws.y), leads);
}

} // namespace drover
