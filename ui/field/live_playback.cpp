#include "ui/field/live_playback.h"

#include "core/base/text.h"

#include <QObject>

namespace drover {

namespace {

constexpr double secondsToCross = 30; // a herd that crosses the view in this time is pleasant to watch

} // namespace

void LivePlayback::setScenario(const Scenario& scenario, Habitat ofRecording) {
    const Settings settings = scenario.complete();
    const Field field(readSettings<FieldSettings>(settings));
    const HerdTraits traits = scenario.traits();
    const double herdWidth = 2 * traits.spacing * std::sqrt(scenario.read<HerdSettings>().count);
    const double bodyLength = scenario.bodySize().x;
    backdrop_ = {.title = QObject::tr("Simulated: %1").arg(QString::fromStdString(scenario.name)),
                 .units = scenario.read<RunSettings>().units(),
                 .period = field.period(),
                 .bodyLength = bodyLength > 0 ? bodyLength : 1.4 * traits.spacing,
                 .centre = field.bounds().centre,
                 .size = field.bounds().size,
                 .closeUp = 2 * (herdWidth + traits.flightDistance),
                 .habitat = scenario.read<HerdSettings>().calibrated ? ofRecording : Habitat::pasture,
                 .field = field,
                 .goal = readSettings<GoalSettings>(settings),
                 .flightDistance = traits.flightDistance};
    const auto ground = scenario.read<FieldSettings>();
    arena_.reset();
    if (!ground.arena.empty() && !ground.place)
        arena_.emplace(FieldSettings{.boundary = Boundary::open,
                                     .arena = shifted(ground.arena, ground.origin),
                                     .obstacles = shifted(ground.obstacles, ground.origin)});
    if (scenario.model().ofAnyAnimal) backdrop_.habitat = Habitat::neutral;
    if (traits.swims) backdrop_.habitat = Habitat::water;
    const double extent = std::max(backdrop_.size.x, backdrop_.size.y);
    backdrop_.roams = field.boundary() == Boundary::open && field.layout().arena.empty() &&
                      (backdrop_.closeUp < extent / 3 || traits.seen);
    byHand_ = scenario.strategy().playedByHand;
    const double pace = scenario.read<DogSettings>().count > 0 || backdrop_.goal->kind == GoalKind::path
                            ? traits.drivenSpeed
                            : traits.calmSpeed;
    const double speed = std::min(extent, 2 * backdrop_.closeUp) / pace / secondsToCross;
    backdrop_.playSpeed = byHand_ || speed < 3 ? 1 : speed;
}

std::vector<KeptPath> keptPathsOn(const Scenario& present, const KeptRuns& runs) {
    const auto groundOf = [](const Scenario& scenario) {
        const auto field = readSettings<FieldSettings>(scenario.complete());
        return std::tuple(field.width, field.height, scenario.read<RunSettings>().units());
    };
    std::vector<KeptPath> paths;
    for (const RunTrace& run : runs.all()) {
        if (groundOf(run.scenario) != groundOf(present)) continue;
        std::vector<KeptPath> own(run.moments[0].dogs.size() + 1, {.colour = run.colour});
        own.back().number = run.number;
        for (const RunTrace::Moment& moment : run.moments) {
            for (std::size_t d = 0; d < moment.dogs.size(); ++d) own[d].points.push_back(moment.dogs[d]);
            own.back().points.push_back(moment.measures.centroid);
        }
        std::ranges::move(own, std::back_inserter(paths));
    }
    return paths;
}

Backdrop LivePlayback::withItsArena(Backdrop other) const {
    if (!other.field && arena_ && backdrop_.units == other.units && encloses(arena_->layout().arena, other.centre))
        other.field = arena_;
    return other;
}

QString LivePlayback::noteOn(const Snapshot& moment, const LiveRun::Status& status) const {
    const QString unit = QString::fromStdString(backdrop_.units.time);
    if (status.arrival && moment.time >= *status.arrival)
        return (backdrop_.goal->kind == GoalKind::pen ? QObject::tr("Penned in %1 %2")
                                                      : QObject::tr("Goal reached in %1 %2"))
            .arg(QString::fromStdString(rounded(*status.arrival)), unit);
    QStringList parts;
    const auto seconds = static_cast<int>(moment.time);
    if (byHand_) parts.append(QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0')));
    if (backdrop_.goal->uses("goal.share"))
        parts.append((backdrop_.goal->kind == GoalKind::pen ? QObject::tr("%1 of %2 penned")
                                                            : QObject::tr("%1 of %2 over the line"))
                         .arg(moment.arrivals)
                         .arg(moment.herd.size()));
    if (status.failure != Failure::none && moment.time >= status.timeAllowed && !byHand_)
        parts.append(
            QObject::tr("Missed the goal, as %1").arg(QString::fromStdString(std::string(inWords(status.failure)))));
    const QString help =
        byHand_ && seconds < 10 ? QObject::tr("\nArrow keys, WASD or the mouse steer. Shift runs.") : QString();
    return parts.join("  ·  ") + help;
}

Scene LivePlayback::sceneAt(double time, bool withTrails) const {
    const LiveRun::Status status = run_.status();
    const std::vector<LiveRun::Shot> shots =
        run_.snapshots(time - (withTrails ? trailFrames * status.timeStep : 0), time);
    if (shots.empty())
        return {.note = status.error.empty() ? QObject::tr("Placing the herd…") : QString::fromStdString(status.error)};

    Scene scene{.moment = between(*shots[shots.size() - std::min<std::size_t>(2, shots.size())], *shots.back(), time,
                                  backdrop_.period)};
    scene.note = noteOn(scene.moment, status);
    if (!withTrails) return scene;
    const auto addTrails = [&](const auto members) {
        const auto& now = scene.moment.*members;
        for (std::size_t i = 0; i < now.size(); i += now.size() / mostTrails + 1) {
            std::vector<Vec2>& trail = scene.trails.emplace_back();
            for (const LiveRun::Shot& shot : shots) trail.push_back(((*shot).*members)[i].position);
            trail.back() = now[i].position;
        }
    };
    addTrails(&Snapshot::herd);
    addTrails(&Snapshot::dogs);
    return scene;
}

} // namespace drover
