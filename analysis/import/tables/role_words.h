#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// The role that a class or an id names, such as "Dogs", "collie" or "shepherd_1"; none for any other word.
std::optional<Role> roleCalled(std::string_view word);

} // namespace drover
