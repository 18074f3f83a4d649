#include "analysis/import/tables/headings.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace drover {

namespace {

struct Convention {
    HeadingKind kind;
    const char* words;
    Vec2 (*way)(double);
};

constexpr std::array<Convention, 4> conventions{{
    {HeadingKind::degrees, "degrees from the x axis", [](double angle) { return direction(toRadians(angle)); }},
    {HeadingKind::radians, "radians from the x axis", [](double angle) { return direction(angle); }},
    {HeadingKind::compass, "degrees clockwise from north",
     [](double angle) { return direction(toRadians(90 - angle)); }},
    {HeadingKind::detect, "degrees clockwise from the x axis",
     [](double angle) { return direction(toRadians(-angle)); }},
}};

/// The mean cosine between the headings and the steps that follow them; NaN if there are no steps.
double agreement(const Tracks& tracks, const Convention& convention) {
    double sum = 0;
    double count = 0;
    for (std::size_t f = 1; f < tracks.frames.size() && count < 1e5; ++f) {
        const Frame& before = tracks.frames[f - 1];
        for (std::size_t row = before.begin; row < before.end && before.clip == tracks.frames[f].clip; ++row) {
            const auto later = tracks.findRow(tracks.frames[f], tracks.animal[row]);
            if (!later || tracks.position[*later] == tracks.position[row] || !isFinite(tracks.velocity[row])) continue;
            sum += dot(unit(tracks.position[*later] - tracks.position[row]), convention.way(tracks.velocity[row].y));
            ++count;
        }
    }
    return count > 0 ? sum / count : missing;
}

} // namespace

void resolveHeadings(Recording& recording, const Heading& column, HeadingKind kind) {
    Tracks& tracks = recording.tracks;
    if (tracks.velocity.empty()) return;
    const Convention* chosen = std::ranges::find(conventions, kind, &Convention::kind);
    if (kind == HeadingKind::detect && !std::isnan(agreement(tracks, conventions[0]))) {
        chosen =
            std::ranges::max_element(conventions, {}, [&](const Convention& one) { return agreement(tracks, one); });
        if (agreement(tracks, *chosen) < 0.5) {
            recording.warnings.push_back({"headings_unused",
                                          fmt::format("The column {} does not fit the paths in any usual convention, "
                                                      "so velocities come from the positions.",
                                                      inQuotes(column.text)),
                                          "import.heading"});
            tracks.velocity.clear();
            return;
        }
    } else if (kind == HeadingKind::detect) {
        const bool wide = std::ranges::any_of(tracks.velocity, [](Vec2 polar) { return std::abs(polar.y) > 6.3; });
        const std::string unit = lowered(column.unit);
        if (!wide && unit.empty())
            throw NeedsSettings(fmt::format(
                "the column {} could be in degrees or radians. Set import.heading to degrees, radians or compass.",
                inQuotes(column.text)));
        chosen = &conventions[unit.starts_with("rad") ? 1 : 0];
        recording.warnings.push_back(
            {"headings_guessed",
             fmt::format(
                 "Headings are taken as {}. If they are not, set import.heading; the law is the same either way.",
                 chosen->words),
             "import.heading"});
    }
    recording.understood.push_back(fmt::format("velocities are from a speed and a heading in {}", chosen->words));
    for (Vec2& polar : tracks.velocity) polar = polar.x * chosen->way(polar.y);
}

} // namespace drover
