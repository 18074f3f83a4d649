"""Herd models, strategies and measures in Python, and stepping."""

import _thread
import subprocess
import sys

import numpy as np
import pytest

import drover

SHORT = {"herd.count": 10, "run.steps": 30}


def order(settings):
    runs = [
        drover.simulate("vicsek", {"run.steps": 1000, "run.record_every": 10, "run.seed": s, **settings})
        for s in (1, 2, 3)
    ]
    return np.mean([run.summary["measures"]["polarization"]["median"] for run in runs])


@pytest.mark.parametrize("noise", [0.5, 2, 5.5])
def test_vicsek_in_python_has_the_order_of_the_built_in_model(own_vicsek, noise):
    assert order({**own_vicsek, "herd.noise": noise}) == pytest.approx(order({"herd.noise": noise}), abs=0.03)


def test_a_run_depends_on_its_seed_and_not_on_the_threads(own_vicsek):
    def state(seed, threads):
        settings = {**own_vicsek, "herd.count": 1500, "run.steps": 5, "run.seed": seed}
        return drover.simulate("vicsek", settings, threads=threads).summary["state_hash"]

    assert state(1, 1) == state(1, 4) != state(2, 1)


def test_neighbours_are_those_of_brute_force_round_a_periodic_field():
    world = drover.Simulation("vicsek", {"herd.count": 150}).world
    offsets = (world.positions[None] - world.positions[:, None] + 5) % 10 - 5
    distances = np.hypot(offsets[..., 0], offsets[..., 1]) + np.diag(np.full(150, np.inf))
    near = world.within(1.3)
    assert sorted(zip(near.animal, near.other, strict=True)) == list(map(tuple, np.argwhere(distances < 1.3)))
    assert np.allclose(near.offset, offsets[near.animal, near.other])
    assert np.array_equal(near.sum(np.ones(len(near.other))), near.count)
    assert np.array_equal(world.nearest(4).other.reshape(-1, 4), distances.argsort(axis=1)[:, :4])
    assert world.within(0).sum(np.empty((0, 2))).shape == (150, 2)


def test_random_numbers_are_new_at_each_draw_and_each_step():
    draws = []

    @drover.herd_model
    def own(world):
        draws.extend([world.normal(), world.uniform(), world.uniform()])
        return world.velocities

    drover.simulate("vicsek", {"herd.model": "own", "herd.count": 5000, "run.steps": 2})
    assert np.abs(np.corrcoef(draws) - np.eye(6)).max() < 0.08
    assert (draws[0].std(), draws[1].mean()) == pytest.approx((1, 0.5), abs=0.05)


def test_fences_bodies_and_the_law_act_on_top():
    @drover.herd_model
    def own(world):
        return np.tile([2, 0], (len(world.positions), 1))

    farm = {"herd.model": "own", "herd.count": 12, "herd.start": [45, 15], "dogs.count": 0, "run.steps": 150}
    tracks = drover.simulate("farm", farm).tracks
    last = tracks[tracks.frame == tracks.frame.max()]
    assert last.x.between(48, 55).all()
    gaps = np.hypot(*(last[["x", "y"]].to_numpy()[None] - last[["x", "y"]].to_numpy()[:, None]).T) + np.eye(12)
    assert gaps.min() > 0.7 * last.width.min()

    law = {"intercept": 20, "slope": 0}
    free = {"herd.model": "own", "field.boundary": "open", "run.steps": 400, "law.mode": "direct", "goal.kind": "none"}
    tracks = drover.simulate("pasture", {**free, "dogs.count": 0}, law=law).tracks
    assert np.degrees(np.arctan2(tracks.vy, tracks.vx)).std() == pytest.approx(20, abs=3)


