#include "analysis/import/tables/stamp.h"

#include "core/base/time_zone.h"

#include <date/date.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <istream>
#include <streambuf>
#include <string>
#include <vector>

namespace drover {

namespace {

bool isStampDigit(char c) {
    return c >= '0' && c <= '9';
}

std::size_t leadingDigits(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isStampDigit) - text.begin());
}

/// One or two digits follow each colon. The date library would go on to use seconds that it had failed to read.
bool colonsHaveNumbers(std::string_view text) {
    for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        const std::size_t digits = leadingDigits(text.substr(colon + 1));
        if (digits == 0 || digits > 2) return false;
    }
    return true;
}

/// Spelled as the date library reads it: lower case, points for commas, plain spaces, words of at most three letters,
/// no ordinal endings, and at most nanoseconds.
void respell(std::string_view text, std::string& plain) {
    plain.clear();
    std::size_t letters = 0;
    std::size_t digits = 0;
    char beforeDigits = 0;
    for (const char given : text) {
        char c = given >= 'A' && given <= 'Z' ? static_cast<char>(given - 'A' + 'a') : given;
        if (c == ',') c = '.';
        if (c == '_' || static_cast<unsigned char>(c) >= 0x80) c = ' ';
        letters = c >= 'a' && c <= 'z' ? letters + 1 : 0;
        digits = isStampDigit(c) ? digits + 1 : 0;
        if (digits == 0) beforeDigits = c;
        if (letters <= 3 && (digits <= 9 || beforeDigits != '.')) plain += c;
        if (letters != 2 || plain.size() < 3 || !isStampDigit(plain[plain.size() - 3])) continue;
        if (plain.ends_with("st") || plain.ends_with("nd") || plain.ends_with("rd") || plain.ends_with("th"))
            plain.resize(plain.size() - 2);
    }
}

struct DateFormat {
    std::string pattern;
    bool ambiguous = false; ///< its %d and %m may be the other way round
    bool dotted = false;
};

/// Every order with every pair of separators.
std::vector<DateFormat> dateFormats() {
    constexpr std::array separators{"-", "/", ". ", "%n "};
    constexpr std::array orders{"%d{}%m{}%Y", "%d{}%b{}%Y", "%b{}%d{}%Y", "%Y{}%m{}%d", "%Y{}%b{}%d"};
    std::vector<DateFormat> all;
    for (const char* order : orders)
        for (const char* first : separators)
            for (const char* second : separators)
                all.push_back({fmt::format(fmt::runtime(order), first, second), order == orders[0], *second == '.'});
    return all;
}

/// Tries the date library's formats on a stamp, from left to right. It remembers the last date and its format, as the
/// next cell nearly always shares them.
class StampReader : std::streambuf {
public:
    StampReader() { stream_.imbue(std::locale::classic()); }

    std::optional<Stamp> read(std::string_view text) {
        if (text.size() > 64 || !colonsHaveNumbers(text)) return std::nullopt;
        respell(text, text_);
        at_ = 0;
        Stamp stamp;
        if (!rest().empty() && !isStampDigit(rest()[0]) && take("%a")) skip(" .");
        int days = 0;
        if (rest().substr(leadingDigits(rest())).starts_with(" day") && take("%5H day")) // as pandas writes a duration
            days = static_cast<int>(found_.tod.hours().count());
        else if (!rest().substr(leadingDigits(rest())).starts_with(':'))
            stamp = readDate();
        skip(" .t");
        if (!rest().empty() && !readClock(stamp)) return std::nullopt;
        if (stamp.clock) (*stamp.clock)[0] += 24.0 * days;
        if (!rest().empty()) readEnding(stamp);
        return rest().empty() && (stamp.date || stamp.clock) ? std::optional(stamp) : std::nullopt;
    }

private:
    std::string_view rest() const { return std::string_view(text_).substr(at_); }
    void skip(std::string_view characters) { at_ = std::min(text_.find_first_not_of(characters, at_), text_.size()); }

    /// Moves on, with the values in `found_` and `offset_`, if the rest starts in that format.
    bool take(const char* format) {
        setg(text_.data(), text_.data() + at_, text_.data() + text_.size());
        stream_.clear();
        found_ = {};
        found_.has_tod = true;
        if (date::from_stream(stream_, format, found_, static_cast<std::string*>(nullptr), &offset_).fail())
            return false;
        at_ = static_cast<std::size_t>(gptr() - eback());
        return true;
    }

