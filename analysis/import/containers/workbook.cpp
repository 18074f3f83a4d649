#include "analysis/import/containers/workbook.h"

#include "analysis/import/containers/xml.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <utility>

namespace drover {

namespace {

constexpr std::size_t mostSheetRows = 1'048'576; // Excel's own limits
constexpr std::size_t mostSheetColumns = 16'384;

/// The text of a string, which may be cut into runs.
std::string stringOf(pugi::xml_node item) {
    std::string text = childOf(item, "t").text().get();
    for (const pugi::xml_node run : childrenOf(item, "r")) text += childOf(run, "t").text().get();
    return text;
}

/// From 0 for "A1"; `next` if the cell does not say.
std::size_t columnOf(std::string_view reference, std::size_t next) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, 4))
        if (letter >= 'A' && letter <= 'Z') column = 26 * column + static_cast<std::size_t>(letter - 'A' + 1);
    return column > 0 ? column - 1 : next;
}

/// Cells that are merged down a column keep their value only in the first, as when pandas writes an index.
class MergedCells {
public:
    explicit MergedCells(pugi::xml_node sheet) {
        const auto rowOf = [](std::string_view cell) {
            return parseNumber(cell.substr(std::min(cell.find_first_of("0123456789"), cell.size()))).value_or(0);
        };
        for (const pugi::xml_node merge : childrenOf(childOf(sheet, "mergeCells"), "mergeCell"))
            if (const auto ends = split(merge.attribute("ref").value(), ':'); ends.size() == 2)
                lastRows_[{rowOf(ends[0]), columnOf(ends[0], 0)}] = rowOf(ends[1]);
    }

    /// For each row in turn.
    void fill(std::size_t line, std::map<std::size_t, std::string>& cells) {
        const auto row = static_cast<double>(line);
        std::erase_if(open_, [&](const auto& merge) { return merge.second.first < row; });
        for (const auto& [column, merge] : open_) cells[column] = merge.second;
        for (const auto& [column, cell] : cells)
            if (const auto last = lastRows_.find({row, column}); last != lastRows_.end())
                open_[column] = {last->second, cell};
    }

private:
    std::map<std::pair<double, std::size_t>, double> lastRows_;  ///< by first row and column
    std::map<std::size_t, std::pair<double, std::string>> open_; ///< by column: the last row, and the value
};

void appendCell(std::string& text, std::string cell) {
    std::ranges::replace_if(cell, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
    if (cell.find_first_of("\"#") == std::string::npos) {
        text += cell;
        return;
    }
    text += '"';
    for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
    text += '"';
}

} // namespace

Workbook::Workbook(Archive archive) : archive_(std::move(archive)) {
    const XmlFile book(archive_.read("xl/workbook.xml"));
    const XmlFile links(archive_.read("xl/_rels/workbook.xml.rels"));
    from1904_ = childOf(book.root(), "workbookPr").attribute("date1904").as_bool();
    for (const pugi::xml_node sheet : childrenOf(childOf(book.root(), "sheets"), "sheet")) {
        const pugi::xml_attribute id =
            sheet.find_attribute([](pugi::xml_attribute one) { return std::string_view(one.name()).ends_with(":id"); });
        const std::string target = links.root().find_child_by_attribute("Id", id.value()).attribute("Target").value();
        names_.emplace_back(sheet.attribute("name").value());
        parts_.push_back(target.starts_with('/') ? target.substr(1) : "xl/" + target);
    }
    if (names_.empty()) throw Error("the workbook has no sheet.");
    if (archive_.has("xl/sharedStrings.xml")) {
        const XmlFile shared(archive_.read("xl/sharedStrings.xml"));
        for (const pugi::xml_node item : childrenOf(shared.root(), "si")) strings_.push_back(stringOf(item));
    }
    if (archive_.has("xl/styles.xml")) readStyles();
}

