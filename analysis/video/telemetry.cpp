#include "analysis/video/telemetry.h"

#include "analysis/video/camera_log.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <date/date.h>

#include <algorithm>

namespace drover {
namespace {

constexpr std::uintmax_t largestTelemetry = 256U << 20U;
constexpr double frameWidth = 36;    // millimetres, of the 35 mm film that a focal length is given for
constexpr double leastHeight = 2;    // metres; a barometer errs by a good part of less
constexpr double toleratedTilt = 20; // degrees from straight down, which lengthens the ground by 6 to 13 %

/// Takes a number off the front of `text`, with any of `marks` before it.
double takeNumber(std::string_view& text, std::string_view marks) {
    text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
    const std::string_view number = text.substr(0, text.find_first_not_of("+-.0123456789"));
    text.remove_prefix(number.size());
    return parseNumber(number).value_or(missing);
}

/// What follows the first of `keys` that the cue has; empty if it has none.
std::string_view after(std::string_view cue, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        if (const std::size_t at = cue.find(key); at != std::string_view::npos) return cue.substr(at + key.size());
    return {};
}

double numberAfter(std::string_view cue, std::initializer_list<std::string_view> keys) {
    std::string_view rest = after(cue, keys);
    return takeNumber(rest, " :(");
}

/// Seconds in "01:02:03,400", or in "01:02:03".
double takeTimeOfDay(std::string_view text) {
    double seconds = 0;
    for (int part = 0; part < 3; ++part) seconds = 60 * seconds + takeNumber(text, " :");
    return text.starts_with(',') && text.size() >= 4 ? seconds + parseNumber(text.substr(1, 3)).value_or(0) / 1000
                                                     : seconds;
}

/// Of "2022-08-07 13:40:40", whose date may have dots.
double clockIn(std::string_view cue) {
    for (std::size_t at = cue.find("20"); at != std::string_view::npos && at + 19 <= cue.size();
         at = cue.find("20", at + 1)) {
        const std::string_view stamp = cue.substr(at);
        if ((stamp[4] != '-' && stamp[4] != '.') || stamp[7] != stamp[4] || stamp[10] != ' ' || stamp[13] != ':')
            continue;
        const auto part = [&](std::size_t from, std::size_t size) {
            return static_cast<int>(parseNumber(stamp.substr(from, size)).value_or(0));
        };
        if (const date::year_month_day day = date::year(part(0, 4)) / part(5, 2) / part(8, 2); day.ok())
            return 86400.0 * date::sys_days(day).time_since_epoch().count() + takeTimeOfDay(stamp.substr(11));
    }
    return missing;
}

TelemetryCue cueIn(std::string_view text, double time) {
    // "altitude" is above the sea in some models, so it is not taken for a height.
    TelemetryCue cue{time,
                     clockIn(text),
                     numberAfter(text, {"latitude"}),
                     numberAfter(text, {"longitude", "longtitude"}),
                     numberAfter(text, {"rel_alt", "BAROMETER", ", H "}),
                     numberAfter(text, {"focal_len"}),
                     numberAfter(text, {"gb_pitch", "G.PRY"})};
    if (std::string_view fix = after(text, {"GPS"}); std::isnan(cue.latitude)) {
        cue.longitude = takeNumber(fix, " (");
        cue.latitude = takeNumber(fix, " ,");
        // Where the third number is an altitude, as "0.0M", and not a count of satellites, the latitude comes first.
        if (takeNumber(fix, " ,"); fix.starts_with('M')) std::swap(cue.latitude, cue.longitude);
    }
    if (!(std::abs(cue.latitude) <= 90 && std::abs(cue.longitude) <= 180) || (cue.latitude == 0 && cue.longitude == 0))
        cue.latitude = cue.longitude = missing;
    // Older models write 24.0 mm as 240, and a zoom of 1 as 10000.
    if (const std::string_view focal = after(text, {"focal_len"});
        focal.substr(0, focal.find(']')).find('.') == std::string_view::npos && cue.focalLength >= 100)
        cue.focalLength /= 10;
    if (const double zoom = numberAfter(text, {"dzoom_ratio"}); !(cue.focalLength > 0) || (zoom > 1 && zoom != 10'000))
        cue.focalLength = missing;
    return cue;
}

/// Metres in a pixel of the first frame, by one cue; NaN if that does not say.
double scaleBy(const TelemetryCue& cue, const CameraPath& camera) {
    const auto frame = std::ranges::lower_bound(camera.times, cue.time - 0.001) - camera.times.begin();
    if (!(cue.height >= leastHeight) || std::abs(cue.pitch + 90) > toleratedTilt) return missing;
    const cv::Matx33d toFirst = matrixOf(camera.toFirst[std::min<std::size_t>(frame, camera.times.size() - 1)]);
    const Vec2 middle = camera.picture / 2;
    const Vec2 at = mapped(toFirst, middle);
    const double area =
        std::abs(cross(mapped(toFirst, middle + Vec2{1, 0}) - at, mapped(toFirst, middle + Vec2{0, 1}) - at));
    return cue.height * frameWidth / (cue.focalLength * std::max(camera.picture.x, camera.picture.y) * std::sqrt(area));
}

} // namespace

std::filesystem::path telemetryFileOf(const std::filesystem::path& video) {
    std::error_code absent;
    for (const char* ending : {".SRT", ".srt"})
        if (auto file = std::filesystem::path(video).replace_extension(ending); is_regular_file(file, absent))
            return file;
    return {};
}

std::vector<TelemetryCue> parseTelemetry(std::string_view text) {
    std::vector<TelemetryCue> cues;
    constexpr std::size_t stampSize = std::string_view("00:00:00,000 ").size();
    for (std::size_t arrow = text.find("-->", stampSize); arrow != std::string_view::npos;) {
        const std::size_t next = text.find("-->", arrow + 3);
        const TelemetryCue cue =
            cueIn(text.substr(arrow, next - arrow), takeTimeOfDay(text.substr(arrow - stampSize, stampSize)));
        if (!std::isnan(cue.time) && !(std::isnan(cue.clock) && std::isnan(cue.latitude) && std::isnan(cue.height)))
            cues.push_back(cue);
        arrow = next;
    }
    return cues;
}

std::vector<TelemetryCue> telemetryBeside(const std::filesystem::path& video) {
    const std::filesystem::path file = telemetryFileOf(video);
    return file.empty() ? std::vector<TelemetryCue>() : parseTelemetry(readText(file, largestTelemetry));
}

std::optional<Telemetry> telemetryOf(const Files& flight, const CameraPath& camera) {
    std::vector<TelemetryCue> cues;
    for (const std::filesystem::path& video : flight) {
        std::vector<TelemetryCue> own = telemetryBeside(video);
        if (own.empty()) break; // the later ones could not be placed in time
        const double start = cues.size() < 2 ? 0 : 2 * cues.back().time - cues[cues.size() - 2].time;
        for (TelemetryCue& cue : own) cue.time += start;
        cues.insert(cues.end(), own.begin(), own.end());
    }
    if (cues.empty() || !camera.fps) return std::nullopt;
    Telemetry telemetry;
    if (const double start = cues[0].clock - cues[0].time; start > 0 && start < 1e10)
        telemetry.start =
            date::format("%F %T", date::sys_seconds(std::chrono::seconds(static_cast<std::int64_t>(start))));
    // A cue can last a second.
    std::erase_if(cues, [&](const TelemetryCue& cue) {
        return cue.time <= camera.times.front() - 1 || cue.time > camera.times.back() + 1;
    });
    telemetry.latitude = quantile(cues, &TelemetryCue::latitude, 0.5);
    telemetry.longitude = quantile(cues, &TelemetryCue::longitude, 0.5);
    telemetry.height = quantile(cues, &TelemetryCue::height, 0.5);
    telemetry.focalLength = quantile(cues, &TelemetryCue::focalLength, 0.5);
    telemetry.scale = quantile(cues, [&](const TelemetryCue& cue) { return scaleBy(cue, camera); }, 0.5);
    return telemetry;
}

} // namespace drover