    Stamp dateFound(const DateFormat& format) const {
        const int year{found_.ymd.year()};
        const auto month = static_cast<int>(unsigned{found_.ymd.month()});
        const auto day = static_cast<int>(unsigned{found_.ymd.day()});
        return {.date = format.ambiguous ? std::array{day, month, year} : std::array{year, month, day},
                .yearFirst = !format.ambiguous,
                .dotted = format.dotted};
    }

    Stamp readDate() {
        const std::string_view start = rest();
        const std::size_t digits = leadingDigits(start);
        if (digits > 4) {
            const bool compact = digits == 14 ? start.starts_with("19") || start.starts_with("20")
                                              : digits == 8 && start.find_first_of("t ") == 8;
            return compact && take("%Y%m%d") ? dateFound({}) : Stamp();
        }
        if (!lastText_.empty() && start.starts_with(lastText_) && leadingDigits(start.substr(lastText_.size())) == 0) {
            at_ += lastText_.size();
            return lastDate_;
        }
        static const std::vector<DateFormat> formats = dateFormats();
        const auto fits = [&](const DateFormat& format) {
            return format.pattern.starts_with("%Y") == (digits == 4) && take(format.pattern.c_str());
        };
        if (!fits(formats[lastFormat_])) {
            const auto format = std::ranges::find_if(formats, fits);
            if (format == formats.end()) return {};
            lastFormat_ = static_cast<std::size_t>(format - formats.begin());
        }
        lastText_ = start.substr(0, start.size() - rest().size());
        lastDate_ = dateFound(formats[lastFormat_]);
        return lastDate_;
    }

    bool readClock(Stamp& stamp) {
        const std::size_t digits = leadingDigits(rest());
        const bool compact = stamp.date && digits == 6 && !rest().substr(digits).starts_with(':');
        if (!take(compact ? "%H%M%S" : "%6H:%M:%S")) {
            if (!take("%6H:%S")) return false;
            stamp.twoPartClock = true;
        }
        const auto hours = static_cast<double>(found_.tod.hours().count());
        const auto minutes = static_cast<double>(found_.tod.minutes().count());
        const double seconds = std::chrono::duration<double>(found_.tod.seconds() + found_.tod.subseconds()).count();
        stamp.clock = stamp.twoPartClock ? std::array{hours, seconds, 0.0} : std::array{hours, minutes, seconds};
        return true;
    }

    /// The half of the day, and the zone.
    void readEnding(Stamp& stamp) {
        skip(" ");
        const auto takeAny = [&](std::initializer_list<std::string_view> words) {
            const auto* word =
                std::ranges::find_if(words, [&](std::string_view one) { return rest().starts_with(one); });
            if (word == words.end()) return false;
            at_ += word->size();
            skip(" ");
            return true;
        };
        if (takeAny({"am", "a.m."})) stamp.afternoon = false;
        if (takeAny({"pm", "p.m."})) stamp.afternoon = true;
        const bool saysGmt = rest().starts_with("gmt");
        if (takeAny({"z", "utc", "gmt"}) && rest().empty()) stamp.zone = saysGmt ? "GMT" : "UTC";
        if (!rest().starts_with('+') && !rest().starts_with('-')) return;
        const std::size_t digits = leadingDigits(rest().substr(1));
        if (digits > 0 && take(digits > 2 ? "%z" : "%Ez"))
            stamp.zoneSeconds = std::chrono::duration<double>(offset_).count();
    }

    std::string text_;
    std::size_t at_ = 0;
    std::istream stream_{this};
    date::fields<std::chrono::nanoseconds> found_;
    std::chrono::minutes offset_{};
    std::string lastText_;
    Stamp lastDate_;
    std::size_t lastFormat_ = 0;
};

} // namespace

std::optional<Stamp> parseStamp(std::string_view text) {
    thread_local StampReader reader;
    // A zone's name may follow an offset in brackets, as Java and Polars write it.
    if (text.ends_with(']')) text = text.substr(0, text.rfind('['));
    if (std::optional<Stamp> stamp = reader.read(text)) return stamp;
    const std::size_t gap = text.rfind(' ');
    if (gap == std::string_view::npos || text.size() - gap < 4 || text.size() - gap > 40 || text[gap + 1] < 'A' ||
        text[gap + 1] > 'Z')
        return std::nullopt;
    std::optional<Stamp> stamp = reader.read(text.substr(0, gap));
    const std::string zone(text.substr(gap + 1));
    if (!stamp || !stamp->clock || !zoneOffset(zone, 0)) return std::nullopt;
    if (stamp->zoneSeconds == 0) stamp->zone = zone;
    return stamp;
}

} // namespace drover
