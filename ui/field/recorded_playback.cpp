#include "ui/field/recorded_playback.h"

#include "ui/document/automatic_values.h"
#include "ui/field/shading.h"

#include <QObject>

namespace drover {
namespace {

/// In radians. A body lies along its axis if that is known, and an axis alone has its head the way that it goes.
double drawnBearingOf(const BodyShape& body, Vec2 velocity) {
    if (std::isnan(body.bearing)) return length(velocity) > 0 ? angleBetween({1, 0}, velocity) : missing;
    const double bearing = toRadians(body.bearing);
    return !body.faces && dot(direction(bearing), velocity) < 0 ? bearing + pi : bearing;
}

} // namespace

RecordedPlayback::RecordedPlayback(AnalysedRecording subject, const AnalysedRecording& timing, const QString& title,
                                   Marks marks)
    : subject_(std::move(subject)), interval_(cadenceOf(timing.tracks()).interval) {
    const Tracks& own = subject_.tracks();
    const Tracks& clock = timing.tracks();
    const std::vector<double> starts = playingStarts(clock);
    duration_ = starts.back();
    auto next = own.clips.begin();
    for (const Clip& clip : clock.clips) {
        const bool has =
            next != own.clips.end() && next->name == clip.name && own.trials[next->trial] == clock.trials[clip.trial];
        stretches_.push_back({starts[stretches_.size()], clock.framesOf(clip).front().time, has ? &*next++ : nullptr});
    }
    setBackdrop(timing, title, showsSheep(*timing.recording, marks) ? Habitat::pasture : Habitat::neutral);
}

void RecordedPlayback::setBackdrop(const AnalysedRecording& timing, const QString& title, Habitat habitat) {
    const Analysis& analysis = *timing.analysis;
    const std::vector<Vec2>& positions = timing.tracks().position;
    const auto usualRange = [&](double Vec2::* axis) {
        std::vector<double> values;
        for (std::size_t row = 0; row < positions.size(); row += positions.size() / 20'001 + 1)
            values.push_back(positions[row].*axis);
        return values.empty() ? Range{0, 1} : Range{quantile(values, 0.001), quantile(values, 0.999)};
    };
    const Range east = usualRange(&Vec2::x);
    const Range north = usualRange(&Vec2::y);
    const double extent = std::max(east.size(), north.size()) > 0 ? std::max(east.size(), north.size()) : 1;
    const double spacing = analysis.group.summaryOf("nearest_neighbour").median;
    const double cohesion = analysis.group.summaryOf("cohesion").median;
    const double closeUp =
        std::fmax(6 * cohesion, 4 * cohesion + 1.3 * analysis.group.summaryOf("dog_distance").median);
    const double measured = quantile(subject_.tracks().body, &BodyShape::length, 0.5);
    constexpr double eweLength = 1.1; // m; sheep that press together are still this long
    double guessed = spacing > 0 ? std::min(1.2 * spacing, extent / 20) : extent / 50;
    constexpr double cowLength = 2.5; // and animals that keep far apart are hardly longer than this
    if (subject_.units().inMetres()) guessed = habitat == Habitat::pasture ? eweLength : std::min(guessed, cowLength);
    backdrop_ = {.title = title,
                 .units = subject_.units(),
                 .period = subject_.tracks().period,
                 .bodyLength = measured > 0 ? measured : guessed,
                 .centre = {east.middle(), north.middle()},
                 .size = {std::max(east.size(), extent / 10), std::max(north.size(), extent / 10)},
                 .closeUp = closeUp > 0 ? closeUp : extent,
                 .habitat = habitat};
    backdrop_.roams = backdrop_.closeUp < extent / 2;
}

std::optional<double> RecordedPlayback::timeOfFrame(const Clip& clip, std::int64_t number) const {
    const auto stretch = std::ranges::find(stretches_, &clip, &Stretch::clip);
    const Frame* frame = stretch == stretches_.end() ? nullptr : subject_.tracks().findFrame(clip, number);
    return frame != nullptr ? std::optional(stretch->start + frame->time - stretch->firstTime) : std::nullopt;
}

Range RecordedPlayback::clipAround(double time) const {
    const auto after = std::ranges::upper_bound(stretches_, time + 1e-6 * interval_, {}, &Stretch::start);
    const double start = after == stretches_.begin() ? 0 : (after - 1)->start;
    return {start, std::max(start, after == stretches_.end() ? duration_ : after->start - interval_)};
}

Scene RecordedPlayback::sceneAt(double time, bool withTrails) const {
    if (stretches_.empty()) return {};
    const double nudge = 1e-6 * interval_; // so that rounding does not land a step just before its frame
    const auto after = std::ranges::upper_bound(stretches_, time + nudge, {}, &Stretch::start);
    const Stretch& stretch = after == stretches_.begin() ? *after : *(after - 1);
    if (stretch.clip == nullptr) return {.note = QObject::tr("This clip was not simulated")};

    const Tracks& tracks = subject_.tracks();
    const std::span<const Frame> frames = tracks.framesOf(*stretch.clip);
    const double ownTime = stretch.firstTime + time - stretch.start;
    const auto later = std::ranges::upper_bound(frames.begin() + 1, frames.end(), ownTime + nudge, {}, &Frame::time);
    const Frame& frame = *(later - 1);
    const bool glides = !subject_.recording->memberOf(*stretch.clip).footage && later != frames.end() &&
                        later->time - frame.time < 2.5 * interval_;
    const double share = glides ? std::clamp((ownTime - frame.time) / (later->time - frame.time), 0.0, 1.0) : 0;

    Scene scene{.moment = {.step = frame.number, .time = ownTime},
                .clip = stretch.clip,
                .idPrefix = subject_.recording->idPrefixIn(*stretch.clip),
                .note = QObject::tr("Trial %1, clip %2, frame %3")
                            .arg(QString::fromStdString(tracks.trials[stretch.clip->trial]),
                                 QString::fromStdString(stretch.clip->name), QString::number(frame.number))};
    for (std::size_t row = frame.begin; row < frame.end; ++row) {
        Vec2 position = tracks.position[row];
        if (const auto next = share > 0 ? tracks.findRow(*later, tracks.animal[row]) : std::nullopt)
            position += share * shortest(tracks.position[*next] - position, tracks.period);
        const Vec2 velocity = subject_.analysis->rows.velocity[row];
        const bool moves = length(velocity) > 0;
        const BodyShape body = tracks.body.empty() ? BodyShape() : tracks.body[row];
        if (frame.end - frame.begin <= mostNamed)
            scene.tracked.push_back({position, tracks.animals[tracks.animal[row]].id, body, row < frame.herdEnd});
        if (tracks.roleOf(row) == Role::sheep)
            scene.moment.herd.push_back(
                {position, velocity, static_cast<float>(drawnBearingOf(body, velocity)), static_cast<float>(missing)});
        else if (tracks.roleOf(row) == Role::dog)
            scene.moment.dogs.push_back({position, moves ? unit(velocity) : Vec2{0, 1}, velocity, position});
        else
            scene.people.push_back(position);
    }
    if (breakdown_) addStates(frame, scene);
    if (withTrails) addTrails({frames.begin(), later}, scene);
    return scene;
}

void RecordedPlayback::addStates(const Frame& frame, Scene& scene) const {
    const States& states = breakdown_->states;
    for (const BehaviouralState& state : states.all) scene.stateNames.push_back(state.name);
    for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
        scene.stateShades.push_back(states.at(row) == States::none ? missing
                                                                   : shadeOfState(states.at(row), states.all.size()));
}

void RecordedPlayback::addTrails(std::span<const Frame> past, Scene& scene) const {
    const Tracks& tracks = subject_.tracks();
    const Frame& now = past.back();
    for (std::size_t row = now.begin; row < now.end; row += (now.end - now.begin) / mostTrails + 1) {
        std::vector<Vec2>& trail = scene.trails.emplace_back();
        for (const Frame& frame : past.last(std::min(past.size(), trailFrames)))
            if (const auto earlier = tracks.findRow(frame, tracks.animal[row]))
                trail.push_back(tracks.position[*earlier]);
    }
}

} // namespace drover
