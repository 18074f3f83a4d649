#include "analysis/import/containers/xml.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

bool isNamed(pugi::xml_node node, std::string_view name) {
    const std::string_view full = node.name();
    return full.substr(full.find(':') + 1) == name;
}

} // namespace

XmlFile::XmlFile(std::string text) : text_(std::move(text)) {
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
        lineEnds_.push_back(at);
    const pugi::xml_parse_result result =
        document_.load_buffer_inplace(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result)
        throw Error(
            fmt::format("line {}: the XML is damaged or cut short ({}).", lineAt(result.offset), result.description()));
}

std::size_t XmlFile::lineAt(std::ptrdiff_t offset) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(lineEnds_, static_cast<std::size_t>(offset)) -
                                    lineEnds_.begin()) +
           1;
}

pugi::xml_node childOf(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return isNamed(node, name); });
}

std::vector<pugi::xml_node> childrenOf(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node node : parent)
        if (isNamed(node, name)) found.push_back(node);
    return found;
}

bool isXmlOf(std::string_view text, std::string_view name) {
    const std::string_view start = text.substr(0, 4096);
    const std::size_t first = start.find_first_not_of(" \t\n");
    return first != std::string_view::npos && start[first] == '<' &&
           start.find(fmt::format("<{}", name)) != std::string_view::npos;
}

} // namespace drover