def test_calibration_finds_a_planted_value_and_ranks_the_model_first(own_vicsek):
    planted = {**own_vicsek, "herd.count": 60, "run.steps": 100, "herd.noise": 1.5, "field.width": 4, "field.height": 4}
    run = drover.simulate("vicsek", planted)
    search = {"calibrate.parameters": "noise", "calibrate.evaluations": 40, "calibrate.rivals": "strombom"}
    fitted = drover.calibrate(run, {**own_vicsek, **search, "calibrate.bodies": False, "herd.calibrated": True})
    assert fitted.tables["parameters"].value[0] == pytest.approx(1.5, abs=0.5)
    assert fitted.tables["distances"].name.unique().tolist()[:2] == ["own_vicsek", "strombom"]


def test_a_sweep_varies_its_parameters_and_never_resumes_an_edited_rule():
    sweep = {
        "scenario": "vicsek",
        "replicates": 2,
        "set": {**SHORT, "herd.model": "own"},
        "vary": {"herd.pace": [1, 2]},
    }
    for factor in (1, 3):

        @drover.herd_model
        def own(world, pace=drover.parameter(1, 0, 5, "m/s"), factor=factor):
            return factor * pace * world.headings

        speeds = drover.sweep(sweep, out="out").tables["runs"].speed
        assert speeds.tolist() == pytest.approx(factor * np.array([1, 1, 2, 2]), rel=0.3)


def test_a_measure_joins_the_built_in_ones_everywhere(tracks):
    @drover.measure(unit="m")
    def own_measure(frame):
        return np.hypot(*(frame.positions - frame.positions.mean(axis=0)).T).mean()

    real = drover.analyze(tracks)
    assert real.summary["measures"]["own_measure"] == pytest.approx(real.summary["measures"]["cohesion"])
    distances = drover.compare(tracks, drover.simulate("pasture", like=tracks)).summary["distances"]
    assert distances["own_measure"] == pytest.approx(distances["cohesion"])
    sweep = {"scenario": "pasture", "replicates": 2, "set": SHORT, "vary": {"herd.count": [5, 9]}}
    runs = drover.sweep(sweep).tables["runs"]
    assert np.allclose(runs.own_measure, runs.cohesion)
    fits = [
        drover.calibrate(tracks, {"calibrate.measures": name, "calibrate.evaluations": 16}).tables["parameters"].value
        for name in ("own_measure", "cohesion")
    ]
    assert np.allclose(*fits)
    drover.forget("own_measure")
    assert "own_measure" in real.tables["frames"] and "own_measure" not in drover.analyze(tracks).tables["frames"]


def test_steering_from_outside_is_the_same_as_a_strategy_and_obeys_the_dog_limits():
    @drover.strategy
    def own_dog(world):
        world.memory["steps"] = world.memory.get("steps", 0) + 1
        return world.run_to([[90, 10]], 50 if world.memory["steps"] < 150 else 0)

    settings = {**SHORT, "run.steps": 200}
    simulation = drover.Simulation("farm", settings)
    while not simulation.finished:
        assert np.hypot(*simulation.step(own_dog(simulation.world)).dog_velocities[0]) < 6.01
    assert simulation.world.dogs[0, 0] > 55  # through the gate
    run = drover.simulate("farm", {**settings, "dogs.strategy": "own_dog"})
    assert simulation.state_hash == run.summary["state_hash"]
    with pytest.raises(drover.UsageError, match=r"shape \(1, 2\), but got \(2, 2\)"):
        simulation.step(np.zeros((2, 2)))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda world: 1 / 0, "ZeroDivisionError"),
        (lambda world: None, "array of real numbers"),
        (lambda world: world.positions.T, r"shape \(10, 2\), but got \(2, 10\)"),
        (lambda world: world.positions * np.nan, "finite"),
        (lambda world: world.positions * 1e300, "finite"),
        (lambda world: world.within(-1), "radius is -1"),
        (lambda world: drover.forget("own"), "while a call of Drover is running"),
    ],
)
def test_a_fault_in_a_rule_is_a_clear_error_in_every_command(tracks, answer, cause):
    @drover.herd_model
    def own(world, weight=drover.parameter(1, 0, 2)):
        return answer(world)

    settings = {**SHORT, "herd.model": "own"}
    for call in (
        lambda: drover.simulate("pasture", settings),
        lambda: drover.sweep({"scenario": "pasture", "vary": {"herd.weight": [1, 2]}, "set": settings}),
        lambda: drover.calibrate(tracks[tracks.id <= 10], {"herd.model": "own"}),
    ):
        with pytest.raises(drover.Error, match=f"The herd model own failed in step 1: .*{cause}"):
            call()


