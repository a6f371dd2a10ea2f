"""Model folders: a manifest and safetensors weights. Opening one does not load torch."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ringsight.domain.cameras import BaslerSource, UsbSource
from ringsight.domain.errors import RingsightError
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import RingView
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.files.atomic import write_atomically
from ringsight.files.problems import describe
from ringsight.paths import bundled, home

MANIFEST = "manifest.json"
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Model:
    folder: Path
    manifest: Manifest
    hash: str
    """Of the weights, and of all in the manifest that shapes a detection."""

    @property
    def weights(self) -> Path:
        return self.folder / WEIGHTS


def installed_models() -> dict[str, Path]:
    """The shipped models and the user's own, by name. A shipped name cannot be taken over."""
    roots = (home() / "models", bundled("models"))
    return {m.parent.name: m.parent for root in roots for m in sorted(root.glob(f"*/{MANIFEST}"))}


def open_model(reference: str | Path) -> Model:
    """The model with this name or in this folder, its weights checked against its manifest."""
    known = installed_models()
    by_key = {name_key(name): folder for name, folder in known.items()}
    folder = known.get(str(reference)) or Path(reference)
    if not (folder / MANIFEST).is_file():
        folder = by_key.get(name_key(str(reference)), folder)
    if not folder.is_dir():
        raise RingsightError(
            f"There is no model {str(reference)!r}. "
            f"Give a model's folder, or one of: {', '.join(sorted(known))}"
        )
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST).read_text("utf-8-sig"))
        with (folder / WEIGHTS).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
    except OSError as error:
        raise RingsightError(f"Cannot read {error.filename}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise RingsightError(f"{folder / MANIFEST} is damaged: it is not UTF-8 text") from error
    except ValidationError as error:
        raise RingsightError(f"{folder / MANIFEST}: {describe(error, Manifest)}") from error
    if digest.hexdigest() != manifest.weights_sha256:
        raise RingsightError(
            f"{folder / WEIGHTS} is damaged: it does not match its manifest. Copy the model again"
        )
    words = {"name", "description", "credit", "standard", "figures", "measured_on"}
    digest.update(manifest.model_dump_json(exclude=words, exclude_defaults=True).encode())
    return Model(folder.resolve(), manifest, digest.hexdigest()[:16])


def save_model(folder: Path, manifest: Manifest, weights: bytes) -> Model:
    manifest = manifest.changed(weights_sha256=hashlib.sha256(weights).hexdigest())
    write_atomically(folder / WEIGHTS, weights)
    text = manifest.model_dump_json(indent=2, exclude_none=True) + "\n"
    write_atomically(folder / MANIFEST, text.encode())
    return open_model(folder.absolute())


def recipe_for_model(reference: str | Path) -> Recipe:
    """One uncalibrated station without a camera, under the model's own view and standard."""
    model = open_model(reference)
    named = installed_models().get(model.folder.name, Path()).resolve() == model.folder
    return Recipe(
        name=model.manifest.name,
        model=model.folder.name if named else str(model.folder),
        stations=(Station(name="Station 1"),),
        standard=model.manifest.standard,
    )


def completed(recipe: Recipe) -> Recipe:
    """The recipe with its standard filled in, once its models are known to open and to suit it."""
    devices = [
        camera.serial if isinstance(camera, BaslerSource) else camera.index
        for station in recipe.stations
        if isinstance(camera := station.camera, BaslerSource | UsbSource)
    ]
    if shared := [device for device in devices if devices.count(device) > 1]:
        raise RingsightError(f"two stations use the camera {shared[0]}; give each its own")
    references = dict.fromkeys(recipe.model_of(station) for station in recipe.stations)
    opened = {reference: open_model(reference).manifest for reference in references}
    stations = tuple(_suited(s, opened[recipe.model_of(s)]) for s in recipe.stations)
    recipe, manifests = recipe.changed(stations=stations), list(opened.values())
    if recipe.standard is None:
        rules = {
            name_key(label): (label, rule)
            for m in manifests[::-1]
            for label, rule in m.standard.classes.items()
        }
        return recipe.changed(standard=Standard(classes=dict(rules.values())))
    classes = {name_key(label): label for manifest in manifests for label in manifest.classes}
    for label in (*recipe.standard.classes, *(o.label for o in recipe.standard.overrides)):
        if name_key(label) not in classes:
            raise RingsightError(
                f"standard: the model has no class {label!r}; "
                f"its classes are {', '.join(classes.values())}"
            )
    return recipe


def _suited(station: Station, manifest: Manifest) -> Station:
    """With the model's limits wherever its own checks are silent."""
    if not isinstance(station.view or manifest.view, RingView):
        for zone in station.zones:
            if zone.radii:  # It would hold nothing, and a stricter limit in it would never apply.
                raise RingsightError(
                    f"station {station.name!r}: zone {zone.name!r} has radii, which need a ring "
                    "view; give it a polygon"
                )
    if station.checks is None:
        return station
    given = station.checks.model_dump(exclude_unset=True)
    return station.changed(checks=manifest.checks.changed(**given))
