#pragma once

#include "analysis/import/containers/archive.h"

#include <string>
#include <vector>

namespace pugi {
class xml_node; // NOLINT(readability-identifier-naming)
}

namespace drover {

/// An xlsx file. Every failure throws Error.
class Workbook {
public:
    explicit Workbook(Archive archive);

    const std::vector<std::string>& sheetNames() const { return names_; }
    /// Tab-separated, a line for each of the sheet's rows. Cells that are formatted as dates or times are spelled out.
    std::string textOf(std::size_t sheet) const;

private:
    enum class Style : std::uint8_t { plain, date, time };

    void readStyles();
    std::string cellText(pugi::xml_node cell) const;
    std::string spelled(std::string_view number, std::size_t style) const;

    Archive archive_;
    std::vector<std::string> names_;
    std::vector<std::string> parts_;
    std::vector<std::string> strings_;
    std::vector<Style> styles_;
    bool from1904_ = false;
};

} // namespace drover
