#include "analysis/import/formats/pandas_frame.h"

#include "core/base/text.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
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

std::vector<std::vector<std::string>> fixedColumns(const ArrayFile& file, const std::string& group) {
    std::vector<std::vector<std::string>> columns;
    for (int level = 0; file.has(fmt::format("{}/block0_items_label{}", group, level)); ++level) {
        const std::vector<std::string> names = file.texts(fmt::format("{}/block0_items_level{}", group, level));
        const std::vector<double> labels = file.numbers(fmt::format("{}/block0_items_label{}", group, level)).values;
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
        const bool hasArgument = std::string_view("VSpg").find(code) != std::string_view::npos;
        const std::string_view argument = hasArgument ? pickle.substr(1, pickle.find('\n') - 1) : "";
        pickle.remove_prefix(std::min(pickle.size(), hasArgument ? argument.size() + 2 : 1));
        if (argument.size() > 1000) throw Error(damagedFrame);
        if (code == 'V') tuple.push_back(unescaped(argument));
        if (code == 'S' && argument.size() >= 2) tuple.emplace_back(argument.substr(1, argument.size() - 2));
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
    PandasFrame frame;
    if (file.has(table)) {
        frame = {tuplesInPickle(file.attribute(table, "values_block_0_kind")), file.field(table, "index").values,
                 file.field(table, "values_block_0").values};
        if (!file.attribute(table, "values_block_1_kind").empty()) throw Error(damagedFrame);
    } else {
        if (!file.has(group + "/axis1") || file.has(group + "/block1_values")) throw Error(damagedFrame);
        frame = {fixedColumns(file, group), file.numbers(group + "/axis1").values,
                 file.numbers(group + "/block0_values").values};
    }
    if (frame.values.size() != frame.index.size() * frame.columns.size()) throw Error(damagedFrame);
    return frame;
}

} // namespace drover
