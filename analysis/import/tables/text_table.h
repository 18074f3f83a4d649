#pragma once

#include <memory>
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

    /// Rows of another text, with the same separator.
    TextRows over(std::string_view text) const { return {text, separator_}; }
    /// What follows the present row; or if that is over `bytes` long, whole lines from all over it, which are kept in
    /// `store`.
    TextRows sample(std::size_t bytes, std::string& store) const;

    /// False at the end. Throws Error, with the line, for a quote that is never closed.
    bool next();
    /// Valid until the next row.
    const std::vector<std::string_view>& cells() const { return cells_; }
    /// Empty past the end of the row.
    std::string_view cell(std::size_t column) const {
        return column < cells_.size() ? cells_[column] : std::string_view();
    }
    /// The last comment that was passed, without its #.
    std::string_view lastComment() const { return lastComment_; }
    /// This is the last row, and has no line end.
    bool endsMidLine() const { return at_ > text_.size(); }
    /// Counted from 1.
    std::size_t line() const { return line_; }
    /// A space stands for any run of spaces and tabs.
    char separator() const { return separator_; }
    /// What follows the present row.
    std::string_view rest() const { return text_.substr(std::min(at_, text_.size())); }
    double fractionRead() const { return static_cast<double>(at_) / static_cast<double>(text_.size() + 1); }

private:
    TextRows(std::string_view text, char separator) : text_(text), separator_(separator) {}

    void readRow();
    std::string_view readQuoted();
    void skipBlanks();
    std::size_t rowsOfUsualWidth();

    std::string_view text_;
    char separator_ = ',';
    std::string_view lastComment_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::size_t nextLine_ = 1;
    std::vector<std::string_view> cells_;
    std::vector<std::shared_ptr<const std::string>> unescaped_; ///< shared, so that a copy's cells stay valid
};

} // namespace drover
