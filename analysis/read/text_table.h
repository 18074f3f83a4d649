#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace drover {

/// Walks the rows of a delimited text, past empty rows and # comments. Cells are trimmed and unquoted.
/// It does not own the text, and a copy goes on from the same place.
class TextRows {
public:
    /// Finds the separator: a `sep=` line, or else the one that gives the most rows of equal width.
    explicit TextRows(std::string_view text);

    /// False at the end. Throws Error, with the line, for a quote that is never closed.
    bool next();
    /// Valid until the next row.
    const std::vector<std::string_view>& cells() const { return cells_; }
    /// Counted from 1.
    std::size_t line() const { return line_; }
    /// A space stands for any run of spaces and tabs.
    char separator() const { return separator_; }
    double fractionRead() const { return static_cast<double>(at_) / static_cast<double>(text_.size() + 1); }

private:
    TextRows(std::string_view text, char separator) : text_(text), separator_(separator) {}

    void readRow();
    std::string_view readQuoted();
    void skipBlanks();
    std::size_t rowsOfUsualWidth();

    std::string_view text_;
    char separator_ = ',';
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::size_t nextLine_ = 1;
    std::vector<std::string_view> cells_;
    std::deque<std::string> unescaped_;
};

} // namespace drover
