"""`ringsight import-model`: make a model folder from an Ultralytics `.pt` file."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file", metavar="FILE.pt", type=Path, help="a detection checkpoint; none of its code is run"
    )
    add("--name", help="what to install it as (default: the file's name)")
    add("--out", metavar="DIR", type=Path, help="a new folder for it, in place of installing it")


def run(arguments: argparse.Namespace) -> int:
    from ringsight.offline.training.naming import free_name, new_model_folder, refuse_used
    from ringsight.vision.importing import import_model

    out = arguments.out
    name = arguments.name or (out.resolve().name if out else free_name(arguments.file))
    refuse_used(folder := out or new_model_folder(name))
    model = import_model(arguments.file, folder, name)
    print(f"The model {name!r} is in {model.folder}")
    print(f"Its classes: {', '.join(model.manifest.classes)}")
    print("Measure it with `ringsight evaluate`, and set its standard with `ringsight tune`.")
    return 0
