#include "ui/field/ground_layers.h"

#include <fmt/format.h>

namespace drover {

template <class Key, class Made, class Make>
void GroundLayers::keep(Kept<Key, Made>& kept, const Key& key, const Make& make) {
    if (std::exchange(kept.key, key) == key) return;
    kept.made = {};
    const auto orNothing = [make] {
        try {
            return Made(make());
        } catch (const std::exception&) {
            return Made(); // the page Maps says what is wrong
        }
    };
    kept.making.start(orNothing, [this, &kept](Made made) {
        kept.made = std::move(made);
        Q_EMIT changed();
    });
}

void GroundLayers::update(const Backdrop& live, bool wantsMaps) {
    const Site site = document_.study().figureSettings().site;
    const AnalysedRecording data = document_.data();
    const Units units = document_.running().scenario().units();
    const Box area{live.centre, 2 * live.size};
    const Vec2 place = units.inFile.place().value_or(Vec2{});
    keep(underLive_,
         site.ground.empty() ? ""
                             : fmt::format("{} {} {} {} {} {} {} {}", site.ground, units.length, place.x, place.y,
                                           area.centre.x, area.centre.y, area.size.x, area.size.y),
         [=] { return site.ground.empty() ? nullptr : shared(readGroundOfField(site.ground, units, area)); });
    const std::optional<FieldSettings> field = data ? site.fieldAmong(data.units()) : std::nullopt;
    const Outline before = fences_ ? fences_->layout().arena : Outline();
    fences_ = field ? std::optional(Field(*field)) : std::nullopt;
    const std::optional<Box> fenced = fences_ ? std::optional(fences_->bounds()) : std::nullopt;
    const auto recording = site.ground.empty() ? nullptr : data.recording;
    keep(underRecording_, std::pair{fmt::format("{} {}", site.ground, fenced ? length(fenced->size) : 0), recording},
         [=] { return recording ? GroundPicture::under(*recording, site, fenced).picture : nullptr; });
    const std::array sides = wantsMaps ? std::array{document_.likeRun(), data} : std::array<AnalysedRecording, 2>();
    keep(maps_, sides, [sides] {
        std::array<std::shared_ptr<const MapOverlay>, 2> maps;
        for (const std::size_t side : {0, 1})
            if (sides[side]) maps[side] = shared(MapOverlay::of(sides[side], sides[1 - side]));
        return maps;
    });
    if (before != (fences_ ? fences_->layout().arena : Outline())) Q_EMIT fencesChanged();
}

void GroundLayers::furnish(Backdrop& backdrop, bool isLive) const {
    backdrop.ground = isLive ? underLive_.made : underRecording_.made;
    if (backdrop.ground && backdrop.ground->pixels.empty()) backdrop.ground.reset();
    if (isLive || !fences_) return;
    backdrop.field = fences_;
    // A paddock is shown whole, but not a range on which the herd would be lost.
    const auto [centre, size] = fences_->bounds();
    if (fences_->layout().arena.empty() || length(backdrop.centre - centre) > length(backdrop.size + size)) return;
    if (length(size) < 10 * backdrop.closeUp)
        std::tie(backdrop.centre, backdrop.size, backdrop.roams) = std::tuple{centre, size, false};
}

} // namespace drover
