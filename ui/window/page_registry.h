#pragma once

#include "ui/panes/page.h"
#include "ui/window/steps.h"

namespace drover {

/// In the order of their tabs.
enum class PageId : std::uint8_t {
    recording,
    footage,
    tracks,
    quality,
    law,
    maps,
    checks,
    states,
    trials,
    animals,
    time,
    fit,
    comparison,
    field,
    bestDogs,
    sweeps
};

/// Controls that several pages have in common.
enum class SharedControls : std::uint8_t { recording, sampling, scenario };

struct PageEntry {
    WorkStep step;
    QString title;
    Page* (*make)(Document&);
    SharedControls shared;
    std::optional<PageId> next; ///< none for the last, which leads to the report
    QString nextInWords;
};

/// In the order of PageId.
const std::vector<PageEntry>& pageEntries();

} // namespace drover
