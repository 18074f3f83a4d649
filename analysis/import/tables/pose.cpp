#include "analysis/import/tables/pose.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

PoseMean::PoseMean(const std::vector<std::string>& parts, const ImportSettings& settings, double usualConfidence)
    : parts_(parts), threshold_(settings.minConfidence.value_or(usualConfidence)) {
    const bool all = trimmed(settings.parts).empty();
    for (const std::string& part : parts) chosen_.push_back(all || isListed(part, settings.parts));
    for (const std::string_view wanted : split(settings.parts, ','))
        if (!trimmed(wanted).empty() && !isListed(trimmed(wanted), joined(parts)))
            throw NeedsSettings(fmt::format("import.parts names {}, but the body parts are {}.{}",
                                            inQuotes(trimmed(wanted)), joined(parts),
                                            suggestion(trimmed(wanted), parts)));
}

void PoseMean::add(std::size_t part, Vec2 position, double confidence) {
    if (!chosen_[part] || !isFinite(position)) return;
    doubted_ = doubted_ || confidence < threshold_;
    if (confidence < threshold_) return;
    sum_ += position;
    ++count_;
}

void PoseMean::deliver(Sighting sighting, Collector& collector) {
    sighting.at.position = count_ > 0 ? sum_ / count_ : Vec2{missing, missing};
    count_ == 0 && doubted_ ? collector.leaveOut("a low confidence", sighting) : collector.add(sighting);
    sum_ = {};
    count_ = 0;
    doubted_ = false;
}

void PoseMean::describe(Recording& recording) const {
    recording.parts = parts_;
    recording.conventions.yDown = true;
    recording.understood.push_back(
        fmt::format("a position is the mean of {}{}",
                    counted(static_cast<std::size_t>(std::ranges::count(chosen_, true)), "body part"),
                    threshold_ > 0 ? fmt::format(", those with a confidence of {} or more", threshold_) : ""));
}

std::size_t placeIn(std::vector<std::string>& names, std::string_view name) {
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (place == names.size()) names.emplace_back(name);
    return place;
}

} // namespace drover
