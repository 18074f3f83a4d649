#include "core/world/field.h"

namespace drover {
namespace {

Vec2 inSinglePrecision(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

} // namespace

void FieldSettings::describe(Schema<FieldSettings>& s) {
    s.add(&FieldSettings::boundary, {.key = "boundary",
                                     .choices = {"walls", "open", "periodic"},
                                     .restarts = true,
                                     .help = "What happens at the edge: a wall, nothing, or the opposite edge."});
    s.add(&FieldSettings::width, {.key = "width",
                                  .unit = "m",
                                  .range = {1, 100'000},
                                  .restarts = true,
                                  .help = "From west to east. If not given, it suits the size of the herd."});
    s.add(&FieldSettings::height, {.key = "height",
                                   .unit = "m",
                                   .range = {1, 100'000},
                                   .restarts = true,
                                   .help = "From south to north. If not given, it suits the size of the herd."});
}

Field::Field(const FieldSettings& settings)
    : boundary_(settings.boundary), size_{settings.width.value_or(1), settings.height.value_or(1)} {}

bool Field::isFree(Vec2 point) const {
    return boundary_ != Boundary::walls || (point.x >= 0 && point.x <= size_.x && point.y >= 0 && point.y <= size_.y);
}

Vec2 Field::push(Vec2 point, double reach) const {
    if (boundary_ != Boundary::walls) return {};
    const auto strength = [reach](double distance) { return std::max(0.0, 1 - distance / reach); };
    return {strength(point.x) - strength(size_.x - point.x), strength(point.y) - strength(size_.y - point.y)};
}

Vec2 Field::move(Vec2 from, Vec2 step) const {
    const Vec2 to = from + step;
    if (boundary_ == Boundary::periodic) {
        const Vec2 inside = inSinglePrecision(wrapped(to, size_));
        return {inside.x < size_.x ? inside.x : 0, inside.y < size_.y ? inside.y : 0};
    }
    if (boundary_ == Boundary::open) return inSinglePrecision(to);
    const Vec2 corner = (1 - 1e-6) * size_; // still inside after rounding
    return inSinglePrecision({std::clamp(to.x, 0.0, corner.x), std::clamp(to.y, 0.0, corner.y)});
}

} // namespace drover
