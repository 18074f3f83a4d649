#pragma once

#include "core/base/schema.h"

namespace drover {

enum class DecimalMark : std::uint8_t { detect, point, comma };

struct ImportSettings {
    static constexpr std::string_view section = "import";

    std::optional<double> fps;
    std::optional<double> scale;
    std::string columns;
    DecimalMark decimal = DecimalMark::detect;

    static void describe(Schema<ImportSettings>& s) {
        using I = ImportSettings;
        s.add(&I::fps, {.key = "fps",
                        .label = "Frame rate",
                        .unit = "1/s",
                        .range = {1e-6, 1e6},
                        .help = "Frames a second. It replaces the file's own times."});
        s.add(&I::scale, {.key = "scale",
                          .unit = "m",
                          .range = {1e-12, 1e9},
                          .help = "Metres in one of the file's units of length."});
        s.add(&I::columns,
              {.key = "columns",
               .help = "Which column is which, as x=NAME,y=NAME,id=NAME,frame=NAME; a number counts from 1."});
        s.add(&I::decimal, {.key = "decimal",
                            .label = "Decimal mark",
                            .choices = {"detect", "point", "comma"},
                            .help = "Settles whether 1,234 is a thousand or about one."});
    }
};

} // namespace drover
