import pytest

from builders import steel_plate
from ringsight.domain.cameras import FolderSource
from ringsight.domain.recipe import Station
from ringsight.files.images import write_image
from ringsight.vision.models import recipe_for_model


@pytest.fixture
def plates(tmp_path):
    """Builds a line on the steel model, whose stations each replay one clean or scratched plate."""

    def recipe(*scratched, name="Plates", **changes):
        stations = []
        for index, flag in enumerate(scratched):
            folder = tmp_path / f"{name} {index}"
            write_image(folder / "plate.png", steel_plate(index, flag))
            stations.append(
                Station(name=f"Side {index + 1}", camera=FolderSource(path=str(folder)))
            )
        line = {"cycle_s": 0.2}
        return recipe_for_model("steel").changed(name=name, stations=stations, line=line, **changes)

    return recipe