def test_a_fault_in_a_measure_is_a_clear_error(tracks):
    @drover.measure
    def own_measure(frame):
        return frame.positions

    with pytest.raises(drover.Error, match="measure own_measure failed .*: It must return one number"):
        drover.analyze(tracks)


def test_a_world_that_is_kept_cannot_reach_a_run_that_has_ended():
    kept = []

    @drover.strategy
    def own_dog(world):
        kept.append(world)
        return world.dog_velocities

    result = drover.simulate("farm", {**SHORT, "dogs.strategy": "own_dog"})
    assert kept[0].nearest(1).count.tolist() == [1] * 10
    with pytest.raises(drover.UsageError, match="earlier step"):
        kept[0].to_goal([1, 1])
    with pytest.raises(drover.UsageError, match="no file that Drover opens runs code"):
        result.save("own.drover")


def test_a_world_of_an_earlier_step_cannot_steer():
    simulation = drover.Simulation("farm", {**SHORT, "dogs.count": 2})
    old = simulation.world
    simulation.step(old.run_to([20, 6], 4))
    with pytest.raises(drover.UsageError, match="earlier step"):
        old.run_to([20, 6], 4)


def test_ctrl_c_stops_a_rule_that_never_returns():
    @drover.herd_model
    def own(world):
        _thread.interrupt_main()
        while True:
            pass

    with pytest.raises(KeyboardInterrupt):
        drover.simulate("pasture", {"herd.model": "own"})


def test_python_can_end_while_a_call_runs_on_another_thread():
    script = """import drover, threading
began = threading.Event()
endless = {"run.steps": 10**8, "run.record_every": 0}
call = lambda: drover.simulate("vicsek", endless, progress=lambda *_: began.set())
threading.Thread(target=call, daemon=True).start()
began.wait()"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_input_of_a_law_is_found_again_for_an_edited_rule():
    run = {"herd.model": "own", "herd.count": 20, "run.steps": 100, "dogs.count": 0, "field.boundary": "open"}
    inputs = []
    for noise in (0.01, 0.4):

        @drover.herd_model
        def own(world, columns=drover.parameter(2, 1, 2, whole=True), noise=noise):
            return [1, 0] + noise * world.normal(columns)

        run = drover.simulate(run, law=None if inputs else {"intercept": 30, "slope": 0})
        inputs.append(run.summary["feedback"]["input"]["intercept"])
    assert inputs[1] < inputs[0] - 0.5


def test_a_wrong_declaration_is_refused(own_vicsek):
    def vicsek(world): ...
    def own(world, count=drover.parameter(1, 0, 2)): ...
    def own_dog(world, reach=drover.parameter(1, 0, 2, "yards")): ...

    for declare, cause in (
        (lambda: drover.herd_model(vicsek), "already has"),
        (lambda: drover.herd_model(own), "herd.count is already"),
        (lambda: drover.strategy(own_dog), "no unit"),
        (lambda: drover.strategy(lambda world: 0), "name"),
        (lambda: drover.forget("vicsek"), "no rule"),
        (lambda: drover.simulate("vicsek", {**own_vicsek, "herd.noise": 7}), "from 0 to 6.28"),
    ):
        with pytest.raises(drover.UsageError, match=cause):
            declare()
