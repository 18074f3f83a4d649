#include "analysis/import/tables/unit_names.h"

#include "core/base/text.h"
#include "core/tracks/tracks.h"

#include <algorithm>
#include <span>

namespace drover {
namespace {

struct Spelling {
    std::string_view names;
    double size;
};

std::optional<double> sizeOf(std::string_view unit, std::span<const Spelling> spellings) {
    const std::string name = lowered(trimmed(unit));
    for (const Spelling& spelling : spellings)
        for (const std::string_view known : split(spelling.names, ' '))
            if (name == known || (known.size() > 2 && name == std::string(known) + 's')) return spelling.size;
    return std::nullopt;
}

} // namespace

std::optional<double> metresIn(std::string_view unit) {
    constexpr std::array<Spelling, 8> lengths{{{"m metre meter", 1},
                                               {"cm centimetre centimeter", 0.01},
                                               {"mm millimetre millimeter", 0.001},
                                               {"km kilometre kilometer", 1000},
                                               {"µm μm um micron micrometre micrometer", 1e-6},
                                               {"ft foot feet", 0.3048},
                                               {"in inch inches", 0.0254},
                                               {"yd yard", 0.9144}}};
    return sizeOf(unit, lengths);
}

std::optional<double> secondsIn(std::string_view unit) {
    constexpr std::array<Spelling, 6> times{{{"s sec second", 1},
                                             {"ms msec millisecond", 0.001},
                                             {"µs μs us microsecond", 1e-6},
                                             {"min minute", 60},
                                             {"h hr hour", 3600},
                                             {"d day", secondsInADay}}};
    return sizeOf(unit, times);
}

std::string unconvertedUnit(std::string_view unit) {
    constexpr std::array<Spelling, 1> pixels{{{"px pix pixel", 1}}};
    if (sizeOf(unit, pixels)) return "px";
    return std::string(unit.empty() ? unknownLengthUnit : unit);
}

} // namespace drover
