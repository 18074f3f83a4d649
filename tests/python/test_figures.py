import pickle
import subprocess
from pathlib import Path

import matplotlib.figure
import matplotlib.text
import numpy as np
import pytest

import drover


@pytest.fixture
def result(tracks):
    return drover.analyze(tracks)


def test_every_figure_of_the_command_is_drawn_within_its_edges(tracks):
    drover.convert(tracks, out="tracks.csv")
    run = drover.simulate("pasture", {"law.intercept": 40, "law.slope": -5, "law.mode": "direct"}, like="tracks.csv")
    sweep = {"scenario": "pasture", "replicates": 2, "set": {"herd.count": 6, "run.steps": 60}}
    varied = drover.sweep({**sweep, "vary": {"dogs.strategy": ["line", "arc"], "dogs.count": [1, 2]}})
    analysed = drover.analyze("tracks.csv")
    for one in (analysed, run, drover.compare("tracks.csv", run), varied):
        assert one.figures
        for name in one.figures:
            figure = one.figure(name)
            assert isinstance(figure, matplotlib.figure.Figure) and figure.caption.endswith(".")
            box = figure.get_tightbbox()
            assert min(box.x0, box.y0) > -0.02 and (box.max < figure.get_size_inches() + 0.02).all(), name
    subprocess.run(["drover", "analyze", "tracks.csv", "--out", "out"], check=True, capture_output=True)
    assert {file.stem for file in Path("out").glob("*.png")} == set(analysed.figures)


def test_a_figure_has_the_numbers_of_its_table_and_can_be_restyled(result):
    axes = result.figure("law").axes[0]
    points = next(line for line in axes.lines if line.get_label() == "measured")
    assert np.allclose(points.get_xydata(), result.tables["bins"][["density", "spread"]])
    axes.set_xlabel("Crowding")
    assert result.figure("law").axes[0].get_xlabel() == "Local density ρ (animals/m²)"
    result.figure("deviation_map").axes[0].images[0].set(cmap="magma", clim=(0, 90))
    with pytest.raises(drover.UsageError, match="Did you mean 'law'"):
        result.figure("laws")


def test_text_has_the_size_that_was_asked_for_and_stays_text(tracks):
    figure = drover.analyze(tracks, {"figure.font_size": 7, "figure.x_label": "$\\frac{$ and $"}).figure()
    assert figure.get_size_inches()[0] == pytest.approx(175 / 25.4)
    assert {text.get_size() for text in figure.findobj(matplotlib.text.Text) if text.get_text()} == {7}


def test_a_notebook_shows_the_main_figure(result):
    assert result.figures[0] == "first_figure" and len(result.figure().axes) == 4
    assert result._repr_html_().startswith('<img src="data:image/png;base64,')
    assert result.figure("law")._repr_png_().startswith(b"\x89PNG")
    copy = pickle.loads(pickle.dumps(drover.simulate("pasture", {"run.steps": 5})))
    assert copy._repr_html_().startswith("<table>")
    with pytest.raises(drover.UsageError, match="pickled"):
        copy.figure("farm")


def test_out_writes_the_figures_and_gives_back_its_tables():
    settings = {"run.steps": 30, "herd.count": 8}
    run = drover.simulate("pasture", settings, out="out", figures="png,pdf,svg")
    assert Path("out/farm.pdf").read_bytes().startswith(b"%PDF") and ">fence<" in Path("out/farm.svg").read_text()
    assert run.figure("farm").caption in Path("out/captions.txt").read_text()
    assert run.files["tracks.csv"] == Path("out/tracks.csv").read_bytes()
    drover.simulate("pasture", settings, out="out", figures="none")
    assert not list(Path("out").glob("farm*"))
    with pytest.raises(drover.UsageError, match="png"):
        drover.simulate("pasture", settings, out="out", figures="gif")
