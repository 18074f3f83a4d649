#include "analysis/import/tables/text_table.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace drover {
namespace {

constexpr std::size_t mostColumns = 20'000;
constexpr std::size_t longestLine = 16U << 20U;
constexpr std::size_t bytesToSniff = 1U << 18U;

/// "#N/A" and "#2" start rows of data.
bool isComment(std::string_view line) {
    return line.starts_with('#') && !line.starts_with("#N/A") && line.substr(1, 1).find_first_of("0123456789") != 0;
}

} // namespace

TextRows::TextRows(std::string_view text) : text_(text) {
    std::string first = lowered(text.substr(0, std::min<std::size_t>(text.find('\n'), 40)));
    std::erase(first, '"');
    if (first.starts_with("sep=") && first.size() > 4) {
        separator_ = first[4];
        at_ = std::min(text.find('\n'), text.size());
        return;
    }
    std::size_t best = 0;
    for (const char candidate : {'\t', ';', ',', '|', ' '}) {
        const std::size_t score = TextRows(text.substr(0, bytesToSniff), candidate).rowsOfUsualWidth();
        if (score <= best) continue;
        best = score;
        separator_ = candidate;
    }
}

TextRows TextRows::sample(std::size_t bytes, std::string& store) const {
    constexpr std::size_t pieces = 32;
    const std::string_view all = rest();
    if (all.size() <= bytes) return *this;
    for (std::size_t p = 0; p < pieces; ++p) {
        std::string_view piece = all.substr(p * (all.size() / pieces), bytes / pieces);
        if (p > 0) piece.remove_prefix(piece.find('\n') + 1);
        piece = piece.substr(0, piece.rfind('\n') + 1);
        if (std::ranges::count(piece, '"') % 2 == 0) store += piece;
    }
    return over(store);
}

std::size_t TextRows::rowsOfUsualWidth() {
    std::map<std::size_t, std::size_t> rowsByWidth;
    std::size_t most = 0;
    try {
        for (int row = 0; row < 200 && next(); ++row) {
            // Spaces also pad the cells of other tables, so they separate only where nothing else could.
            const auto padded = [](std::string_view cell) { return cell.ends_with(',') || cell.ends_with(';'); };
            if (separator_ == ' ' && std::ranges::any_of(cells_, padded)) continue;
            if (cells_.size() > 1) most = std::max(most, ++rowsByWidth[cells_.size()]);
        }
    } catch (const Error&) {
        return most; // with the wrong separator, or in a text that was cut short, a quote can look unclosed
    }
    return most;
}

bool TextRows::next() {
    while (at_ < text_.size()) {
        line_ = nextLine_;
        if (isComment(text_.substr(at_))) {
            const std::size_t begin = std::exchange(at_, std::min(text_.find('\n', at_), text_.size()));
            lastComment_ = text_.substr(begin + 1, at_ - begin - 1);
            continue;
        }
        readRow();
        if (!std::ranges::all_of(cells_, &std::string_view::empty)) return true;
    }
    return false;
}

void TextRows::skipBlanks() {
    while (at_ < text_.size() && (text_[at_] == ' ' || (text_[at_] == '\t' && separator_ != '\t'))) ++at_;
}

void TextRows::readRow() {
    cells_.clear();
    unescaped_.clear();
    const std::size_t start = at_;
    const char alsoSeparates = separator_ == ' ' ? '\t' : separator_;
    for (bool more = true; more; ++at_) {
        skipBlanks();
        const bool quoted = at_ < text_.size() && text_[at_] == '"';
        const std::string_view inside = quoted ? readQuoted() : std::string_view();
        const std::size_t begin = at_;
        while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n' && text_[at_] != alsoSeparates)
            ++at_;
        more = at_ < text_.size() && text_[at_] != '\n';
        if (quoted || at_ > begin || separator_ != ' ')
            cells_.push_back(trimmed(quoted ? inside : text_.substr(begin, at_ - begin)));
        if (cells_.size() > mostColumns)
            throw Error(fmt::format("line {}: more than the limit of {} columns.", line_, withCommas(mostColumns)));
    }
    if (at_ - start > longestLine)
        throw Error(fmt::format("line {}: longer than the limit of {} MiB.", line_, longestLine >> 20U));
    ++nextLine_;
}

std::string_view TextRows::readQuoted() {
    const std::size_t begin = ++at_;
    bool doubled = false;
    for (; (at_ = text_.find('"', at_)) != std::string_view::npos && text_.substr(at_, 2) == "\"\""; at_ += 2)
        doubled = true;
    if (at_ == std::string_view::npos) throw Error(fmt::format("line {}: a quote is opened and never closed.", line_));
    const std::string_view inside = text_.substr(begin, at_++ - begin);
    nextLine_ += static_cast<std::size_t>(std::ranges::count(inside, '\n'));
    if (!doubled) return inside;
    std::string plain;
    for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) plain += inside[i];
    return *unescaped_.emplace_back(std::make_shared<const std::string>(std::move(plain)));
}

} // namespace drover
