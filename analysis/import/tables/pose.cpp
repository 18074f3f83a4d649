#include "analysis/import/tables/pose.h"

#include "analysis/import/tables/body_centres.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace drover {

namespace {

constexpr std::size_t mostParts = 1000;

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

Poses::Poses(const std::vector<std::string>& parts, const ImportSettings& settings, double usualConfidence)
    : parts_(parts), threshold_(settings.minConfidence.value_or(usualConfidence)),
      spine_(spineAmong(parts, settings.spine)), hidden_(parts.size()) {
    if (parts.empty() || parts.size() > mostParts)
        throw Error(fmt::format("it has {} body parts, where 1 to {} are allowed.", parts.size(), mostParts));
    const bool all = trimmed(settings.parts).empty();
    for (const std::string& part : parts) chosen_.push_back(all || isListed(part, settings.parts));
    for (const std::string_view wanted : split(settings.parts, ','))
        if (!trimmed(wanted).empty() && !isListed(trimmed(wanted), joined(parts)))
            throw NeedsSettings(fmt::format("import.parts names {}, but the body parts are {}.{}",
                                            inQuotes(trimmed(wanted)), joined(parts),
                                            suggestion(trimmed(wanted), parts)));
}

void Poses::begin(const SeenRow& sighting, bool continues) {
    present_ =
        &animals_[{std::string(sighting.trial), std::string(sighting.clip),
                   std::string(sighting.id == "-1" ? "" : sighting.id), std::string(sighting.kind), sighting.role}];
    const double moment = std::isnan(sighting.at.frame) ? sighting.at.time : sighting.at.frame;
    const auto found =
        continues && !std::isnan(moment) ? present_->byMoment.upper_bound(moment) : present_->byMoment.begin();
    if (found != present_->byMoment.begin() && std::prev(found)->first == moment) {
        sight_ = std::prev(found)->second;
        return;
    }
    sight_ = present_->sights.size();
    present_->byMoment.emplace_hint(present_->byMoment.end(), std::isnan(moment) ? infinity : moment, sight_);
    present_->sights.push_back({sighting.at, sighting.line});
    present_->points.resize(present_->points.size() + parts_.size(), {missing, missing});
}

void Poses::add(std::size_t part, Vec2 position, double confidence) {
    if (!isFinite(position) || position == Vec2{} || position == Vec2{-1, -1}) return;
    if (isFinite(present_->points[sight_ * parts_.size() + part])) { // the same part again is a second animal
        const Sight again = present_->sights[sight_];
        sight_ = present_->sights.size();
        present_->byMoment.emplace(std::isnan(again.at.frame) ? again.at.time : again.at.frame, sight_);
        present_->sights.push_back(again);
        present_->points.resize(present_->points.size() + parts_.size(), {missing, missing});
    }
    if (confidence < threshold_)
        present_->sights[sight_].doubted = true;
    else
        present_->points[sight_ * parts_.size() + part] = position;
}

void Poses::countHidden(std::span<const Vec2> points) {
    const std::size_t before = std::reduce(hidden_.begin(), hidden_.end());
    for (std::size_t part = 0; part < parts_.size(); ++part)
        hidden_[part] += chosen_[part] && !isFinite(points[part]) ? 1 : 0;
    partlyHidden_ += std::reduce(hidden_.begin(), hidden_.end()) > before ? 1 : 0;
    ++placed_;
}

void Poses::deliver(const Who& who, const Seen& seen, Collector& collector) {
    const auto& [trial, clip, id, kind, role] = who;
    std::vector<Vec2> points;
    std::vector<double> frames;
    for (const auto& [moment, s] : seen.byMoment) {
        for (std::size_t part = 0; part < parts_.size(); ++part)
            points.push_back(chosen_[part] ? seen.points[s * parts_.size() + part] : Vec2{missing, missing});
        if (!id.empty())
            frames.push_back(std::isnan(seen.sights[s].at.frame) ? static_cast<double>(frames.size()) : moment);
    }
    const std::vector<Vec2> centres = bodyCentres(points, parts_.size(), frames);
    auto centre = centres.begin();
    for (const auto& [moment, s] : seen.byMoment) {
        const auto own = std::span(seen.points).subspan(s * parts_.size(), parts_.size());
        SeenRow row{seen.sights[s].at, id, kind, trial, clip, role, missing, seen.sights[s].line};
        row.at.position = *centre++;
        if (spine_) row.at.body = BodyShape::along(own[(*spine_)[0]] - own[(*spine_)[1]], missing, true);
        if (!isFinite(row.at.position) && (seen.sights[s].doubted || std::ranges::any_of(own, isFinite))) {
            collector.leaveOut(std::ranges::any_of(own, isFinite) ? "too few body parts in sight" : "a low confidence",
                               row);
            continue;
        }
        collector.add(row);
        if (isFinite(row.at.position)) countHidden(own);
    }
}

void Poses::deliver(Collector& collector) && {
    for (auto& [who, seen] : animals_) deliver(who, std::exchange(seen, {}), collector);
    describe(collector.recording());
}

void Poses::describe(Recording& recording) const {
    recording.parts = parts_;
    if (partlyHidden_ > 0) {
        const auto most = std::ranges::max_element(hidden_);
        recording.warnings.push_back(
            {"parts_hidden",
             fmt::format("Some body parts were hidden in {} of {}, most often {} ({}). Those positions come from the "
                         "other parts and the animal's own shape.",
                         withCommas(partlyHidden_), counted(placed_, "observation"),
                         inQuotes(parts_[static_cast<std::size_t>(most - hidden_.begin())]), counted(*most, "time"))});
    }
    recording.understood.push_back(
        fmt::format("a position is the mean of {}{}",
                    counted(static_cast<std::size_t>(std::ranges::count(chosen_, true)), "body part"),
                    threshold_ > 0 ? fmt::format(", those with a confidence of {} or more", threshold_) : ""));
    if (spine_)
        recording.understood.push_back(fmt::format("a body runs from {} to {} (import.spine)",
                                                   inQuotes(parts_[(*spine_)[1]]), inQuotes(parts_[(*spine_)[0]])));
}

bool isBodyPart(std::string_view name) {
    std::string words = lowered(name);
    std::ranges::replace_if(words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    return std::ranges::any_of(split(words, ' '), [](std::string_view word) {
        return isAmong(word, "head nose snout muzzle beak neck withers shoulder thorax abdomen spine tail tailbase "
                             "tailtip rump hip ear leftear rightear eye");
    });
}

std::size_t placeIn(std::vector<std::string>& names, std::string_view name) {
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (place == names.size()) names.emplace_back(name);
    return place;
}

} // namespace drover
