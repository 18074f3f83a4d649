"""Drover's GIS files against GeoPandas, pyproj and GDAL's own programs, which know nothing of Drover."""

import json
import os
import socket
import subprocess
import zipfile
from pathlib import Path

import geopandas as gpd
import matplotlib.image
import numpy as np
import pandas as pd
import pyproj
import pytest
from shapely.geometry import LineString, Polygon

import drover

UTM = "EPSG:32633"
CORNER = np.array([469_600.0, 5_644_400.0])
PADDOCK = np.array([[0, 0], [120, 10], [110, 90], [60, 55], [5, 80]]) + CORNER
QUICK = {"herd.count": 12, "run.steps": 600, "dogs.count": 0, "goal.kind": "none"}
COWS = Path(os.environ.get("DROVER_TEST_DATA", "absent")) / "cows-paddock"


def paddock():
    return gpd.GeoDataFrame(geometry=[Polygon(PADDOCK)], crs=UTM)


def kml():
    points = " ".join(f"{x!r},{y!r},0" for x, y in paddock().to_crs(4326).geometry[0].exterior.coords)
    ring = f"<outerBoundaryIs><LinearRing><coordinates>{points}</coordinates></LinearRing></outerBoundaryIs>"
    mark = f"<Placemark><name>Louka u Rumburka, ář</name><Polygon>{ring}</Polygon></Placemark>"
    return f'<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document>{mark}</Document></kml>'


def in_utm(table):
    return gpd.GeoSeries(gpd.points_from_xy(table.lon, table.lat), crs=4326).to_crs(UTM)


@pytest.fixture
def fence():
    paddock().to_crs(4326).to_file("fence.geojson")
    return "fence.geojson"


@pytest.fixture
def collars(tracks):
    """The simulated herd, in the paddock and in degrees."""
    herd = tracks[tracks.trial == 1]
    east, north = herd.x - herd.x.mean() + CORNER[0] + 40, herd.y - herd.y.mean() + CORNER[1] + 30
    lon, lat = pyproj.Transformer.from_crs(UTM, 4326, always_xy=True).transform(east.values, north.values)
    return pd.DataFrame({"t": herd.t, "id": herd.id, "lon": lon, "lat": lat, "east": east, "north": north})


def write_picture(name="ground.png", prj=True):
    """Dark, but for a white square of 6 m round the point (40, 30) of the paddock. A pixel is half a metre."""
    pixels = np.full((300, 400, 3), 0.1)
    pixels[174:186, 114:126] = 1
    matplotlib.image.imsave(name, pixels)
    Path(name).with_suffix(".pgw").write_text(f"0.5\n0\n0\n-0.5\n{CORNER[0] - 19.75}\n{CORNER[1] + 119.75}\n")
    if prj:
        Path(name).with_suffix(".prj").write_text(pyproj.CRS(UTM).to_wkt("WKT1_ESRI"))
    return name


def white_square_in(figure):
    image = figure.axes[0].images[0]
    rows, columns = np.nonzero(np.asarray(image.get_array())[..., 1] > 200)
    west, east, south, north = image.get_extent()
    height, width = image.get_array().shape[:2]
    return west + (columns.mean() + 0.5) / width * (east - west), north - (rows.mean() + 0.5) / height * (north - south)


def test_a_herd_keeps_within_an_outline_of_any_format(fence):
    paddock().to_file("fence.shp")
    paddock().to_file("utm.geojson")
    Path("fence.kml").write_text(kml(), encoding="utf-16")
    with zipfile.ZipFile("fence.kmz", "w") as archive:
        archive.writestr("doc.kml", kml())
    gpd.GeoSeries([paddock().geometry[0].exterior], crs=UTM).apply(LineString).to_crs(4326).to_file("ring.geojson")
    wild = {**QUICK, "herd.placement": "field", "herd.count": 200, "run.steps": 150}
    runs = {
        name: drover.simulate("pasture", {**wild, "field.outline": name}).tracks
        for name in (fence, "fence.shp", "utm.geojson", "fence.kml", "fence.kmz", "ring.geojson")
    }
    for tracks in runs.values():
        points = in_utm(tracks)
        assert points.within(Polygon(PADDOCK).buffer(0.001)).all()
        assert points.unary_union.convex_hull.area > 0.8 * Polygon(PADDOCK).area
        assert np.abs(tracks.lon[:200] - runs[fence].lon[:200]).max() < 1e-7


