#pragma once

#include "analysis/import/containers/array_file.h"
#include "analysis/import/tables/import_settings.h"
#include "core/base/encoding.h"
#include "core/base/error.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace drover {

/// A file, unpacked as far as its first bytes say: to text, or to named arrays.
class Source {
public:
    /// `bytes` are the content of `file`. Throws Error, without the file's name, if it is neither.
    Source(std::filesystem::path file, std::string bytes, const ImportSettings& settings);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    const std::filesystem::path& file() const { return file_; }
    /// UTF-8 with \n line ends; empty for a file of arrays.
    std::string_view text() const { return text_.text; }
    /// What the text was in; empty for a file of arrays.
    const std::string& encoding() const { return text_.encoding; }
    /// Null for a text.
    const ArrayFile* arrays() const { return arrays_.get(); }
    struct Sheet {
        std::string name;
        std::string text;
    };
    /// Of a workbook with tracks on several sheets; else empty. `text` is then the first of them.
    const std::vector<Sheet>& sheets() const { return sheets_; }
    const Warnings& warnings() const { return warnings_; }
    /// The text of a small file in the same folder; empty if there is none.
    std::string textBeside(const std::filesystem::path& name) const;

private:
    void openZip(const ImportSettings& settings);

    std::filesystem::path file_;
    std::string bytes_;
    DecodedText text_;
    std::vector<Sheet> sheets_;
    Warnings warnings_;
    std::unique_ptr<ArrayFile> arrays_;
};

/// Throws Error for a text, which import.format may have sent to a reader of arrays.
const ArrayFile& arraysOf(const Source& source);

inline constexpr std::uintmax_t largestDataFile = std::uintmax_t{8} << 30U;

} // namespace drover