void Workbook::readStyles() {
    const XmlFile file(archive_.read("xl/styles.xml"));
    std::map<int, Style> formats; // the built-in ones of ECMA-376, 18.8.30
    for (const int id : {14, 15, 16, 17, 22}) formats[id] = Style::date;
    for (const int id : {18, 19, 20, 21, 45, 46, 47}) formats[id] = Style::time;
    for (const pugi::xml_node format : childrenOf(childOf(file.root(), "numFmts"), "numFmt")) {
        std::string letters; // outside quotes, escapes and [Red]
        char closing = 0;
        for (const char c : lowered(format.attribute("formatCode").value())) {
            if (closing != 0)
                closing = c == closing || closing == '\\' ? '\0' : closing;
            else if (c == '"' || c == '[' || c == '\\')
                closing = c == '[' ? ']' : c;
            else
                letters += c;
        }
        Style& style = formats[format.attribute("numFmtId").as_int()] = Style::plain;
        if (letters.find_first_of("hs") != std::string::npos) style = Style::time;
        if (letters.find_first_of("dy") != std::string::npos) style = Style::date;
    }
    for (const pugi::xml_node style : childrenOf(childOf(file.root(), "cellXfs"), "xf"))
        styles_.push_back(formats[style.attribute("numFmtId").as_int()]);
}

std::string Workbook::spelled(std::string_view number, std::size_t style) const {
    constexpr std::int64_t perDay = 86'400'000;
    const double days = parseNumber(number).value_or(-1);
    if (style >= styles_.size() || styles_[style] == Style::plain || !(days >= 0 && days < 2e6))
        return std::string(number);
    const std::int64_t milliseconds = std::llround(days * perDay);
    const bool dated = days >= (styles_[style] == Style::date ? 1 : 1000);
    const std::int64_t rest = dated ? milliseconds % perDay : milliseconds;
    std::string clock =
        fmt::format("{:02}:{:02}:{:02}.{:03}", rest / 3'600'000, rest / 60'000 % 60, rest / 1000 % 60, rest % 1000);
    if (!dated) return clock;
    using namespace std::chrono;
    const year_month_day date(sys_days(from1904_ ? 1904y / 1 / 1 : 1899y / 12 / 30) +
                              std::chrono::days(milliseconds / perDay));
    return fmt::format("{:04}-{:02}-{:02} {}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()}, clock);
}

std::string Workbook::cellText(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_text value = childOf(cell, "v").text();
    if (type == "s" && value.as_uint() >= strings_.size()) throw Error("a cell names a text that the workbook lacks.");
    if (type == "s") return strings_[value.as_uint()];
    if (type == "inlineStr") return stringOf(childOf(cell, "is"));
    return type.empty() || type == "n" ? spelled(value.get(), cell.attribute("s").as_uint()) : value.get();
}

std::string Workbook::textOf(std::size_t sheet) const {
    std::string bytes = archive_.read(parts_[sheet]);
    const std::uint64_t limit = unpackLimit(bytes.size() / 20); // one shared string can fill many cells
    const XmlFile file(std::move(bytes));
    MergedCells merged(file.root());
    std::string text;
    std::size_t line = 1;
    for (const pugi::xml_node row : childrenOf(childOf(file.root(), "sheetData"), "row")) {
        for (const std::size_t number = std::min<std::size_t>(row.attribute("r").as_uint(), mostSheetRows);
             line < number; ++line)
            text += '\n';
        std::map<std::size_t, std::string> cells;
        std::size_t column = 0;
        for (const pugi::xml_node cell : childrenOf(row, "c")) {
            column = std::min(columnOf(cell.attribute("r").value(), column), mostSheetColumns);
            cells[column++] = cellText(cell);
        }
        merged.fill(line++, cells);
        column = 0;
        for (const auto& [place, cell] : cells) {
            text.append(place - std::exchange(column, place), '\t');
            appendCell(text, cell);
            if (text.size() > limit) throw Error("the sheet unpacks to more than the limit for a file of its size.");
        }
        text += '\n';
    }
    return text;
}

} // namespace drover