def test_a_scenario_names_its_outline_beside_it_and_then_needs_it_no_more(fence):
    os.mkdir("farm")
    os.rename(fence, "farm/fence.geojson")
    Path("farm/mine.toml").write_text('[field]\noutline = "fence.geojson"\n[herd]\ncount = 10\n[run]\nsteps = 50\n')
    first = drover.simulate("farm/mine.toml")
    os.remove("farm/fence.geojson")
    again = drover.simulate(first)
    assert again.files["tracks.csv"] == first.files["tracks.csv"]
    assert drover.convert(first).files["tracks.csv"] == first.files["tracks.csv"]
    assert "cells.geojson" in drover.analyze(first).files


def test_holes_are_obstacles_and_lines_are_fences():
    pond = Polygon(PADDOCK, [np.array([[20, 20], [35, 20], [35, 35], [20, 35]]) + CORNER])
    hedge = LineString(np.array([[80, 0], [80, 80]]) + CORNER)
    gpd.GeoSeries([pond, hedge], crs=UTM).to_crs(4326).to_file("farm.geojson")
    settings = {**QUICK, "field.outline": "farm.geojson", "herd.placement": "field", "herd.count": 300}
    tracks = drover.simulate("pasture", {**settings, "run.steps": 200}).tracks
    points = in_utm(tracks)
    assert points.within(pond.buffer(0.001)).all()
    assert (points.x > CORNER[0] + 80).groupby(tracks.id).nunique().max() == 1


def test_a_dog_finds_its_way_in_an_outline_of_thousands_of_points():
    ring = paddock().geometry[0].exterior
    steps = np.linspace(0, ring.length, 6000, endpoint=False)
    points = np.array([ring.interpolate(step).coords[0] for step in steps])
    wavy = Polygon(points + 0.1 * np.column_stack([np.sin(steps), np.cos(1.3 * steps)]))
    gpd.GeoSeries([wavy], crs=UTM).to_file("long.shp")
    run = drover.simulate("pasture", {"field.outline": "long.shp", "herd.count": 30})
    assert run.summary["outcome"]["success"] and in_utm(run.tracks).within(wavy.buffer(0.001)).all()
    assert drover.simulate(run).summary["state_hash"] == run.summary["state_hash"]


def test_a_run_like_collars_keeps_to_their_fence(fence, collars):
    data = collars[["t", "id", "lon", "lat"]]
    run = drover.simulate("pasture", {"field.outline": fence}, like=data).tracks
    start = run[run.t == run.t.min()].merge(collars, on=["t", "id"], suffixes=("", "_real"))
    assert len(start) == 12 and np.abs(start.lon - start.lon_real).max() < 1e-8
    assert in_utm(run).within(Polygon(PADDOCK).buffer(0.001)).all()
    with pytest.raises(drover.Error, match="outside the field's boundary"):
        drover.simulate("pasture", {"field.outline": fence}, like=data.assign(lon=data.lon + 0.01))


