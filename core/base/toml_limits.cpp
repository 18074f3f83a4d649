#include "core/base/toml_limits.h"

#include "core/base/text.h"

#include <algorithm>

namespace drover {

namespace {

/// The last character of the string that opens at `at`, or of the text.
std::size_t endOfTomlString(std::string_view text, std::size_t at) {
    const char quote = text[at];
    const std::string_view triple = quote == '"' ? R"(""")" : "'''";
    const bool multiLine = text.substr(at).starts_with(triple);
    for (at += multiLine ? 3 : 1; at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"')
            ++at;
        else if (!multiLine && (text[at] == quote || text[at] == '\n'))
            return at;
        else if (multiLine && text.substr(at).starts_with(triple)) // it may end in quotes of its own
            return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
    return text.size() - 1;
}

} // namespace

std::optional<std::size_t> lineTooDeep(std::string_view text) {
    std::size_t parts = 1;
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        switch (text[at]) {
        case '"':
        case '\'': at = endOfTomlString(text, at); break;
        case '#': at = std::min(text.find('\n', at), text.size()) - 1; break;
        case '.': ++parts; break;
        case '[':
        case '{': ++depth; break;
        case ']':
        case '}': depth -= std::min<std::size_t>(depth, 1); break;
        case '=':
        case ',':
        case '\n': parts = 1; break;
        default: break;
        }
        if (std::max(parts, depth) > deepestToml) return countLines(text.substr(0, at)) + 1;
    }
    return std::nullopt;
}

} // namespace drover
