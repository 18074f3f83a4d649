#include "analysis/import/tables/pose.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

/// The part whose name has the earliest of `words`, and is on no side of the body.
std::optional<std::size_t> partLike(const std::vector<std::string>& parts, std::string_view words) {
    for (const std::string_view word : split(words, ' ')) {
        for (std::size_t part = 0; part < parts.size(); ++part) {
            std::string name = lowered(parts[part]);
            std::erase_if(name, [](char c) { return c == '_' || c == ' ' || c == '-'; });
            if (name.starts_with(word) && name.find("left") == std::string::npos &&
                name.find("right") == std::string::npos)
                return part;
        }
    }
    return std::nullopt;
}

std::optional<std::array<std::size_t, 2>> spineAmong(const std::vector<std::string>& parts, const std::string& chosen) {
    const std::vector<std::string> names = namesIn(chosen);
    if (names.empty()) {
        const auto front = partLike(parts, "head nose snout muzzle beak neck withers shoulder thorax");
        const auto back = partLike(parts, "tailbase tailroot tailstart rump tail abdomen hip pelvis");
        return front && back ? std::optional(std::array{*front, *back}) : std::nullopt;
    }
    std::array<std::size_t, 2> spine{};
    for (std::size_t end = 0; end < 2; ++end) {
        const auto found = std::ranges::find_if(
            parts, [&](const std::string& part) { return names.size() == 2 && isListed(part, names[end]); });
        if (found == parts.end())
            throw NeedsSettings(fmt::format("import.spine is {}, but it must be two of the body parts {}.",
                                            inQuotes(chosen), joined(parts)));
        spine[end] = static_cast<std::size_t>(found - parts.begin());
    }
    return spine;
}

} // namespace

PoseMean::PoseMean(const std::vector<std::string>& parts, const ImportSettings& settings, double usualConfidence)
    : parts_(parts), threshold_(settings.minConfidence.value_or(usualConfidence)),
      spine_(spineAmong(parts, settings.spine)) {
    const bool all = trimmed(settings.parts).empty();
    for (const std::string& part : parts) chosen_.push_back(all || isListed(part, settings.parts));
    for (const std::string_view wanted : split(settings.parts, ','))
        if (!trimmed(wanted).empty() && !isListed(trimmed(wanted), joined(parts)))
            throw NeedsSettings(fmt::format("import.parts names {}, but the body parts are {}.{}",
                                            inQuotes(trimmed(wanted)), joined(parts),
                                            suggestion(trimmed(wanted), parts)));
}

void PoseMean::add(std::size_t part, Vec2 position, double confidence) {
    for (std::size_t end = 0; end < 2 && spine_; ++end)
        if ((*spine_)[end] == part && !(confidence < threshold_)) ends_[end] = position;
    if (!chosen_[part] || !isFinite(position)) return;
    doubted_ = doubted_ || confidence < threshold_;
    if (confidence < threshold_) return;
    sum_ += position;
    ++count_;
}

void PoseMean::deliver(Sighting sighting, Collector& collector) {
    sighting.at.position = count_ > 0 ? sum_ / count_ : Vec2{missing, missing};
    if (spine_) sighting.at.body = BodyShape::along(ends_[0] - ends_[1], missing, true);
    ends_.fill({missing, missing});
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
    if (spine_)
        recording.understood.push_back(fmt::format("a body runs from {} to {} (import.spine)",
                                                   inQuotes(parts_[(*spine_)[1]]), inQuotes(parts_[(*spine_)[0]])));
}

std::size_t placeIn(std::vector<std::string>& names, std::string_view name) {
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (place == names.size()) names.emplace_back(name);
    return place;
}

} // namespace drover