@pytest.mark.parametrize("on_a_map", [False, True])
def test_cells_tracks_and_the_smooth_map_lie_where_the_animals_were(collars, on_a_map):
    if on_a_map:
        data = collars[["t", "id"]].assign(x=collars.east, y=collars.north)
        result = drover.analyze(data, {"import.crs": UTM}, out="out", figures="none")
    else:
        result = drover.analyze(collars[["t", "id", "lon", "lat"]], out="out", figures="none")
    points = gpd.GeoDataFrame(geometry=in_utm(collars))
    cells = gpd.read_file("out/cells.geojson").to_crs(UTM)
    counts = gpd.sjoin(points, cells).index_right.value_counts().reindex(cells.index, fill_value=0)
    assert np.abs(counts - cells.observations).sum() <= 0.01 * len(points)
    assert np.allclose(cells.spread, result.tables["cells"].spread, equal_nan=True)
    lines = gpd.read_file("out/tracks.geojson").to_crs(UTM).set_index("id")
    for name, path in collars.groupby("id"):
        assert lines.geometry[str(name)].hausdorff_distance(LineString(path[["east", "north"]].values)) < 0.01
    image = result.figure("deviation_map").axes[0].images[0]
    table = drover.convert(data, {"import.crs": UTM}).tracks if on_a_map else drover.convert(collars.iloc[:, :4]).tracks
    west, east, south, north = image.get_extent()
    height, width = image.get_array().shape
    compared = 0
    for row in table.iloc[::150].itertuples():
        command = [
            "gdallocationinfo",
            "-valonly",
            "-wgs84",
            "-b",
            "1",
            "out/smooth_map.tif",
            str(row.lon),
            str(row.lat),
        ]
        value = float(subprocess.run(command, capture_output=True, check=True).stdout.strip() or "nan")
        if not np.isnan(value):
            cell = int((north - row.y) / (north - south) * height), int((row.x - west) / (east - west) * width)
            assert value == pytest.approx(image.get_array()[cell], rel=1e-5)
            compared += 1
    assert compared >= 4


@pytest.mark.parametrize("kind", ["world file", "GeoTIFF", "GeoTIFF in degrees", "16 bits"])
def test_a_picture_lies_under_the_animals(collars, kind):
    name = write_picture()
    if kind != "world file":
        more = ["-ot", "UInt16", "-scale", "0", "255", "0", "4000"] if kind == "16 bits" else []
        subprocess.run(["gdal_translate", "-q", "-a_srs", UTM, *more, name, "utm.tif"], check=True)
        name = "utm.tif"
    if kind == "GeoTIFF in degrees":
        subprocess.run(["gdalwarp", "-q", "-t_srs", "EPSG:4326", "-r", "bilinear", name, "degrees.tif"], check=True)
        name = "degrees.tif"
    data = collars[["t", "id", "lon", "lat"]]
    result = drover.analyze(data, {"figure.ground": name})
    table = drover.convert(data).tracks
    assert np.allclose(white_square_in(result.figure("trajectories")), (table.x.mean(), table.y.mean()), atol=0.4)
    assert name in result.figure().caption


def test_a_picture_with_no_system_is_in_the_files_own_coordinates(collars):
    name = write_picture(prj=False)
    result = drover.analyze(collars[["t", "id"]].assign(x=collars.east, y=collars.north), {"figure.ground": name})
    assert np.allclose(white_square_in(result.figure("trajectories")), CORNER + (40, 30), atol=0.3)
    elsewhere = drover.analyze(collars[["t", "id", "lon", "lat"]], {"figure.ground": name})
    assert any(".prj" in warning for warning in elsewhere.summary["warnings"])


def test_the_farm_is_drawn_over_the_picture(fence):
    run = drover.simulate("pasture", {**QUICK, "field.outline": fence, "figure.ground": write_picture()})
    first = run.tracks.iloc[:1]
    offset = CORNER + (40, 30) - np.array(in_utm(first)[0].coords[0])
    assert np.allclose(white_square_in(run.figure("farm")), first[["x", "y"]].values[0] + offset, atol=0.5)
    unplaced = drover.simulate("pasture", {**QUICK, "figure.ground": write_picture(prj=False, name="bare.png")})
    assert np.allclose(white_square_in(unplaced.figure("farm")), (60, 60), atol=0.3)


