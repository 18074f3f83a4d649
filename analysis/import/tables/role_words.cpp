#include "analysis/import/tables/role_words.h"

#include "core/base/text.h"

namespace drover {

std::optional<Role> roleCalled(std::string_view word) {
    std::string name = lowered(word);
    std::erase_if(name, [](char c) { return (c >= '0' && c <= '9') || c == ' ' || c == '_' || c == '-'; });
    if (name.ends_with("agent")) name.erase(name.rfind("agent"));
    if (name.ends_with('s')) name.pop_back();
    if (isAmong(name, "dog sheepdog herdingdog collie bordercollie kelpie predator wolf wolve")) return Role::dog;
    if (isAmong(name, "shepherd herder person people human farmer handler")) return Role::shepherd;
    return std::nullopt;
}

} // namespace drover
