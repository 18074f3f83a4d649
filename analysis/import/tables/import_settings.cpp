#include "analysis/import/tables/import_settings.h"

#include "core/base/text.h"

#include <algorithm>

namespace drover {

namespace {

/// What Drover usually tells from the file itself.
void describeFileForm(Schema<ImportSettings>& s) {
    using I = ImportSettings;
    constexpr Shown folded = Shown::folded;
    s.add(&I::format, {.key = "format",
                       .shown = folded,
                       .unset = "automatic",
                       .help = "A name from `drover list formats`, for a file that is not recognised."});
    s.add(&I::encoding,
          {.key = "encoding",
           .shown = folded,
           .unset = "automatic",
           .help = "The encoding of a text, such as windows-1251 or Shift_JIS; recognised if not given."});
    s.add(&I::decimal, {.key = "decimal",
                        .label = "Decimal mark",
                        .choices = {"detect", "point", "comma"},
                        .choiceLabels = {"automatic", "point", "comma"},
                        .shown = folded,
                        .help = "Settles whether 1,234 is a thousand or about one."});
    s.add(&I::dateOrder, {.key = "date_order",
                          .choices = {"detect", "day-first", "month-first"},
                          .choiceLabels = {"automatic", "day first", "month first"},
                          .shown = folded,
                          .help = "Settles whether 01/02/2024 is in February or January."});
    s.add(&I::clock, {.key = "clock",
                      .label = "07:30 means",
                      .choices = {"detect", "hours-minutes", "minutes-seconds"},
                      .choiceLabels = {"automatic", "hours and minutes", "minutes and seconds"},
                      .shown = folded,
                      .help = "Settles what a time such as 07:30 is."});
    s.add(&I::heading, {.key = "heading",
                        .label = "Headings are in",
                        .choices = {"detect", "degrees", "radians", "compass"},
                        .choiceLabels = {"automatic", "degrees", "radians", "compass degrees"},
                        .shown = folded,
                        .help = "A heading column runs from the x axis towards the y axis, or by the compass: degrees "
                                "clockwise from north."});
    s.add(&I::files, {.key = "files",
                      .label = "Several files are",
                      .choices = {"detect", "trials", "animals"},
                      .choiceLabels = {"automatic", "trials", "animals"},
                      .shown = folded,
                      .help = "Several files are animals of one herd if each holds one animal, and else trials."});
    s.add(&I::repeats, {.key = "repeats",
                        .label = "Repeated rows",
                        .choices = {"explain", "keep-first"},
                        .choiceLabels = {"find the cause", "keep the first"},
                        .shown = folded,
                        .help = "If many rows put one animal in two places at once, find what tells them apart or "
                                "stop; or keep the first of each."});
    s.add(&I::placeholders, {.key = "placeholders",
                             .label = "Rows at 0, 0 and the like",
                             .choices = {"detect", "drop", "keep"},
                             .choiceLabels = {"automatic", "are lost animals", "are real places"},
                             .shown = folded,
                             .help = "Whether a position such as 0, 0 or −1, −1 stands for a lost animal. By default "
                                     "it does if animals jump to it."});
    s.add(&I::ids, {.key = "ids",
                    .label = "The ids",
                    .choices = {"detect", "keep", "relink"},
                    .choiceLabels = {"automatic", "are right", "are to be linked anew"},
                    .shown = folded,
                    .help = "If the ids pass from animal to animal, Drover asks. It can keep them, or give each "
                            "position the id of the nearest one in the frame before."});
    s.add(&I::period, {.key = "period",
                       .label = "The field wraps at",
                       .range = {0, 1e15},
                       .shown = folded,
                       .unset = "automatic",
                       .help = "The width and the height of a field whose opposite edges meet, in the file's unit; 0, "
                               "0 for one that does not wrap."});
    s.add(&I::zone, {.key = "zone",
                     .label = "Time zone",
                     .shown = folded,
                     .unset = "automatic",
                     .help = "The place, such as Europe/Dublin, that says what an abbreviation with several meanings, "
                             "such as IST, stands for."});
    s.add(&I::imageSize, {.key = "image_size",
                          .unit = units::pixel,
                          .range = {1, 1e6},
                          .help = "Width and height of the image, for Ultralytics labels: 1920, 1080."});
    s.add(&I::sheet, {.key = "sheet",
                      .shown = folded,
                      .unset = "all",
                      .help = "The name or number of a workbook's sheet. If not given, all that hold tracks."});
    s.add(&I::array, {.key = "array",
                      .shown = folded,
                      .unset = "automatic",
                      .help = "The name of the array that holds the positions."});
    s.add(&I::axes, {.key = "axes",
                     .label = "The array's axes",
                     .shown = folded,
                     .unset = "automatic",
                     .help = "The order of that array's axes, such as frame,animal,xy."});
}

} // namespace

void ImportSettings::describe(Schema<ImportSettings>& s) {
    using I = ImportSettings;
    constexpr Shown folded = Shown::folded;
    s.add(&I::fps, {.key = "fps",
                    .label = "Frame rate",
                    .unit = units::perSecond,
                    .range = {1e-6, 1e6},
                    .unset = "unknown",
                    .help = "Frames a second, for the files that have no times. If all have, it replaces the times of "
                            "those that number their frames."});
    s.add(&I::scale, {.key = "scale",
                      .label = "Size of a pixel or unit",
                      .unit = units::metre,
                      .range = {1e-12, 1e9},
                      .unset = "unknown",
                      .help = "Metres in one of the file's units, for the files that state none; if all do, it "
                              "replaces theirs. In footage that unit is a pixel of the first frame."});
    s.add(&I::animalLength, {.key = "animal_length",
                             .label = "Length of an animal",
                             .unit = units::metre,
                             .range = {1e-6, 100},
                             .unset = "unknown",
                             .help = "Gives the scale from the usual length of the animals, as seen from above."});
    s.add(&I::unit, {.key = "unit",
                     .label = "Unit of length",
                     .unset = "automatic",
                     .help = "The file's unit of length, such as m, cm or px. A scale replaces it."});
    s.add(&I::bodyLengths, {.key = "body_lengths",
                            .label = "In body lengths",
                            .help = "Measure in the median length of the bodies in each frame. This needs no scale, "
                                    "and follows a drone's height."});
    s.add(&I::crs, {.key = "crs",
                    .label = "Coordinate system",
                    .shown = folded,
                    .help = "If x and y, or footage's ground points, are on a map: its code, such as EPSG:32633. This "
                            "gives the recording its place on Earth."});
    s.add(&I::timeUnit, {.key = "time_unit",
                         .label = "Unit of time",
                         .shown = folded,
                         .unset = "automatic",
                         .help = "The unit of a column of times that are plain numbers: s, ms, min, h or d."});
    s.add(&I::y, {.key = "y",
                  .label = "The y axis points",
                  .choices = {"detect", "up", "down"},
                  .choiceLabels = {"automatic", "up", "down as in a picture"},
                  .help = "Down, as in an image, is flipped on reading. A tracker's own format is known; any other "
                          "table is taken as up."});
    s.add(&I::columns,
          {.key = "columns",
           .unset = "by their names",
           .help = "Which column is which, as x=NAME,y=NAME,id=NAME,frame=NAME,state=NAME. A number counts from 1, "
                   "none leaves a column unread, and trial=A+B joins two."});
    s.add(&I::condition, {.key = "condition",
                          .shown = folded,
                          .unset = "from the file or its folder",
                          .help = "The condition of all of this recording's trials."});
    s.add(&I::dogs, {.key = "dogs",
                     .help = "The ids or classes that are dogs, with commas between, or none. If not given, those that "
                             "are called so."});
    s.add(&I::shepherds, {.key = "shepherds", .help = "The ids or classes that are shepherds."});
    s.add(&I::others, {.key = "others", .shown = folded, .help = "The ids or classes that are no part of the herd."});
    s.add(&I::parts, {.key = "parts",
                      .label = "Body parts",
                      .unset = "all",
                      .help = "The body parts whose mean is an animal's position; all if not given."});
    s.add(
        &I::spine,
        {.key = "spine",
         .label = "Head and tail",
         .shown = folded,
         .unset = "automatic",
         .help =
             "The two body parts that give the way an animal faces, the front one first. Usual names are recognised."});
    describeFileForm(s);
}

bool isListed(std::string_view name, std::string_view list) {
    if (list.empty() || name.empty()) return false;
    return std::ranges::any_of(
        split(list, ','), [wanted = lowered(name)](std::string_view item) { return lowered(trimmed(item)) == wanted; });
}

} // namespace drover
