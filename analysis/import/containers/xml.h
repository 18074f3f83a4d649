#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace drover {

/// Parsed XML, in UTF-8. No entity is expanded and nothing else is fetched.
class XmlFile {
public:
    /// Throws Error, with the line, if it is not well formed.
    explicit XmlFile(std::string text);

    pugi::xml_node root() const { return document_.document_element(); }
    std::size_t lineOf(pugi::xml_node node) const { return lineAt(node.offset_debug()); }

private:
    std::size_t lineAt(std::ptrdiff_t offset) const;

    std::string text_;
    std::vector<std::size_t> lineEnds_;
    pugi::xml_document document_;
};

// These match a name whatever its namespace prefix.
pugi::xml_node childOf(pugi::xml_node parent, std::string_view name);
std::vector<pugi::xml_node> childrenOf(pugi::xml_node parent, std::string_view name);
/// Whether `text` starts as XML whose root is `name`.
bool isXmlOf(std::string_view text, std::string_view name);

} // namespace drover
