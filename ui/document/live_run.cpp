#include "ui/document/live_run.h"

#include "core/base/text.h"
#include "core/sim/run.h"

#include <fmt/format.h>

#include <utility>

namespace drover {

namespace {

LiveRun::Shot shotOf(const Simulation& simulation) {
    LiveShot shot{simulation.snapshot(), {}};
    shot.measures = measureMoment(shot, simulation.neighbours());
    return std::make_shared<const LiveShot>(std::move(shot));
}

void renew(FailureWatch& watch, const std::optional<Scenario>& started, const std::optional<Scenario>& retuned) {
    if (started) watch = FailureWatch(started->mostSteps());
    if (retuned && retuned->mostSteps() != watch.mostSteps()) watch = FailureWatch(retuned->mostSteps());
}

Failure failureOf(const Simulation& simulation, const FailureWatch& watch, bool hasArrived) {
    const bool missed = simulation.goal().exists() && simulation.steps() >= watch.mostSteps() && !hasArrived;
    return missed ? watch.cause() : Failure::none;
}

} // namespace

LiveRun::LiveRun(std::size_t memoryLimit)
    : memoryLimit_(memoryLimit), worker_([this](const std::stop_token& stop) { work(stop); }) {}

void LiveRun::restart(const Scenario& scenario) {
    const std::scoped_lock lock(mutex_);
    toStart_ = scenario;
    toApply_ = {};
    wantedTime_ = 0;
    kept_.clear();
    edits_ = {{0, scenario, {}}};
    status_ = {};
    wake_.notify_all();
}

void LiveRun::retune(const Scenario& scenario) {
    const std::scoped_lock lock(mutex_);
    toApply_.scenario = scenario;
}

void LiveRun::handle(const Handling& handling) {
    const std::scoped_lock lock(mutex_);
    toApply_.handling = handling;
}

LiveRun::Edit LiveRun::takeEdit(std::int64_t step) {
    Edit edit = std::exchange(toApply_, {});
    edit.step = step;
    if (edit.scenario || edit.handling) edits_.push_back(edit);
    return edit;
}

void LiveRun::runUntil(double time) {
    const std::scoped_lock lock(mutex_);
    wantedTime_ = time;
    wake_.notify_all();
}

LiveRun::Status LiveRun::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

std::vector<LiveRun::Shot> LiveRun::snapshots(double from, double to) const {
    const std::scoped_lock lock(mutex_);
    auto first = std::ranges::upper_bound(kept_, from, {}, &Snapshot::time);
    auto last = std::ranges::lower_bound(kept_, to, {}, &Snapshot::time);
    if (first != kept_.begin()) --first;
    if (last != kept_.end()) ++last;
    return {first, last};
}

std::vector<LiveRun::Edit> LiveRun::edits() const {
    const std::scoped_lock lock(mutex_);
    return edits_;
}

void LiveRun::keep(Shot snapshot) {
    const std::size_t bytes =
        2 * sizeof(LiveShot) + snapshot->herd.size() * sizeof(Snapshot::Sheep) + snapshot->dogs.size() * sizeof(Dog);
    kept_.push_back(std::move(snapshot));
    while (kept_.size() > std::max<std::size_t>(2, memoryLimit_ / bytes)) kept_.pop_front();
    status_.times = {kept_.front()->time, kept_.back()->time};
}

void LiveRun::work(const std::stop_token& stop) {
    std::unique_ptr<Simulation> simulation;
    FailureWatch watch(0);
    std::unique_lock lock(mutex_);
    const auto behind = [&] { return simulation && simulation->time() < wantedTime_ - 1e-6 * simulation->timeStep(); };
    while (wake_.wait(lock, stop, [&] { return toStart_ || behind(); }) && !stop.stop_requested()) {
        const std::optional<Scenario> start = std::exchange(toStart_, std::nullopt);
        const Edit edit = start ? Edit() : takeEdit(simulation->steps());
        lock.unlock();

        Shot snapshot;
        bool arrived = false;
        const bool newGoal =
            edit.scenario && readSettings<GoalSettings>(edit.scenario->complete()) != simulation->goal().settings();
        std::string error;
        try {
            if (start) simulation = std::make_unique<Simulation>(*start);
            if (edit.scenario) simulation->retune(*edit.scenario);
            if (edit.handling) simulation->handle(*edit.handling);
            if (!start) simulation->step();
            renew(watch, start, edit.scenario);
            watch.observe(*simulation);
            snapshot = shotOf(*simulation);
            arrived = simulation->goalReached();
        } catch (const std::exception& failure) {
            simulation.reset();
            error = failure.what();
        }

        lock.lock();
        if (toStart_) continue; // this step belongs to a run that has been replaced
        status_.error = error;
        if (!simulation) continue;
        status_.timeStep = simulation->timeStep();
        if (newGoal && !arrived) status_.arrival.reset();
        if (arrived && !status_.arrival) status_.arrival = simulation->time();
        status_.timeAllowed = static_cast<double>(watch.mostSteps()) * simulation->timeStep();
        status_.failure = failureOf(*simulation, watch, status_.arrival.has_value());
        keep(std::move(snapshot));
    }
}

std::string LiveRun::Status::outcomeInWords(const std::string& timeUnit) const {
    if (arrival) return fmt::format("reached its goal after {} {}", rounded(*arrival), timeUnit);
    if (failure == Failure::none)
        return fmt::format("has not reached its goal after {} {}", rounded(std::max(0.0, times.high)), timeUnit);
    return fmt::format("missed its goal in the {} {} allowed, as {}", rounded(timeAllowed), timeUnit, inWords(failure));
}

Tracks tracksOf(std::span<const LiveRun::Shot> snapshots, const Scenario& scenario, Progress& progress) {
    progress.begin("Collecting the simulation");
    Recorder recorder = recorderFor(scenario);
    if (!snapshots.empty())
        recorder.beginClip("1", "1", numberedIds(snapshots[0]->herd.size()),
                           numberedIds(snapshots[0]->dogs.size(), "dog"));
    for (std::size_t i = 0; i < snapshots.size(); ++i) {
        progress.advance(i, snapshots.size());
        recorder.add(*snapshots[i]);
    }
    return std::move(recorder).finish();
}

} // namespace drover
