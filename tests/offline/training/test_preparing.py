import numpy as np
import pytest

from labelled import put, spotted_folder, texture, voc
from ringsight.devices.render import make_renderer
from ringsight.devices.render.dataset import write_parts
from ringsight.domain.errors import RingsightError
from ringsight.domain.optics import RingView, Scale, TileView
from ringsight.domain.recipe import Station
from ringsight.offline.labels import read_labelled
from ringsight.offline.training.canvases import load_canvases
from ringsight.offline.training.defaults import choose_framing, choose_plan, sides_px
from ringsight.offline.training.draft import Draft
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.preparing import prepare
from ringsight.offline.training.request import Request
from ringsight.offline.training.runs import Run

LARGE_DEFECTS = [(w, 2.5 * w) for w in range(14, 80)]
SMALL_DEFECTS = [(w, 1.4 * w) for w in range(6, 90)]


def chosen(sides, frame_px, **asked):
    request = Request(data=["."], name="m", out="m", **asked)
    framing = choose_framing(sides, frame_px, request.zoom, request)
    plan = choose_plan(request, request.architecture, ("a",), framing)
    line_px = framing.line_window_px(plan.architecture)
    return plan, (framing.zoom, plan.window_px, line_px, plan.first_zoom, plan.scale_jitter)


def test_large_defects_are_learnt_from_whole_images():
    plan, figures = chosen(LARGE_DEFECTS, 200)
    assert figures == (1.12, 224, 224, 0.57, 0.35)
    assert (plan.minutes, plan.epochs) == (90, 300)


def test_small_defects_are_learnt_from_windows_and_thin_ones_at_full_size():
    assert chosen(SMALL_DEFECTS, 1130)[1] == (0.75, 160, 1280, 1, 0.4)
    assert chosen(SMALL_DEFECTS, 1130, arch="crd")[1] == (0.75, 160, 160, 1, 0.4)
    assert chosen([(2, 3000), (3, 200)], 5472)[1][0] == 1


@pytest.mark.parametrize(("arch", "epochs"), [("ddc", 200), ("crd", 300)])
def test_the_papers_settings_are_a_preset(arch, epochs):
    plan, figures = chosen(LARGE_DEFECTS, 200, arch=arch, preset="paper")
    assert (plan.optimizer, plan.learning_rate, plan.batch) == ("sgd", 0.01, 8)
    assert (plan.epochs, plan.minutes, plan.architecture.scale) == (epochs, None, "s")
    assert figures[:4] == (3.2, 640, 640, 1)


@pytest.mark.parametrize(
    ("name", "frame_px", "figures"),
    [
        ("neu-det", 200, (1.12, 224, 224, 0.57, 0.35)),
        ("ball-screw", 1130, (0.75, 160, 1280, 1, 0.4)),
    ],
)
def test_the_defaults_are_those_of_the_shipped_models(real_data, name, frame_px, figures):
    samples = read_labelled(real_data / name / "train").samples
    assert chosen([sides_px(t) for s in samples for t in s.labels], frame_px)[1] == figures


def prepared(data, **asked):
    run = Run.create(Request(data=[data], name="m", out=data.parent / "m", **asked))
    prepare(run)
    return Draft.load(run), Plan.load(run.folder), load_canvases(run.folder / "train")


def test_labels_follow_the_stations_view_and_scale(tmp_path):
    scale = Scale(x_mm_per_px=0.1, y_mm_per_px=0.1)
    station = Station(name="Top", view=TileView(rectangle=(4, 8, 60, 64)), scale=scale)
    data = spotted_folder(tmp_path / "data")
    put(data / "NG" / "unmarked.png", texture(99, (64, 64)))
    draft, _, canvases = prepared(data, stations=[station], mm_per_px=0.05)
    assert (draft.manifest.mm_per_px, draft.manifest.zoom) == (0.05, 2)
    assert len(canvases) == len(draft.train) - 1
    for canvas in canvases:
        white = np.argwhere(canvas.pixels() > 200)[:, ::-1]
        assert len(canvas.outlines) == bool(len(white))
        for _, polygon in canvas.outlines:
            corners = [*polygon.min(0), *polygon.max(0)]
            assert corners == pytest.approx([*white.min(0), *white.max(0) + 1], abs=1)


def test_a_rendered_folder_brings_its_ring_view_scale_and_limits(tmp_path):
    renderer = make_renderer("bearing", "face", 320, 320)
    list(write_parts(tmp_path / "data", renderer, 2, seed=0, defects=12))
    draft, _, canvases = prepared(tmp_path / "data")
    manifest = draft.manifest
    assert isinstance(manifest.view, RingView)
    assert manifest.mm_per_px == pytest.approx(renderer.mm_per_px, rel=1e-3)
    assert manifest.radius_px == pytest.approx(renderer.geometry.outer_radius_px, abs=2)
    assert manifest.standard.base_rule("scratch").length_mm == 1
    for (sample, _), canvas in zip(draft.train, canvases, strict=True):
        assert len(canvas.outlines) >= len(sample.labels)


@pytest.mark.parametrize(
    ("files", "asked", "message"),
    [
        ({}, {}, "No training image has a labelled defect"),
        ({"a.xml": voc(("dent", 5, 5, 500, 9))}, {}, "a.xml, line 3"),
        ({"a.xml": voc(("dent", 5, 5, 20, 20))}, {"mm_per_px": 0.1}, "has a scale"),
        ({"a.xml": voc(("dent", 5, 5, 20, 20))}, {"radius_px": 100}, "ring view"),
        (
            {"a.xml": voc(("dent", 5, 5, 20, 20))},
            {"stations": [Station(name="Top", view=TileView(rectangle=(40, 40, 100, 80)))]},
            "inside the station's view",
        ),
    ],
)
def test_data_that_cannot_be_learnt_from_is_refused(tmp_path, files, asked, message):
    for name, content in ({"a.png": None} | files).items():
        put(tmp_path / "data" / name, content)
    with pytest.raises(RingsightError, match=message):
        prepared(tmp_path / "data", **asked)
