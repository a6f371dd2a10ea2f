from ringsight.domain.cameras import UsbSource
from ringsight.domain.recipe import Station
from ringsight.ui.application import last_recipe, remember_recipe
from ringsight.ui.shell.recipe_menu import demo_recipe
from ringsight.vision.models import recipe_for_model


def real(name):
    station = Station(name="Top", camera=UsbSource(index=0))
    return recipe_for_model("steel").changed(name=name, stations=(station,))


def test_until_there_is_a_real_recipe_the_demonstration_opens(steel_context):
    steel_context.store.recipes.adopt(demo_recipe("gear"))
    assert last_recipe(steel_context.store) == demo_recipe("bearing")


def test_the_real_recipe_last_in_force_opens_at_its_latest_version(context, engineer, qtbot):
    recipes = context.store.recipes
    first, second = recipes.adopt(real("6204")), recipes.adopt(real("6205"))
    assert last_recipe(context.store) == second
    for version in (first, recipes.adopt(demo_recipe("gear"))):
        context.set_version(version)
        remember_recipe(context)
        qtbot.waitUntil(lambda: not context.tasks.busy, timeout=60_000)
    engineer(context)
    released = recipes.release(real("6204").changed(number=2), "Renumbered")
    recipes.release(real("6205").changed(number=3), "Renumbered")
    assert last_recipe(context.store) == released