def test_a_study_takes_its_ground_along(collars, fence):
    os.mkdir("study")
    settings = {"field.outline": fence, "figure.ground": write_picture("study/ground.png"), "run.steps": 20}
    at_the_fence = collars.assign(lat=collars.lat - 25 / 111_000)  # so that it is in view
    drover.analyze(at_the_fence[["t", "id", "lon", "lat"]], settings).save("study/cows.drover")
    os.rename("study", "moved")
    os.remove(fence)
    figure = drover.run("moved/cows.drover", bundle="bundle").figure("deviation_map")
    assert "ground.png" in figure.caption and "fence" in [line.get_label() for line in figure.axes[0].lines]
    assert {"ground.png", "ground.pgw", "ground.prj"} <= {file.name for file in Path("bundle").rglob("*")}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("empty.geojson", '{"type": "Point", "coordinates": [14, 50]}', "no polygon"),
        ("metres.geojson", '{"type": "LineString", "coordinates": [[469600, 5644400], [469700, 5644400]]}', "WGS 84"),
        ("far.geojson", '{"type": "LineString", "coordinates": [[14, 50], [16, 50]]}', "km apart"),
        ("cut.geojson", '{"type": "Polygon", "coordinates": [[[14, 5', "damaged"),
        ("alone.shp", "", ".shx"),
        (
            "many.geojson",
            json.dumps({"type": "LineString", "coordinates": [[14, 50 + i / 1e8] for i in range(21000)]}),
            "20,000",
        ),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_outline_is_named_with_its_cause(name, text, cause):
    Path(name).write_text(text)
    with pytest.raises(drover.Error, match=f"{name}.*{cause}"):
        drover.simulate("pasture", {"field.outline": name})


def test_nothing_is_fetched(collars):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        shape = json.loads(paddock().to_crs(4326).to_json())
        Path("linked.geojson").write_text(
            json.dumps({**shape, "crs": {"type": "link", "properties": {"href": address}}})
        )
        drover.simulate("pasture", {**QUICK, "run.steps": 5, "field.outline": "linked.geojson"})
        source = f"<SimpleSource><SourceFilename>/vsicurl/{address}</SourceFilename></SimpleSource>"
        band = f'<VRTRasterBand band="1">{source}</VRTRasterBand>'
        virtual = f'<VRTDataset rasterXSize="200" rasterYSize="150">{band}</VRTDataset>'
        for name in ("virtual.tif", "ground.png.ovr", "ground.png.msk"):
            Path(name).write_text(virtual)
        layer = f"<OGRVRTLayer name='a'><SrcDataSource>{address}</SrcDataSource></OGRVRTLayer>"
        Path("layer.geojson").write_text(f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>")
        data = collars[["t", "id", "lon", "lat"]]
        assert drover.analyze(data, {"figure.ground": write_picture()}).figure("trajectories").axes[0].images
        item = f'<Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">/vsicurl/{address}</MDI></Metadata>'
        Path("ground.png.aux.xml").write_text(f"<PAMDataset>{item}</PAMDataset>")
        for key, names in (("field.outline", ["layer.geojson"]), ("figure.ground", ["virtual.tif", "ground.png"])):
            for name in (*names, address, "/vsicurl/" + address):
                with pytest.raises(drover.Error):
                    drover.analyze(data, {key: name})
        with pytest.raises(drover.UsageError, match="EPSG"):
            drover.analyze(data, {"import.crs": address})
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.skipif(not COWS.exists(), reason="the real recordings are absent")
def test_the_real_cows_and_their_fence():
    outline = gpd.read_file(COWS / "fence.geojson").geometry[0]
    run = drover.simulate("pasture", {"field.outline": COWS / "fence.geojson", "herd.count": 4})
    assert gpd.GeoSeries(gpd.points_from_xy(run.tracks.lon, run.tracks.lat)).within(outline).all()
    files = [COWS / "cows.csv.gz", COWS / "fence.geojson"]
    result = drover.analyze(files, {"analysis.cell": 1}, out="cows", figures="none")
    cells = gpd.read_file("cows/cells.geojson")
    inside = cells.observations[cells.representative_point().within(outline)].sum() / cells.observations.sum()
    # Of the raw fixes 88 % are inside. Cleaning and resampling leave out strays, so the tracks have more.
    lines = gpd.read_file("cows/tracks.geojson").explode(index_parts=False).geometry
    places = np.concatenate([np.array(line.coords) for line in lines])
    of_tracks = gpd.GeoSeries(gpd.points_from_xy(*places.T)).within(outline).mean()
    assert of_tracks > 0.88 and inside == pytest.approx(of_tracks, abs=0.02)
    assert "fence" in [line.get_label() for line in result.figure("deviation_map").axes[0].lines]
