#include "core/sim/recorder.h"

namespace drover {
namespace {

/// The power of ten that leaves six decimals of a value of about `size`.
double roundingFor(double size) {
    return std::pow(10.0, 6 - std::round(std::log10(size)));
}

double roundedTo(double value, double perUnit) {
    return std::round(value * perUnit) / perUnit;
}

} // namespace

std::vector<std::string> numberedIds(std::size_t count, const std::string& prefix) {
    std::vector<std::string> ids(count);
    for (std::size_t i = 0; i < count; ++i) ids[i] = prefix + std::to_string(i + 1);
    return ids;
}

Recorder::Recorder(const HerdTraits& traits, Vec2 period, Units units)
    : period_(period), units_(std::move(units)), perLength_(roundingFor(traits.spacing)),
      perSpeed_(roundingFor(traits.drivenSpeed)) {}

void Recorder::beginClip(std::string_view trial, std::string_view clip, const std::vector<std::string>& herdIds,
                         const std::vector<std::string>& dogIds) {
    clip_ = builder_.clip(trial, clip);
    herd_.clear();
    dogs_.clear();
    for (const std::string& id : herdIds) herd_.push_back(builder_.animal(id, Role::sheep));
    for (const std::string& id : dogIds) dogs_.push_back(builder_.animal(id, Role::dog));
}

void Recorder::add(const Snapshot& snapshot, std::int64_t frame, double time) {
    const auto record = [&](std::uint32_t animal, Vec2 at, Vec2 velocity, BodyShape body) {
        builder_.add({.clip = clip_,
                      .animal = animal,
                      .frame = static_cast<double>(frame),
                      .time = time,
                      .position = wrapped({roundedTo(at.x, perLength_), roundedTo(at.y, perLength_)}, period_),
                      .velocity = {roundedTo(velocity.x, perSpeed_), roundedTo(velocity.y, perSpeed_)},
                      .body = body});
    };
    const auto bodyOf = [size = snapshot.bodySize](const Snapshot::Sheep& sheep) {
        if (size == Vec2{}) return BodyShape();
        return BodyShape{static_cast<double>(std::lround(100 * toDegrees(sheep.bearing + twoPi)) % 18'000) / 100,
                         size.x, size.y};
    };
    for (std::size_t i = 0; i < herd_.size(); ++i)
        record(herd_[i], snapshot.herd[i].position, snapshot.herd[i].velocity, bodyOf(snapshot.herd[i]));
    for (std::size_t d = 0; d < dogs_.size(); ++d)
        record(dogs_[d], snapshot.dogs[d].position, snapshot.dogs[d].velocity, {});
}

void Recorder::add(const Snapshot& snapshot) {
    const double step = snapshot.step > 0 ? snapshot.time / static_cast<double>(snapshot.step) : 1;
    add(snapshot, snapshot.step, roundedTo(snapshot.time, roundingFor(step)));
}

Tracks Recorder::finish() && {
    Tracks tracks = std::move(builder_).build().tracks;
    tracks.units = units_;
    tracks.period = period_;
    tracks.simulated = true;
    return tracks;
}

} // namespace drover
