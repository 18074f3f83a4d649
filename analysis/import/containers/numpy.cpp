#include "analysis/import/containers/numpy.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>

namespace drover {

namespace {

constexpr std::size_t longestNpyHeader = 1U << 16U;

struct NpyHeader {
    std::string type; ///< such as "<f8"
    bool columnMajor = false;
    ArrayShape shape;
    std::size_t dataStart = 0;

    bool isPickled() const { return type.find('O') != std::string::npos; }
};

/// What follows `'key':` in the header's dictionary, between `open` and `close`.
std::string_view entryOf(std::string_view header, std::string_view key, char open, char close) {
    const std::size_t name = header.find(fmt::format("'{}':", key));
    const std::size_t begin = name == std::string_view::npos ? name : header.find(open, name + key.size() + 3);
    const std::size_t end = begin == std::string_view::npos ? begin : header.find(close, begin + 1);
    if (end == std::string_view::npos) throw Error(fmt::format("the NPY header has no {}.", key));
    return header.substr(begin + 1, end - begin - 1);
}

NpyHeader npyHeaderOf(std::string_view bytes) {
    if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY")) throw Error("the NPY header is damaged or cut short.");
    const std::size_t lengthBytes = bytes[6] == 1 ? 2 : 4;
    std::size_t size = 0;
    for (std::size_t i = lengthBytes; i-- > 0;) size = size << 8U | static_cast<unsigned char>(bytes[8 + i]);
    if (8 + lengthBytes + size > bytes.size()) throw Error("the NPY header is damaged or cut short.");
    const std::string_view text = bytes.substr(8 + lengthBytes, size);
    NpyHeader header{std::string(entryOf(text, "descr", '\'', '\'')),
                     text.find("'fortran_order': True") != std::string_view::npos,
                     {},
                     8 + lengthBytes + size};
    if (text.find("'descr': [") != std::string_view::npos) header.type = "records";
    for (std::string_view part : split(entryOf(text, "shape", '(', ')'), ',')) {
        part = trimmed(part.substr(0, part.find('L')));
        if (part.empty()) continue;
        const double extent = parseNumber(part).value_or(-1);
        if (!(extent >= 0 && extent < 1e18) || header.shape.size() > 32)
            throw Error("the NPY header has an impossible shape.");
        header.shape.push_back(static_cast<std::size_t>(extent));
    }
    return header;
}

template <class Stored>
std::vector<double> decodeAll(std::string_view data, std::size_t count, bool bigEndian) {
    if (data.size() / sizeof(Stored) < count) throw Error("the array is cut short.");
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        std::array<char, sizeof(Stored)> raw{};
        data.copy(raw.data(), raw.size(), i * raw.size());
        if (bigEndian != (std::endian::native == std::endian::big)) std::ranges::reverse(raw);
        values[i] = static_cast<double>(std::bit_cast<Stored>(raw));
    }
    return values;
}

[[noreturn]] void refusePickle() {
    throw Error("it holds pickled Python objects, which could run code, so Drover never opens them. Export the tracks "
                "as CSV or H5 "
                "(idtracker.ai writes both), or numpy.save the plain array of numbers.");
}

NumberArray npyNumbers(std::string_view bytes, std::string_view name) {
    using Decoder = std::vector<double> (*)(std::string_view, std::size_t, bool);
    static const std::map<std::string, Decoder, std::less<>> decoders{
        {"f8", decodeAll<double>},        {"f4", decodeAll<float>},         {"i8", decodeAll<std::int64_t>},
        {"i4", decodeAll<std::int32_t>},  {"i2", decodeAll<std::int16_t>},  {"i1", decodeAll<std::int8_t>},
        {"u8", decodeAll<std::uint64_t>}, {"u4", decodeAll<std::uint32_t>}, {"u2", decodeAll<std::uint16_t>},
        {"u1", decodeAll<std::uint8_t>},  {"b1", decodeAll<std::uint8_t>}};
    const NpyHeader header = npyHeaderOf(bytes);
    if (header.isPickled()) refusePickle();
    const auto decoder = decoders.find(header.type.empty() ? "" : header.type.substr(1));
    if (decoder == decoders.end())
        throw Error(fmt::format("the array {} holds {}, where plain numbers are needed.", inQuotes(name),
                                inQuotes(header.type)));
    std::vector<double> values = decoder->second(bytes.substr(header.dataStart),
                                                 checkedSize(header.shape, name, bytes.size()), header.type[0] == '>');
    return header.columnMajor ? NumberArray::fromColumnMajor(header.shape, values)
                              : NumberArray{header.shape, std::move(values)};
}

class NpyFile : public ArrayFile {
public:
    explicit NpyFile(std::string_view bytes) : bytes_(bytes) {
        const NpyHeader header = npyHeaderOf(bytes);
        if (header.isPickled()) refusePickle();
        declare("array", header.shape);
    }
    NumberArray numbers(const std::string& name) const override { return npyNumbers(bytes_, name); }

private:
    std::string_view bytes_;
};

class NpzFile : public ArrayFile {
public:
    explicit NpzFile(Archive archive) : archive_(std::move(archive)) {
        bool pickles = false;
        for (const std::string& member : archive_.names()) {
            if (!member.ends_with(".npy")) continue;
            const NpyHeader header = npyHeaderOf(archive_.read(member, longestNpyHeader));
            pickles = pickles || header.isPickled();
            if (!header.isPickled()) declare(member.substr(0, member.size() - 4), header.shape);
        }
        if (pickles && shapes().empty()) refusePickle();
    }
    NumberArray numbers(const std::string& name) const override {
        return npyNumbers(archive_.read(name + ".npy"), name);
    }

private:
    Archive archive_;
};

} // namespace

std::unique_ptr<ArrayFile> openNpy(std::string_view bytes) {
    return std::make_unique<NpyFile>(bytes);
}

std::unique_ptr<ArrayFile> openNpz(Archive archive) {
    return std::make_unique<NpzFile>(std::move(archive));
}

} // namespace drover
