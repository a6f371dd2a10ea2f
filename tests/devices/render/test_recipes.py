import cv2
import pytest

from ringsight.devices.render import make_renderer
from ringsight.devices.render.dataset import true_verdict
from ringsight.devices.render.recipe import standard_for, station_for
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Verdict
from ringsight.files.recipes import load_recipe
from ringsight.paths import bundled
from ringsight.vision.checks import check_sight
from ringsight.vision.models import open_model
from ringsight.vision.views import look

STATIONS = {"bearing": ["Top face", "Bottom face", "Outer wall", "Bore"], "gear": ["Teeth"]}
SCENES = [("bearing", "face"), ("bearing", "wall"), ("bearing", "bore"), ("gear", "face")]


def demo(part):
    return load_recipe(bundled("resources", "recipes", f"{part}.toml"))


def renderer_of(station):
    return make_renderer(station.camera.part, station.camera.surface, *station.camera.size)


def without_scores(standard):
    return {label: rule.changed(score=1) for label, rule in standard.classes.items()}


@pytest.mark.parametrize("part", STATIONS)
def test_the_demo_recipe_agrees_with_the_renderer(part):
    recipe = demo(part)
    assert recipe.model == part
    assert recipe.plc.simulated
    assert [station.name for station in recipe.stations] == STATIONS[part]
    assert len({station.camera.seed for station in recipe.stations}) == len(recipe.stations)
    for station in recipe.stations:
        renderer = renderer_of(station)
        assert station == station_for(renderer, station.name, station.camera.seed)
        assert without_scores(recipe.standard) == without_scores(standard_for(renderer))


@pytest.mark.parametrize("part", STATIONS)
def test_the_demo_standard_rejects_just_the_parts_drawn_as_bad(part):
    renderer, standard = make_renderer(part, "face", 256, 256), demo(part).standard
    for seed in range(24):
        drawn = renderer.render(seed)
        assert true_verdict(drawn, standard) == (Verdict.FAIL if drawn.bad else Verdict.PASS)


def check(pixels, renderer):
    station = station_for(renderer, "Camera")
    sight = look(pixels, station, open_model(renderer.part).manifest)
    check_sight(sight, station.checks)
    return sight


@pytest.mark.parametrize("size", [(320, 240), (1280, 1280)])
@pytest.mark.parametrize("scene", SCENES)
def test_the_checks_accept_rendered_frames(scene, size):
    renderer = make_renderer(*scene, *size)
    for seed in range(4):
        sight = check(renderer.render(seed).image, renderer)
        assert (sight.ring is not None) == (renderer.surface == "face")


@pytest.mark.parametrize("scene", SCENES)
def test_the_checks_refuse_spoilt_frames(scene):
    renderer = make_renderer(*scene)
    image = renderer.render(0).image
    half_lit = image.copy()
    half_lit[:, : renderer.width // 3] //= 3
    for spoilt, reason in (
        (image // 3, "Too dark"),
        (cv2.add(image, 130), "Too bright"),
        (half_lit, "[Pp]artly unlit"),
        (cv2.GaussianBlur(image, (0, 0), 4), "Out of focus"),
    ):
        with pytest.raises(RingsightError, match=reason):
            check(spoilt, renderer)
