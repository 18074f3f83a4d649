#include "core/base/time_zone.h"

#include <unicode/timezone.h>
#include <unicode/tzfmt.h>

#include <map>
#include <memory>

namespace drover {

namespace {

struct NamedZone {
    std::unique_ptr<icu::TimeZone> zone; ///< null if it is unknown
    UTimeZoneFormatTimeType season = UTZFMT_TIME_TYPE_UNKNOWN;
};

NamedZone zoneNamed(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::TimeZoneFormat> format(
        icu::TimeZoneFormat::createInstance(icu::Locale::getRoot(), status));
    NamedZone found;
    if (format == nullptr) return found;
    const icu::UnicodeString text = icu::UnicodeString::fromUTF8(name);
    icu::ParsePosition position;
    found.zone.reset(
        format->parse(name.find('/') == std::string::npos ? UTZFMT_STYLE_SPECIFIC_SHORT : UTZFMT_STYLE_ZONE_ID, text,
                      position, UTZFMT_PARSE_OPTION_TZ_DATABASE_ABBREVIATIONS, &found.season));
    if (position.getIndex() != text.length()) found.zone.reset();
    return found;
}

} // namespace

std::optional<double> zoneOffset(const std::string& name, double localSeconds) {
    constexpr std::size_t mostRemembered = 100;
    thread_local std::map<std::string, NamedZone> known;
    if (known.size() > mostRemembered) known.clear();
    if (!known.contains(name)) known.emplace(name, zoneNamed(name));
    const NamedZone& named = known.at(name);
    if (!named.zone) return std::nullopt;
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t standard = 0; // milliseconds
    std::int32_t saving = 0;
    named.zone->getOffset(1000 * localSeconds, 1, standard, saving, status);
    if (named.season != UTZFMT_TIME_TYPE_UNKNOWN) saving = named.season == UTZFMT_TIME_TYPE_DAYLIGHT ? 3'600'000 : 0;
    return (standard + saving) / 1000.0;
}

} // namespace drover
