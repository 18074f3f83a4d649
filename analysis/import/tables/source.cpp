#include "analysis/import/tables/source.h"

#include "analysis/import/containers/archive.h"
#include "analysis/import/containers/hdf5_file.h"
#include "analysis/import/containers/mat_file.h"
#include "analysis/import/containers/numpy.h"
#include "analysis/import/containers/workbook.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/table_reader.h"
#include "analysis/import/tables/wide_table.h"
#include "core/base/platform.h"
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

/// Tables in a form that Drover does not read, each with a command that makes a CSV of it.
void refuseOtherTables(std::string_view bytes, const std::filesystem::path& file) {
    const auto refuse = [&](std::string_view kind, std::string_view command) {
        throw Error(fmt::format("this is {}, which Drover does not read. This line makes a CSV file of it:\n  {} {} {}",
                                kind, command, shellQuoted(absolute(file).string()),
                                shellQuoted(absolute(file).string() + ".csv")));
    };
    const auto python = [](std::string_view work) { return fmt::format("python3 -c 'import sys, {}'", work); };
    const auto inR = [](std::string_view table) {
        return fmt::format("Rscript -e 'f <- commandArgs(TRUE); write.csv({}, f[2], row.names = FALSE)'", table);
    };
    const std::string ending = lowered(file.extension().string());
    if (bytes.starts_with("PAR1") && bytes.ends_with("PAR1"))
        refuse("a Parquet file", python("pandas; pandas.read_parquet(sys.argv[1]).to_csv(sys.argv[2])"));
    if (bytes.starts_with("ARROW1"))
        refuse("a Feather file", python("pandas; pandas.read_feather(sys.argv[1]).to_csv(sys.argv[2])"));
    if (bytes.starts_with("CDF\1") || bytes.starts_with("CDF\2"))
        refuse("an old kind of netCDF file",
               python("xarray; "
                      "xarray.open_dataset(sys.argv[1]).position.to_series().unstack(\"space\").to_csv(sys.argv[2])"));
    if (bytes.starts_with(std::string_view("X\n\0\0\0", 5)) || ending == ".rds")
        refuse("an RDS file of R", inR("as.data.frame(readRDS(f[1]))"));
    if (bytes.starts_with("RDX2\n") || bytes.starts_with("RDX3\n") || ending == ".rdata" || ending == ".rda")
        refuse("a workspace of R", inR("as.data.frame(get(load(f[1])[1]))"));
}

/// The widest row of words above the numbers.
std::vector<std::string> headerOfSheet(std::string_view text) {
    std::vector<std::string> header;
    TextRows rows(text);
    for (int row = 0; row < 100 && rows.next(); ++row) {
        if (isData(rows.cells())) break;
        if (rows.cells().size() > header.size()) header.assign(rows.cells().begin(), rows.cells().end());
    }
    return header;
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
    refuseOtherTables(bytes_, file_);
    if (bytes_.starts_with("MATLAB 7.3")) refuseIfHeldOpen(file_);
    if (bytes_.starts_with("\x89HDF") && isLockedForWriting(file_))
        warnings_.push_back(
            {"file_held_open", "Another program has the file open for writing, so it may not be complete."});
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
    if (book.sheetNames().size() == 1 || !settings.sheet.empty()) return;
    std::vector<std::string> unread;
    const std::vector<std::string> header = headerOfSheet(text());
    const auto holdsTracks = [](std::string_view table) { return hasLongHeader(table) || hasWideHeader(table); };
    std::uint64_t size = 0;
    for (std::size_t i = 0; i < book.sheetNames().size(); ++i) {
        std::string table = book.textOf(i);
        size += table.size();
        if (size > unpackLimit(bytes_.size()))
            throw Error("the sheets unpack to more than the limit for a file of this size.");
        if (i == sheet || (holdsTracks(text()) ? holdsTracks(table) : headerOfSheet(table) == header))
            sheets_.push_back({book.sheetNames()[i], std::move(table)});
        else if (!trimmed(table).empty())
            unread.push_back(book.sheetNames()[i]);
    }
    if (sheets_.size() == 1) sheets_.clear();
    if (!unread.empty())
        warnings_.push_back(
            {"one_sheet_read",
             fmt::format("No tracks were read from these sheets: {}. If one holds some, name it in import.sheet.",
                         joined(unread)),
             "import.sheet"});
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
