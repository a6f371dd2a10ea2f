import pytest

from ringsight.cli.options import opened_recipe
from ringsight.domain.errors import RingsightError
from ringsight.domain.optics import Checks
from ringsight.files.recipes import load_recipe, save_recipe
from ringsight.vision.models import open_model

RECIPE = """
name = "外圈 6204"
model = "steel"

[[station]]
name = "Top"
camera = { kind = "folder", path = 'images\\top' }
view = { kind = "ring", inner = 0.7 }

[[station.zone]]
name = "Seal"
radii = [0.7, 0.8]

[standard.classes.Scratches]
length_mm = 1

[[standard.override]]
class = "scratches"
zone = "seal"
length_mm = 0.5
"""


def written(tmp_path, text, encoding="utf-8"):
    (tmp_path / "line.toml").write_bytes(text.encode(encoding))
    return tmp_path / "line.toml"


def test_a_recipe_saved_by_windows_reads_the_same_and_survives_saving(tmp_path):
    recipe = opened_recipe(written(tmp_path, RECIPE))
    assert recipe.stations[0].camera.path == str(tmp_path / "images/top")
    assert load_recipe(written(tmp_path, RECIPE.replace("\n", "\r\n"), "utf-8-sig")) == recipe
    save_recipe(tmp_path / "elsewhere/copy.toml", recipe)
    assert load_recipe(tmp_path / "elsewhere/copy.toml") == recipe


def test_keywords_are_read_in_any_letter_case(tmp_path):
    camera = """kind = "Basler", serial = "0815-0000", trigger = "HARDWARE ",
        trigger_line = "line2", pixel_format = "bayerrg8" """.replace("\n", "")
    text = RECIPE.replace("""kind = "folder", path = 'images\\top'""", camera)
    (station,) = load_recipe(written(tmp_path, text.replace('"ring"', '"Ring"'))).stations
    assert (station.view.kind, station.camera.trigger) == ("ring", "hardware")
    assert (station.camera.trigger_line, station.camera.pixel_format) == ("Line2", "BayerRG8")


def test_a_recipe_without_a_standard_takes_its_models(tmp_path):
    recipe = opened_recipe(written(tmp_path, RECIPE.split("[standard")[0]))
    assert len(recipe.standard.classes) == 6


def test_a_check_that_is_left_out_keeps_the_models_limit(tmp_path):
    text = RECIPE.replace("view =", "checks = { min_brightness = 70 }\nview =")
    checks = opened_recipe(written(tmp_path, text)).stations[0].checks
    assert (
        checks
        == open_model("steel").manifest.checks.changed(min_brightness=70)
        != Checks(min_brightness=70)
    )


def test_two_stations_cannot_share_a_camera(tmp_path):
    station = '[[station]]\nname = "{}"\ncamera = {{ kind = "basler", serial = "0815-0000" }}\n'
    text = 'name = "a"\nmodel = "steel"\n' + station.format("Top") + station.format("Bore")
    with pytest.raises(RingsightError, match="two stations use the camera 0815-0000"):
        opened_recipe(written(tmp_path, text))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("length_mm = 1", "lenght_mm = 1", r"Scratches.lenght_mm: .*did you mean length_mm"),
        ("length_mm = 1", "length_mm = -1", r"length_mm: should be greater .* \(found -1\)"),
        ("length_mm = 1", "length_mm = nan", r"length_mm: should be a finite number"),
        ("length_mm = 1", "length_mm = 1,5", r"line 15.*decimals with a point"),
        ("length_mm = 1", "length_mm =\xa01", "line 15.*no-break"),
        ("'images\\top'", '"images\\top"', "'single' quotes"),
        ('name = "Top"', "", r"station\[1\].name: is missing"),
        ('"ring"', '"disc"', r"station\[1\].view: kind should be one of"),
        ("[[station]]", "[station]", "double brackets"),
        ('zone = "seal"', 'zone = "rim"', "no zone there is named 'rim'"),
        ('kind = "ring", inner = 0.7', 'kind = "tiles"', "radii, which need a ring view"),
        ("Scratches]", "scratch]", "no class 'scratch'; its classes are"),
        ('"steel"', '"brass"', "no model 'brass'.*steel"),
        ('model = "steel"', 'model = "steel"\nformat = 2', "upgrade Ringsight"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_cure(tmp_path, old, new, message):
    with pytest.raises(RingsightError, match=rf"line\.toml.*{message}"):
        opened_recipe(written(tmp_path, RECIPE.replace(old, new)))
