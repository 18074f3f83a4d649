#pragma once

#include "core/world/herd_state.h"

#include <cstddef>
#include <cstdint>

namespace drover {

/// When a model writes anything but zero to a column.
enum class Written : std::uint8_t { always, withDogs, never };

/// The columns of HerdState that a model uses beside the motion. Only a column that it gives up is left out of the
/// sorting, so the defaults are right for any model and the rest is for speed.
struct StateColumns {
    Written fear = Written::always;
    Written escape = Written::always;
    std::size_t own = 0; ///< how many values it keeps in HerdState::own

    /// Every column but those that stay zero.
    HerdState::Carried carried(bool hasDogs) const {
        const auto moves = [&](Written when) {
            return when == Written::always || (when == Written::withDogs && hasDogs);
        };
        HerdState::Carried columns;
        columns.set();
        columns[HerdState::fearLevel] = moves(fear);
        columns[HerdState::escapeX] = moves(escape);
        columns[HerdState::escapeY] = moves(escape);
        return columns;
    }
};

} // namespace drover
