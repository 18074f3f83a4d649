#pragma once

#include <string>

namespace drover {

/// Powers of length and time.
struct Dimension {
    int length = 0;
    int time = 0;

    bool operator==(const Dimension&) const = default;
};

namespace dimensions {
inline constexpr Dimension none;
inline constexpr Dimension length{.length = 1};
inline constexpr Dimension time{.time = 1};
inline constexpr Dimension speed{.length = 1, .time = -1};
} // namespace dimensions

/// The symbol is for people. Code goes by the rest.
struct Unit {
    std::string symbol;
    Dimension dimension;
    bool ofData = false; ///< the recording's own length and time stand for metres and seconds
};

namespace units {
inline const Unit metre{"m", dimensions::length};
inline const Unit squareMetre{"m²", {.length = 2}};
inline const Unit perMetre{"1/m", {.length = -1}};
inline const Unit second{"s", dimensions::time};
inline const Unit perSecond{"1/s", {.time = -1}};
inline const Unit radianPerSecond{"rad/s", {.time = -1}};
inline const Unit degreePerSecond{"°/s", {.time = -1}};
inline const Unit metrePerSecond{"m/s", dimensions::speed};
inline const Unit metrePerSecondSquared{"m/s²", {.length = 1, .time = -2}};

inline const Unit dataLength{"m", dimensions::length, true};
inline const Unit dataTime{"s", dimensions::time, true};
inline const Unit dataSpeed{"m/s", dimensions::speed, true};

inline const Unit degree{"°"};
inline const Unit radian{"rad"};
inline const Unit factor{"×"};

// Sizes in a picture or on paper are no lengths on the ground.
inline const Unit pixel{"px"};
inline const Unit squarePixel{"px²"};
inline const Unit paperMillimetre{"mm"};
inline const Unit typePoint{"pt"};
inline const Unit dotsPerInch{"dpi"};
} // namespace units

/// Stretches a model written in metres and seconds to the lengths and speeds of a recording.
struct Scale {
    double length = 1;
    double speed = 1;

    double time() const { return length / speed; }
    double factorFor(Dimension dimension) const {
        double factor = 1;
        // A speed is taken whole, as length / time() would round it.
        for (; dimension.length > 0 && dimension.time < 0; --dimension.length, ++dimension.time) factor *= speed;
        for (; dimension.length > 0; --dimension.length) factor *= length;
        for (; dimension.length < 0; ++dimension.length) factor /= length;
        for (; dimension.time > 0; --dimension.time) factor *= time();
        for (; dimension.time < 0; ++dimension.time) factor /= time();
        return factor;
    }
};

} // namespace drover
