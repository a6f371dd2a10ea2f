from ringsight.domain.inspection import SCORE_FLOOR
from ringsight.domain.optics import Scale
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Override, Rule, Standard
from ringsight.offline.tuning import editing
from ringsight.offline.tuning.changes import Change, changes, detects_alike
from ringsight.vision.models import recipe_for_model

STANDARD = Standard(classes={"dent": Rule(length_mm=0.5)})
RECIPE = Recipe(
    name="Ring", model="m", stations=(Station(name="Top"), Station(name="Bore")), standard=STANDARD
)


def test_an_override_sets_only_what_was_edited():
    place = ("dent", "Bore", None)
    standard = editing.with_limit(STANDARD, place, "score", 0.6)
    standard = editing.with_limit(standard, ("Dent", None, None), "length_mm", 0.8)
    assert editing.rule_at(standard, place) == Rule(score=0.6, length_mm=0.8)
    assert editing.own_limits(standard, place) == {"score": 0.6}
    assert editing.rule_at(editing.with_limit(standard, place, "score", None), place).score == 0.25
    assert editing.without_override(standard, place).overrides == ()


def test_a_wider_override_added_later_does_not_hide_a_narrower_one():
    narrow, wide = ("dent", "Bore", "Rim"), ("dent", "Bore", None)
    standard = editing.with_limit(STANDARD, narrow, "score", 0.1)
    standard = editing.with_limit(standard, wide, "score", 0.9)
    assert editing.rule_at(standard, narrow).score == 0.1


def test_changes_name_each_limit_and_setting():
    standard = Standard(
        classes={"Dent": Rule(length_mm=0.4), "wear": Rule()},
        overrides=(Override(label="dent", station="Bore", allowed=2),),
    )
    found = changes(RECIPE, RECIPE.changed(standard=standard, model="n"))
    assert [(change, change.loosens) for change in found] == [
        (Change(("Dent", None, None), "length_mm", 0.5, 0.4), False),
        (Change(("wear", None, None), "score", SCORE_FLOOR, 0.25), True),
        (Change(("Dent", "Bore", None), "allowed", None, 2), True),
        (Change(None, "model", "m", "n"), False),
    ]
    assert changes(RECIPE, RECIPE) == []


def test_the_order_of_overrides_is_a_change():
    one, two = (Override(label="dent", station=s, score=0.5) for s in ("Top", "Bore"))
    first, second = (
        RECIPE.changed(standard=STANDARD.changed(overrides=pair))
        for pair in ((one, two), (two, one))
    )
    assert [change.key for change in changes(first, second)] == ["standard.override"]


def test_only_the_model_and_the_optics_change_detections():
    scaled = Station(name="Top", scale=Scale(x_mm_per_px=1, y_mm_per_px=1))
    assert detects_alike(RECIPE, RECIPE.changed(standard=None, number=9))
    assert not detects_alike(RECIPE, RECIPE.changed(model="n"))
    assert not detects_alike(RECIPE, RECIPE.changed(stations=(scaled, RECIPE.stations[1])))


def test_a_new_model_brings_its_scores_and_keeps_the_sizes():
    own = recipe_for_model("steel").standard
    standard = Standard(
        classes={"Scratches": Rule(score=0.99, length_mm=2, allowed=1), "dent": Rule()},
        overrides=(Override(label="dent", station="Bore", allowed=2),),
    )
    renewed = editing.with_model(RECIPE.changed(standard=standard), "steel")
    scratches = Rule(score=own.base_rule("scratches").score, length_mm=2, allowed=1)
    assert (renewed.model, renewed.standard) == ("steel", own.with_rule("scratches", scratches))
