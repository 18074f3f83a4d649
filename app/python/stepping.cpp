#include "app/python/bindings.h"
#include "core/sim/run.h"
#include "core/sim/scenario_file.h"

namespace drover {
namespace {

/// A simulation that a script steps. It keeps the GIL, so only a rule in Python can let another call in.
class Stepper : public std::enable_shared_from_this<Stepper> {
public:
    explicit Stepper(const Scenario& scenario) : simulation_(scenario), mostSteps_(scenario.mostSteps()) {}

    py::dict state() {
        requireIdle();
        return stateOf(simulation_.view(), [self = shared_from_this(), step = simulation_.steps()] {
            if (self->simulation_.steps() != step) throw UsageError(worldIsOld);
        });
    }
    void step(const py::bytes& dogVelocities) {
        requireIdle();
        const std::shared_ptr<void> busy(this, [this](void*) { stepping_ = false; });
        stepping_ = true;
        simulation_.step(pointsIn(dogVelocities));
    }
    bool goalReached() const { return simulation_.goal().exists() && simulation_.goalReached(); }
    bool finished() const { return goalReached() || simulation_.steps() >= mostSteps_; }
    std::string stateHash() const { return simulation_.stateHash(); }

private:
    void requireIdle() const {
        if (stepping_) throw UsageError("This simulation is in the middle of a step.");
    }

    Simulation simulation_;
    std::int64_t mostSteps_;
    bool stepping_ = false;
};

std::shared_ptr<Stepper> startStepper(const std::string& scenario, const std::map<std::string, std::string>& settings,
                                      const std::optional<std::string>& law, const py::object& show) {
    Study study{.scenario = loadScenario(scenario)};
    if (law) study.scenario.setLaw(readLawFile(*law));
    study.assign(Call{.shorthands = settings}.assignments());
    if (study.scenario.usesLaw())
        runWatched([&](Progress& progress) { study.scenario = prepareLaw(study, progress).scenario; }, show);
    return std::make_shared<Stepper>(study.scenario);
}

} // namespace

void bindStepping(py::module_& module) {
    py::class_<Stepper, std::shared_ptr<Stepper>>(module, "Stepper")
        .def(py::init(&startStepper))
        .def("state", &Stepper::state)
        .def("step", &Stepper::step)
        .def("goal_reached", &Stepper::goalReached)
        .def("finished", &Stepper::finished)
        .def("state_hash", &Stepper::stateHash);
}

} // namespace drover
