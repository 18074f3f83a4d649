#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/import/tables/stamp.h"
#include "core/base/range.h"

#include <map>

namespace drover {

/// What stamps show of the order of day and month, and of the meaning of their zones. "Open" is what one stamp alone
/// does not settle.
class ClockEvidence {
public:
    void add(const Stamp& stamp);
    void merge(const ClockEvidence& more);

    bool hasOpenDates() const { return firstDate_.has_value(); }
    bool hasSeveralOpenDates() const { return severalDates_; }
    /// `detect` if nothing proves one, or both are proved about as often.
    DateOrder provenOrder() const;
    /// Throws NeedsSettings if it matters and is not proved.
    DateOrder order() const;

    /// A name with several meanings matters only beside another.
    bool hasOpenZones() const;
    /// Seconds ahead of UTC. `place` is import.zone. Throws NeedsSettings if the times do not show which is meant.
    std::map<std::string, double> offsetsOfOpenZones(DateOrder order, const std::string& place) const;

private:
    std::optional<double> provenOffset(const std::string& zone, std::size_t way) const;

    std::optional<std::array<int, 3>> firstDate_;
    bool severalDates_ = false;
    std::size_t dayFirstProofs_ = 0;
    std::size_t monthFirstProofs_ = 0;
    std::map<std::string, std::array<Range, 2>>
        zones_; ///< the local times in each, with the day first and with the month first
};

} // namespace drover
