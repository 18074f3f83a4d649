// Single-precision arithmetic on one animal a vector lane. A file that includes this is compiled once for each
// instruction set, so it has Highway's toggling guard. Only exactly rounded operations are used, with no fused
// multiply-add, so every width gives the same bits.
#if defined(DROVER_LANES_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DROVER_LANES_H
#undef DROVER_LANES_H
#else
#define DROVER_LANES_H
#endif

#include "core/base/vec2.h"

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
using Mask = hn::Mask<Floats>;
constexpr std::size_t laneCount = hn::MaxLanes(Floats());

/// A number for each lane. A plain number stands for all lanes alike.
struct alignas(laneCount * sizeof(float)) Lanes {
    hn::Vec<Floats> raw;

    Lanes(double value = 0) : raw(hn::Set(Floats(), static_cast<float>(value))) {}
    HWY_INLINE Lanes(hn::Vec<Floats> values) : raw(values) {}
};

// clang-format off
HWY_INLINE Lanes operator+(Lanes a, Lanes b) { return a.raw + b.raw; }
HWY_INLINE Lanes operator-(Lanes a, Lanes b) { return a.raw - b.raw; }
HWY_INLINE Lanes operator*(Lanes a, Lanes b) { return a.raw * b.raw; }
HWY_INLINE Lanes operator/(Lanes a, Lanes b) { return a.raw / b.raw; }
HWY_INLINE Lanes operator-(Lanes a) { return hn::Neg(a.raw); }
HWY_INLINE void operator+=(Lanes& a, Lanes b) { a = a + b; }
HWY_INLINE Mask operator<(Lanes a, Lanes b) { return a.raw < b.raw; }
HWY_INLINE Mask operator>(Lanes a, Lanes b) { return a.raw > b.raw; }
HWY_INLINE Mask operator<=(Lanes a, Lanes b) { return a.raw <= b.raw; }
HWY_INLINE Mask operator>=(Lanes a, Lanes b) { return a.raw >= b.raw; }
HWY_INLINE Mask operator&(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask operator~(Mask a) { return hn::Not(a); }
HWY_INLINE bool any(Mask a) { return !hn::AllFalse(Floats(), a); }
HWY_INLINE Lanes where(Mask holds, Lanes then) { return hn::IfThenElseZero(holds, then.raw); }
HWY_INLINE Lanes where(Mask holds, Lanes then, Lanes otherwise) { return hn::IfThenElse(holds, then.raw, otherwise.raw); }
HWY_INLINE Lanes min(Lanes a, Lanes b) { return where(a < b, a, b); }
HWY_INLINE Lanes max(Lanes a, Lanes b) { return where(a > b, a, b); }
HWY_INLINE Lanes clamp(Lanes a, Lanes low, Lanes high) { return min(max(a, low), high); }
HWY_INLINE Lanes lerp(Lanes from, Lanes to, Lanes share) { return from + share * (to - from); }
HWY_INLINE Lanes sqrt(Lanes a) { return hn::Sqrt(a.raw); }
HWY_INLINE Lanes abs(Lanes a) { return hn::Abs(a.raw); }
/// The nearest whole number, for sizes under 2²².
HWY_INLINE Lanes nearestWhole(Lanes a) { return (a + 0x1.8p23) - 0x1.8p23; }

/// A point or a displacement for each lane.
struct Lanes2 {
    Lanes x;
    Lanes y;

    Lanes2(Vec2 point = {}) : x(point.x), y(point.y) {}
    HWY_INLINE Lanes2(Lanes east, Lanes north) : x(east), y(north) {}
};

HWY_INLINE Lanes2 operator+(Lanes2 a, Lanes2 b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Lanes2 operator-(Lanes2 a, Lanes2 b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Lanes2 operator*(Lanes factor, Lanes2 a) { return {factor * a.x, factor * a.y}; }
HWY_INLINE void operator+=(Lanes2& a, Lanes2 b) { a = a + b; }
HWY_INLINE Lanes2 where(Mask holds, Lanes2 then) { return {where(holds, then.x), where(holds, then.y)}; }
HWY_INLINE Lanes2 where(Mask holds, Lanes2 then, Lanes2 otherwise) {
    return {where(holds, then.x, otherwise.x), where(holds, then.y, otherwise.y)};
}
HWY_INLINE Lanes dot(Lanes2 a, Lanes2 b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Lanes cross(Lanes2 a, Lanes2 b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Lanes length(Lanes2 a) { return sqrt(dot(a, a)); }
HWY_INLINE Lanes2 leftOf(Lanes2 a) { return {-a.y, a.x}; }
// clang-format on

/// `a` at length 1, or `fallback` if it has no direction.
HWY_INLINE Lanes2 unit(Lanes2 a, Lanes2 fallback = {}) {
    const Lanes size = length(a);
    return where(size > 0, 1 / size * a, fallback);
}

/// The shortest equivalent of `offset` in a field that repeats every `period`.
HWY_INLINE Lanes2 shortest(Lanes2 offset, Vec2 period) {
    if (period == Vec2{}) return offset;
    return {offset.x - period.x * nearestWhole(offset.x * (1 / period.x)),
            offset.y - period.y * nearestWhole(offset.y * (1 / period.y))};
}

/// Horner's rule, with the coefficients from the lowest power up.
template <class... Higher>
HWY_INLINE Lanes polynomial(Lanes x, double lowest, Higher... higher) {
    if constexpr (sizeof...(higher) == 0)
        return lowest;
    else
        return lowest + x * polynomial(x, higher...);
}

// The functions below are Taylor series on a reduced range, good to a few parts in ten million.

HWY_INLINE Lanes2 direction(Lanes radians) {
    const Lanes halfTurns = nearestWhole(radians * (1 / pi));
    constexpr double shortPi = 201.0 / 64; // its multiples are exact
    const Lanes x = radians - halfTurns * shortPi - halfTurns * (pi - shortPi);
    const Lanes sign = 1 - 4 * abs(0.5 * halfTurns - nearestWhole(0.5 * halfTurns));
    return sign * Lanes2(polynomial(x * x, 1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40'320, -1.0 / 3'628'800,
                                    1.0 / 479'001'600),
                         x * polynomial(x * x, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362'880, -1.0 / 39'916'800));
}

HWY_INLINE Lanes2 turned(Lanes2 a, Lanes radians) {
    const Lanes2 turn = direction(radians);
    return turn.x * a + turn.y * leftOf(a);
}

/// Signed radians from `from` to `to`; 0 if either is zero.
HWY_INLINE Lanes angleBetween(Lanes2 from, Lanes2 to) {
    const Lanes2 seen(dot(from, to), cross(from, to));
    const Lanes ratio = min(abs(seen.x), abs(seen.y)) / max(max(abs(seen.x), abs(seen.y)), 1e-30);
    const Mask steep = ratio > std::numbers::sqrt2 - 1;
    const Lanes x = where(steep, (ratio - 1) / (ratio + 1), ratio);
    Lanes angle =
        where(steep, pi / 4) + x * polynomial(-(x * x), 1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13);
    angle = where(abs(seen.y) > abs(seen.x), pi / 2 - angle, angle);
    angle = where(seen.x < 0, pi - angle, angle);
    return where(seen.y < 0, -angle, angle);
}

/// Level beyond ±80.
HWY_INLINE Lanes exp(Lanes power) {
    power = clamp(power, -80, 80);
    const Lanes doublings = nearestWhole(power * std::numbers::log2e);
    constexpr double shortLn2 = 355.0 / 512;
    const Lanes x = power - doublings * shortLn2 - doublings * (std::numbers::ln2 - shortLn2);
    const Lanes scale = hn::BitCast(Floats(), hn::ShiftLeft<23>(hn::ConvertTo(Integers(), (doublings + 127).raw)));
    return scale * polynomial(x, 1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040);
}

/// Of a positive number.
HWY_INLINE Lanes log(Lanes value) {
    const auto bits = hn::BitCast(Integers(), value.raw);
    const auto doublings = hn::ShiftRight<23>(bits - hn::Set(Integers(), 0x3F3504F3)); // the bits of √½
    const Lanes rest = hn::BitCast(Floats(), bits - hn::ShiftLeft<23>(doublings));
    const Lanes x = (rest - 1) / (rest + 1);
    return Lanes(hn::ConvertTo(Floats(), doublings)) * std::numbers::ln2 +
           x * polynomial(x * x, 2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9);
}

/// Counter-based random numbers for each lane: Threefry 2×32 with 20 rounds (Salmon et al. 2011), of an id and a count.
class LaneRandom {
public:
    LaneRandom(std::array<std::uint32_t, 2> key, const std::uint32_t* ids)
        : key_{key[0], key[1], 0x1BD11BDAU ^ key[0] ^ key[1]}, ids_(ids) {}

    /// Two independent values in (0, 1).
    HWY_INLINE Lanes2 uniformPair() {
        Block block{hn::LoadU(Words(), ids_) + hn::Set(Words(), key_[0]), hn::Set(Words(), draws_++ + key_[1])};
#pragma GCC unroll 5
        for (std::uint32_t group = 1; group <= 5; ++group) {
            group % 2 == 1 ? block.mix<13, 15, 26, 6>() : block.mix<17, 29, 16, 24>();
            block.first += hn::Set(Words(), key_[group % 3]);
            block.second += hn::Set(Words(), key_[(group + 1) % 3] + group);
        }
        return {share(block.first), share(block.second)};
    }

    /// Two independent standard normal values (Box–Muller).
    HWY_INLINE Lanes2 normalPair() {
        const Lanes2 draws = uniformPair();
        return sqrt(-2 * log(draws.x)) * direction(twoPi * draws.y);
    }

private:
    struct Block {
        hn::Vec<Words> first;
        hn::Vec<Words> second;

        template <int... Turns>
        HWY_INLINE void mix() {
            ((first += second, second = hn::Xor(hn::RotateRight<32 - Turns>(second), first)), ...);
        }
    };

    HWY_INLINE static Lanes share(hn::Vec<Words> bits) {
        return (Lanes(hn::ConvertTo(Floats(), hn::BitCast(Integers(), hn::ShiftRight<9>(bits)))) + 0.5) * 0x1p-23;
    }

    std::array<std::uint32_t, 3> key_;
    const std::uint32_t* ids_;
    std::uint32_t draws_ = 0;
};

} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
