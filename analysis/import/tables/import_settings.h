#pragma once

#include "core/base/error.h"
#include "core/base/schema.h"

#include <memory>
#include <optional>
#include <string>

namespace drover {

enum class DecimalMark : std::uint8_t { detect, point, comma };
enum class YAxis : std::uint8_t { detect, up, down };
enum class DateOrder : std::uint8_t { detect, dayFirst, monthFirst };
enum class ShortClock : std::uint8_t { detect, hoursMinutes, minutesSeconds };
enum class HeadingKind : std::uint8_t { detect, degrees, radians, compass };
enum class FilesAre : std::uint8_t { detect, trials, animals };
enum class Repeats : std::uint8_t { explain, keepFirst };
enum class Placeholders : std::uint8_t { detect, drop, keep };

enum class IdsAre : std::uint8_t { detect, keep, relink };
struct SharedClocks;

struct ImportSettings {
    static constexpr std::string_view section = "import";

    std::optional<double> fps;
    std::optional<double> scale;
    std::optional<double> animalLength;
    std::string unit;
    bool bodyLengths = false;
    std::string crs;
    std::string timeUnit;
    YAxis y = YAxis::detect;
    std::string columns;
    std::string condition;
    std::string dogs;
    std::string shepherds;
    std::string others;
    std::string parts;
    std::string spine;
    std::string format;
    std::string encoding;
    DecimalMark decimal = DecimalMark::detect;
    DateOrder dateOrder = DateOrder::detect;
    ShortClock clock = ShortClock::detect;
    HeadingKind heading = HeadingKind::detect;
    FilesAre files = FilesAre::detect;
    Repeats repeats = Repeats::explain;
    Placeholders placeholders = Placeholders::detect;
    IdsAre ids = IdsAre::detect;
    std::optional<Pair> period;
    std::string zone;
    std::optional<Pair> imageSize;
    std::string sheet;
    std::string array;
    std::string axes;
    /// clean.min_confidence, which acts while reading, since tracks do not keep confidences.
    std::optional<double> minConfidence;
    bool keepsExtras = false; ///< analysis.write_samples, for which a table's further columns are kept

    /// The scale or the frame rate is for the files that state none, and is never used for one that does.
    bool scaleOnlyFillsIn = false;
    bool fpsOnlyFillsIn = false;
    bool rolesOnlyFillIn = false;
    std::shared_ptr<SharedClocks> clocks; ///< of all the files that are read together; null for a lone one

    static void describe(Schema<ImportSettings>& s);
};

/// Whether `name` is among the comma-separated `list`, in any letter case.
bool isListed(std::string_view name, std::string_view list);

} // namespace drover
