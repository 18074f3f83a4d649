#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/timestamp.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace drover {

namespace {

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
    return fields.size() >= 10 && fields[0].size() == 5 && fields[0].ends_with(kind) &&
           fields[0][0] != 'P'; // P marks a maker's own
}

bool holdsSentences(std::string_view text, std::string_view kind) {
    return std::ranges::any_of(split(text.substr(0, 1U << 14U), '\n'),
                               [&](std::string_view line) { return isSentence(sentenceIn(line), kind); });
}

/// From degrees and minutes run together, as in 4807.038, and the side after them.
double degreesOfField(std::span<const std::string_view> fields, std::size_t at) {
    const double value = parseNumber(fields[at]).value_or(missing);
    return (fields[at + 1] == "S" || fields[at + 1] == "W" ? -1 : 1) * fromDegreesAndMinutes(value);
}

/// Seconds; missing if the time cannot be read. A sentence without a date is put on 1 January 2000.
double timeOfFix(const std::vector<std::string_view>& fields, bool dated, const Calendar& calendar) {
    const std::string_view day = dated ? fields[9] : "010100";
    if (day.size() != 6) return missing;
    const auto stamp =
        parseStamp(fmt::format("20{}{}{}T{}", day.substr(4), day.substr(2, 2), day.substr(0, 2), fields[1]));
    return stamp && stamp->clock ? calendar.seconds(*stamp) : missing;
}

/// Missing if no good fix has a date.
double firstDatedTime(std::span<const std::string_view> lines, const Calendar& calendar) {
    double time = missing;
    for (auto line = lines.begin(); line != lines.end() && std::isnan(time); ++line)
        if (const auto fields = sentenceIn(*line); isSentence(fields, "RMC") && fields[2] == "A")
            time = timeOfFix(fields, true, calendar);
    return time;
}

bool looksLikeAFix(std::string_view line) {
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    return !has("$P") && (has("RMC,") || has("GGA,"));
}

/// Only RMC sentences have a date, so a GGA one takes the day that puts it nearest to the fix before it.
Recording readNmea(const Source& source, const ImportSettings& settings, Progress& progress) {
    const Calendar calendar(settings);
    const std::vector<std::string_view> lines = split(source.text(), '\n');
    double latest = firstDatedTime(lines, calendar);
    Collector collector(settings, false, true);
    collector.recording().conventions.geographic = collector.recording().conventions.calendarTime = true;
    collector.recording().conventions.lacksDates = std::isnan(latest);
    collector.recording().timeSource = "the times of the fixes";
    std::set<double> taken; // a fix comes in both kinds of sentence, and from each system of satellites
    std::string_view refused;
    std::size_t number = 0;
    for (const std::string_view line : lines) {
        progress.check();
        SeenRow row{.line = ++number};
        const std::vector<std::string_view> fields = sentenceIn(line);
        const bool dated = isSentence(fields, "RMC");
        if (!dated && !isSentence(fields, "GGA")) {
            if (looksLikeAFix(line)) collector.leaveOut("a damaged sentence", row);
            continue;
        }
        if (dated ? fields[2] != "A" : fields[6] == "0") {
            if (std::exchange(refused, fields[1]) != fields[1] || refused.empty()) collector.leaveOut("no fix", row);
            continue;
        }
        double time = timeOfFix(fields, dated, calendar);
        if (!dated && !std::isnan(latest)) time += secondsInADay * std::round((latest - time) / secondsInADay);
        if (!std::isnan(time)) latest = time = std::round(1000 * time) / 1000;
        if (!std::isnan(time) && !taken.insert(time).second) continue;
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
