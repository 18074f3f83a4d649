#include "analysis/import/formats/nmea.h"

#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/timestamp.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <charconv>

namespace drover {

namespace {

constexpr double nmeaDay = 86'400;

/// The fields of a line's sentence, such as "GPRMC", "081836" and so on. Empty if it has none, or its checksum is
/// wrong.
std::vector<std::string_view> sentenceIn(std::string_view line) {
    const std::size_t start = line.find('$');
    if (start == std::string_view::npos) return {};
    const std::size_t star = line.find('*', start);
    const std::string_view body = line.substr(start + 1, star - start - 1);
    unsigned sum = 0;
    if (star != std::string_view::npos) {
        const std::string_view digits = line.substr(star + 1, 2);
        std::from_chars(digits.data(), digits.data() + digits.size(), sum, 16);
        for (const unsigned char c : body) sum ^= c;
    }
    return sum == 0 ? split(body, ',') : std::vector<std::string_view>();
}

bool isSentence(std::span<const std::string_view> fields, std::string_view kind) {
    return fields.size() >= 10 && fields[0].size() == 5 && fields[0].ends_with(kind);
}

bool holdsSentences(std::string_view text, std::string_view kind) {
    return std::ranges::any_of(split(text.substr(0, 1U << 14U), '\n'),
                               [&](std::string_view line) { return isSentence(sentenceIn(line), kind); });
}

/// From degrees and minutes run together, as in 4807.038, and the side after them.
double degreesOfField(std::span<const std::string_view> fields, std::size_t at) {
    const double value = parseNumber(fields[at]).value_or(missing);
    return (fields[at + 1] == "S" || fields[at + 1] == "W" ? -1 : 1) *
           (std::floor(value / 100) + std::fmod(value, 100) / 60);
}

/// Seconds; missing if the time cannot be read. A sentence without a date is put on 1 January 2000.
double timeOfFix(const std::vector<std::string_view>& fields, bool dated, const Calendar& calendar) {
    const std::string_view day = dated ? fields[9] : "010100";
    if (day.size() != 6) return missing;
    const auto stamp =
        parseStamp(fmt::format("20{}{}{}T{}", day.substr(4), day.substr(2, 2), day.substr(0, 2), fields[1]));
    return stamp && stamp->clock ? calendar.seconds(*stamp) : missing;
}

/// RMC sentences have a date, so GGA ones are read only in a log that has no others.
Recording readNmea(const Source& source, const ImportSettings& settings, Progress& progress) {
    const bool dated = holdsSentences(source.text(), "RMC");
    const Calendar calendar(settings);
    Collector collector(settings, false, true);
    collector.recording().conventions.geographic = collector.recording().conventions.calendarTime = true;
    collector.recording().timeSource = "the times of the fixes";
    double latest = -infinity;
    std::size_t number = 0;
    for (const std::string_view line : split(source.text(), '\n')) {
        progress.check();
        Sighting row{.line = ++number};
        const std::vector<std::string_view> fields = sentenceIn(line);
        if (!isSentence(fields, dated ? "RMC" : "GGA")) {
            if (line.find(dated ? "RMC," : "GGA,") != std::string_view::npos)
                collector.leaveOut("a damaged sentence", row);
            continue;
        }
        if (dated ? fields[2] != "A" : fields[6] == "0") {
            collector.leaveOut("no fix", row);
            continue;
        }
        double time = timeOfFix(fields, dated, calendar);
        if (!dated && time < latest - nmeaDay / 2)
            time += nmeaDay * std::round((latest - time) / nmeaDay); // past midnight
        if (time == latest) continue;                                // the same fix from a second system of satellites
        if (!std::isnan(time)) latest = time;
        row.at = {.time = time,
                  .position = {degreesOfField(fields, dated ? 5 : 4), degreesOfField(fields, dated ? 3 : 2)}};
        collector.add(row);
    }
    return std::move(collector).finish("m");
}

} // namespace

FormatEntry nmeaFormat() {
    return {.name = "NMEA",
            .summary = "A GPS receiver's log of RMC or GGA sentences; one file an animal.",
            .recognises =
                [](const Source& source) {
                    return holdsSentences(source.text(), "RMC") || holdsSentences(source.text(), "GGA");
                },
            .read = readNmea,
            .extensions = {".nmea", ".nma", ".log", ".txt"}};
}

} // namespace drover
