#include "analysis/recording/recording.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace drover {

std::string_view ExtraColumns::stateIn(std::uint32_t extra) const {
    for (const std::size_t column : ofStates)
        if (extra > 0 && column < rows[extra - 1].size() && !rows[extra - 1][column].empty())
            return rows[extra - 1][column];
    return {};
}

void ExtraColumns::append(ExtraColumns more) {
    std::vector<std::size_t> places;
    for (const std::string& name : more.names) {
        places.push_back(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
        if (places.back() == names.size()) names.push_back(name);
    }
    for (const std::size_t column : more.ofStates) ofStates.insert(places[column]);
    for (std::vector<std::string>& cells : more.rows) {
        std::vector<std::string>& row = rows.emplace_back(names.size());
        for (std::size_t c = 0; c < cells.size(); ++c) row[places[c]] = std::move(cells[c]);
    }
}

void SourceReport::merge(const SourceReport& more) {
    for (const ColumnFate& column : more.columns)
        if (std::ranges::count(columns, column) == 0) columns.push_back(column);
    for (const auto& [name, one] : more.classes) {
        classes[name].rows += one.rows;
        classes[name].ownsAnId = classes[name].ownsAnId || one.ownsAnId;
    }
    statesRoles = statesRoles || more.statesRoles;
}

void LeftOut::merge(const LeftOut& more) {
    std::map<std::string, std::size_t, std::less<>> kept = counts;
    for (const Place& place : more.places)
        if (++kept[place.cause] <= mostPlaces) places.push_back(place);
    for (const auto& [cause, count] : more.counts) counts[cause] += count;
    conflicts += more.conflicts;
}

std::string Recording::provenance() const {
    std::size_t most = 0;
    for (const Frame& frame : tracks.frames) most = std::max(most, frame.herdSize());
    return fmt::format("The {}data are {} of up to {} at a time, in {} ({}).", tracks.simulated ? "simulated " : "",
                       counted(tracks.herdObservations(), "observation"), counted(most, "animal"),
                       counted(tracks.trials.size(), "trial"), name);
}

const Warning* Recording::doubt() const {
    const auto found = std::ranges::find(warnings, warning::detectorInDoubt, &Warning::code);
    return found != warnings.end() ? &*found : nullptr;
}

std::vector<const Recording*> Recording::members() const {
    std::vector<const Recording*> all;
    all.reserve(pool.members.size());
    for (const Pooling::Member& member : pool.members) all.push_back(member.recording.get());
    return all.empty() ? std::vector{this} : all;
}

std::string Pooling::Member::idPrefix() const {
    return recording->format == "video" ? name + '/' : "";
}

const Pooling::Member* Recording::pooledFrom(const Clip& clip) const {
    return pool.members.empty() ? nullptr : &pool.members[pool.ofTrial.at(tracks.trials[clip.trial]).member];
}

std::pair<std::size_t, std::size_t> countFlags(const Recording& recording) {
    const auto gaps = static_cast<std::size_t>(std::ranges::count(recording.flags, Flag::Kind::gap, &Flag::kind));
    return {gaps, recording.flags.size() - gaps};
}

std::string timesInWords(std::optional<double> from, std::optional<double> to, const std::string& unit) {
    const auto inWords = [&](std::optional<double> time, const char* otherwise) -> std::string {
        if (!time) return otherwise;
        return unit == "s" ? fmt::format("{} s", *time) : fmt::format("{} {}", unit, *time);
    };
    return "from " + inWords(from, "the start") + " to " + inWords(to, "the end");
}

std::string placeOf(const Tracks& tracks, const Frame& frame, std::string_view id) {
    const Clip& clip = tracks.clips[frame.clip];
    std::string place;
    if (tracks.trials.size() > 1) place += fmt::format("trial {}, ", tracks.trials[clip.trial]);
    if (tracks.clips.size() > tracks.trials.size()) place += fmt::format("clip {}, ", clip.name);
    return place + fmt::format("frame {}{}{}", frame.number, id.empty() ? "" : ", id ", id);
}

} // namespace drover
