#include "analysis/import/tables/plain_rows.h"

#include "analysis/import/tables/collector.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <atomic>
#include <numeric>

namespace drover {
namespace {

constexpr std::size_t bytesInAPiece = 1U << 20U;
constexpr double largestPlainId = 1 << 22;
constexpr int mostExactDigits = 15;

/// Reads the cell at `at`, which a line end follows somewhere, and leaves `at` after it. NaN unless it is a number.
double takeNumber(const char*& at, char separator) {
    static constexpr std::array tens{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char* start = at;
    const bool negative = *at == '-';
    at += negative ? 1 : 0;
    std::uint64_t digits = 0;
    const auto takeDigits = [&] {
        const char* first = at;
        for (unsigned digit = 0; (digit = static_cast<unsigned>(*at - '0')) < 10; ++at) digits = 10 * digits + digit;
        return at - first;
    };
    const std::ptrdiff_t whole = takeDigits();
    std::ptrdiff_t decimals = 0;
    if (*at == '.') {
        ++at;
        decimals = takeDigits();
    }
    // Both are exact, so their quotient is the nearest double (Clinger 1990).
    if (whole > 0 && whole + decimals <= mostExactDigits && (*at == separator || *at == '\n'))
        return (negative ? -1.0 : 1.0) * static_cast<double>(static_cast<std::int64_t>(digits)) / tens[decimals];
    while (*at != separator && *at != '\n') ++at;
    const double value = parseNumber({start, at}).value_or(missing);
    return std::abs(value) <= largestNumber ? value : missing;
}

/// Fills `cells` from one line. False if it is not plain.
bool takeRow(const char*& at, const PlainLayout& layout, std::span<const char> isUsed, std::span<double> cells) {
    for (std::size_t column = 0; column < layout.width; ++column) {
        const char* start = at;
        if (isUsed[column] == 0) {
            for (; *at != layout.separator && *at != '\n'; ++at)
                if (*at == '"' || *at == '#') return false;
        } else {
            cells[column] = takeNumber(at, layout.separator);
            if (std::isnan(cells[column])) return false;
        }
        // "07" and "7" are different ids, and "7.5" is one too.
        if (column == layout.id &&
            ((*start == '0' && at - start > 1) || !std::all_of(start, at, [](char c) { return c >= '0' && c <= '9'; })))
            return false;
        if (*at++ != (column + 1 < layout.width ? layout.separator : '\n')) return false;
    }
    return true;
}

bool readPiece(std::string_view piece, std::size_t row, const PlainLayout& layout, TracksBuilder::Columns& columns) {
    const auto has = [&](std::size_t column) { return column < layout.width; };
    std::vector<char> isUsed(layout.width);
    for (const std::size_t column : {layout.x, layout.y, layout.vx, layout.vy, layout.frame, layout.time, layout.id})
        if (has(column)) isUsed[column] = 1;
    std::vector<double> cells(layout.width);
    for (const char* at = piece.data(); at != piece.data() + piece.size(); ++row) {
        if (!takeRow(at, layout, isUsed, cells) || cells[layout.id] > largestPlainId) return false;
        columns.animal[row] = static_cast<std::uint32_t>(cells[layout.id]);
        columns.position[row] = {cells[layout.x], cells[layout.y]};
        if (has(layout.vx)) columns.velocity[row] = {cells[layout.vx], cells[layout.vy]};
        if (has(layout.time))
            (has(layout.frame) ? columns.time : columns.moment)[row] = layout.secondsPerUnit * cells[layout.time];
        if (!has(layout.frame)) continue;
        columns.moment[row] = cells[layout.frame];
        if (cells[layout.frame] != std::floor(cells[layout.frame])) return false;
    }
    return true;
}

} // namespace

std::optional<TracksBuilder::Columns> readPlainRows(std::string_view text, const PlainLayout& layout,
                                                    Progress& progress) {
    const auto has = [&](std::size_t column) { return column < layout.width; };
    if (text.size() < bytesInAPiece / 4 || !text.ends_with('\n') || !has(layout.id) ||
        !(has(layout.frame) || has(layout.time)) || has(layout.vx) != has(layout.vy))
        return std::nullopt;
    std::vector<std::string_view> pieces;
    for (; !text.empty(); text.remove_prefix(pieces.back().size()))
        pieces.push_back(text.substr(0, text.find('\n', std::min(bytesInAPiece, text.size() - 1)) + 1));
    std::vector<std::size_t> firstRows(pieces.size() + 1);
    parallelFor(pieces.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t p = begin; p < end; ++p) firstRows[p + 1] = countLines(pieces[p]);
    });
    std::partial_sum(firstRows.begin(), firstRows.end(), firstRows.begin());
    const std::size_t rows = firstRows.back();
    if (rows > mostRows ||
        2 * layout.width * rows > static_cast<std::size_t>(pieces.back().end() - pieces.front().begin()))
        return std::nullopt;

    TracksBuilder::Columns columns{.hasFrames = has(layout.frame)};
    parallelDo({[&] { assignInParallel(columns.position, rows); }, [&] { assignInParallel(columns.moment, rows); },
                [&] { assignInParallel(columns.animal, rows); },
                [&] { assignInParallel(columns.velocity, has(layout.vx) ? rows : 0); },
                [&] { assignInParallel(columns.time, has(layout.frame) && has(layout.time) ? rows : 0); }});
    std::atomic<bool> plain = true;
    std::atomic<std::size_t> done = 0;
    parallelFor(pieces.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t p = begin; p < end && plain; ++p) {
            progress.advance(++done, pieces.size());
            if (!readPiece(pieces[p], firstRows[p], layout, columns)) plain = false;
        }
    });
    return plain ? std::optional(std::move(columns)) : std::nullopt;
}

} // namespace drover
