#include "analysis/import/formats/pandas_frame.h"

#include "core/base/text.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <span>
#include <utility>

namespace drover {

namespace {

constexpr const char* damagedFrame = "its pandas table is damaged, or has columns that are not all numbers.";

/// Python's raw-unicode-escape: Latin-1, with \uXXXX for the rest.
std::string unescaped(std::string_view text) {
    std::u32string points;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint32_t point = static_cast<unsigned char>(text[at]);
        if (text.substr(at).starts_with("\\u") && at + 6 <= text.size()) {
            std::from_chars(&text[at + 2], &text[at + 2] + 4, point, 16);
            at += 5;
        }
        points += static_cast<char32_t>(point);
    }
    return boost::locale::conv::utf_to_utf<char>(points);
}

std::vector<std::vector<std::string>> fixedColumns(const ArrayFile& file, const std::string& block) {
    std::vector<std::vector<std::string>> columns;
    for (int level = 0; file.has(fmt::format("{}_items_label{}", block, level)); ++level) {
        const std::vector<std::string> names = file.texts(fmt::format("{}_items_level{}", block, level));
        const std::vector<double> labels = file.numbers(fmt::format("{}_items_label{}", block, level)).values;
        if (level > 0 && labels.size() != columns.size()) throw Error(damagedFrame);
        columns.resize(labels.size());
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (!(labels[i] >= 0 && labels[i] < static_cast<double>(names.size()))) throw Error(damagedFrame);
            columns[i].push_back(names[static_cast<std::size_t>(labels[i])]);
        }
    }
    return columns;
}

} // namespace

std::vector<std::vector<std::string>> tuplesInPickle(std::string_view pickle) {
    std::vector<std::vector<std::string>> tuples;
    std::vector<std::string> tuple;
    std::map<std::string_view, std::string> remembered;
    bool afterString = false;
    while (!pickle.empty()) {
        const char code = pickle[0];
        const bool hasArgument = std::string_view("VSpgILF").find(code) != std::string_view::npos;
        const std::string_view argument = hasArgument ? pickle.substr(1, pickle.find('\n') - 1) : "";
        pickle.remove_prefix(std::min(pickle.size(), hasArgument ? argument.size() + 2 : 1));
        if (argument.size() > 1000) throw Error(damagedFrame);
        if (code == 'V') tuple.push_back(unescaped(argument));
        if (code == 'S' && argument.size() >= 2) tuple.emplace_back(argument.substr(1, argument.size() - 2));
        if (code == 'I' || code == 'L' || code == 'F') tuple.emplace_back(argument.substr(0, argument.find('L')));
        if (code == 'g') tuple.push_back(remembered[argument]);
        if (code == 'p' && afterString && !tuple.empty()) remembered[argument] = tuple.back();
        if (code == 't') tuples.push_back(std::exchange(tuple, {}));
        afterString = code == 'V' || code == 'S';
    }
    return tuples;
}

std::optional<std::string> PandasFrame::groupIn(const ArrayFile& file) {
    for (const auto& [name, shape] : file.shapes()) {
        std::string group = name.substr(0, name.rfind('/'));
        if (name.ends_with("/block0_items_label2") ||
            (name.ends_with("/table") && tuplesInPickle(file.attribute(name, "values_block_0_kind")).size() > 1))
            return group;
    }
    return std::nullopt;
}

PandasFrame PandasFrame::read(const ArrayFile& file, const std::string& group) {
    const std::string table = group + "/table";
    PandasFrame frame{.index =
                          file.has(table) ? file.field(table, "index").values : file.numbers(group + "/axis1").values};
    // pandas keeps the columns of each type of number in a block of their own.
    std::vector<std::vector<double>> blocks;
    for (int number = 0;; ++number) {
        const std::string block =
            file.has(table) ? fmt::format("values_block_{}", number) : fmt::format("{}/block{}", group, number);
        const auto columns =
            file.has(table) ? tuplesInPickle(file.attribute(table, block + "_kind")) : fixedColumns(file, block);
        if (columns.empty()) break;
        blocks.push_back(file.has(table) ? file.field(table, block).values : file.numbers(block + "_values").values);
        if (blocks.back().size() != frame.index.size() * columns.size()) throw Error(damagedFrame);
        frame.columns.insert(frame.columns.end(), columns.begin(), columns.end());
    }
    for (std::size_t row = 0; row < frame.index.size(); ++row) {
        for (const std::vector<double>& block : blocks) {
            const std::size_t width = block.size() / frame.index.size();
            std::ranges::copy(std::span(block).subspan(row * width, width), std::back_inserter(frame.values));
        }
    }
    return frame;
}

} // namespace drover
