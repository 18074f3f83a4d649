#include "ui/field/live_footage.h"

#include "core/base/text.h"

#include <QObject>

namespace drover {

void LiveFootage::setScenario(const Scenario& scenario) {
    const Settings settings = scenario.complete();
    const Field field(readSettings<FieldSettings>(settings));
    const HerdTraits traits = scenario.traits();
    const double herdWidth = 2 * traits.spacing * std::sqrt(scenario.read<HerdSettings>().count);
    stage_ = {.title = QObject::tr("Simulated: %1").arg(QString::fromStdString(scenario.name)),
              .units = scenario.read<RunSettings>().units(),
              .period = field.period(),
              .bodyLength = 1.4 * traits.spacing,
              .centre = field.size() / 2,
              .size = field.size(),
              .closeUp = 2 * (herdWidth + traits.flightDistance),
              .field = field,
              .goal = readSettings<GoalSettings>(settings),
              .flightDistance = traits.flightDistance};
}

Scene LiveFootage::sceneAt(double time, bool withTrails) const {
    const LiveRun::Status status = run_.status();
    const std::vector<LiveRun::Shot> shots =
        run_.snapshots(time - (withTrails ? trailFrames * status.timeStep : 0), time);
    if (shots.empty())
        return {.note = status.error.empty() ? QObject::tr("Placing the herd…") : QString::fromStdString(status.error)};

    Scene scene{.moment = between(*shots[shots.size() - std::min<std::size_t>(2, shots.size())], *shots.back(), time,
                                  stage_.period)};
    if (status.arrival && time >= *status.arrival)
        scene.note =
            QObject::tr("Goal reached in %1 %2")
                .arg(QString::fromStdString(rounded(*status.arrival)), QString::fromStdString(stage_.units.time));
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
