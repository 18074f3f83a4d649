#include "analysis/import/tables/source.h"

#include "analysis/import/containers/hdf5_file.h"
#include "analysis/import/containers/mat_file.h"
#include "analysis/import/containers/numpy.h"
#include "analysis/import/containers/workbook.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/wide_table.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace drover {

namespace {

/// Files that are brought by mistake, by their first bytes.
void refuseKnownKinds(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, const char*>, 7> kinds{{
        {"\xD0\xCF\x11\xE0", "an old or locked Office file. Save it as xlsx or CSV, without a password"},
        {"%PDF-", "a PDF document"},
        {"\x89PNG", "a picture"},
        {"\xFF\xD8\xFF", "a picture"},
        {"\x80\x03",
         "a Python pickle, which could run code, so Drover never opens one. Export the tracks as CSV or H5"},
        {"\x80\x04",
         "a Python pickle, which could run code, so Drover never opens one. Export the tracks as CSV or H5"},
        {"\x80\x05",
         "a Python pickle, which could run code, so Drover never opens one. Export the tracks as CSV or H5"},
    }};
    for (const auto& [start, kind] : kinds)
        if (bytes.starts_with(start)) throw Error(fmt::format("this is not a file of tracks, but {}.", kind));
}

std::size_t chosenSheet(const Workbook& book, const std::string& wanted) {
    const std::vector<std::string>& names = book.sheetNames();
    for (std::size_t i = 0; i < names.size(); ++i)
        if (lowered(names[i]) == lowered(wanted)) return i;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (std::to_string(i + 1) == wanted) return i;
    if (!wanted.empty())
        throw NeedsSettings(fmt::format("import.sheet is {}, but the sheets are {}.", inQuotes(wanted), joined(names)));
    std::optional<std::size_t> firstFilled;
    for (std::size_t i = 0; i < names.size() && names.size() > 1; ++i) {
        const std::string text = book.textOf(i);
        if (hasLongHeader(text) || hasWideHeader(text)) return i;
        if (!firstFilled && !text.empty()) firstFilled = i;
    }
    return firstFilled.value_or(0);
}

} // namespace

Source::Source(std::filesystem::path file, std::string bytes, const ImportSettings& settings)
    : file_(std::move(file)), bytes_(std::move(bytes)) {
    if (bytes_.starts_with("\x1F\x8B")) bytes_ = gunzip(bytes_);
    refuseKnownKinds(bytes_);
    if (bytes_.starts_with("PK\3\4"))
        openZip(settings);
    else if (bytes_.starts_with("\x93NUMPY"))
        arrays_ = openNpy(bytes_);
    else if (bytes_.starts_with("MATLAB 5.0 MAT") || bytes_.starts_with("MATLAB 7.3 MAT"))
        arrays_ = openMat(file_, bytes_);
    else if (bytes_.starts_with("\x89HDF"))
        arrays_ = openHdf5(file_);
    else
        text_ = decodeText(std::move(bytes_), std::string(trimmed(settings.encoding)));
}

void Source::openZip(const ImportSettings& settings) {
    Archive archive(bytes_);
    if (std::ranges::any_of(archive.names(), [](const std::string& name) { return name.ends_with(".npy"); })) {
        arrays_ = openNpz(std::move(archive));
        return;
    }
    if (!archive.has("xl/workbook.xml"))
        throw Error("this zip file is neither an xlsx workbook nor an NPZ. Unpack it, and open what it holds.");
    const Workbook book(std::move(archive));
    const std::size_t sheet = chosenSheet(book, settings.sheet);
    text_ = decodeText(book.textOf(sheet));
    if (book.sheetNames().size() > 1 && settings.sheet.empty())
        note_ = fmt::format("Only the sheet {} was read, of {}. Set import.sheet for another.",
                            inQuotes(book.sheetNames()[sheet]), joined(book.sheetNames()));
}

const ArrayFile& arraysOf(const Source& source) {
    if (source.arrays() == nullptr) throw Error("this is a text, where NPY, NPZ, MAT or HDF5 is needed.");
    return *source.arrays();
}

std::string Source::textBeside(const std::filesystem::path& name) const {
    const std::filesystem::path other = file_.parent_path() / name;
    std::error_code absent;
    return is_regular_file(other, absent) ? readText(other, 16U << 20U) : std::string();
}

} // namespace drover
