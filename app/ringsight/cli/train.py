"""`ringsight train`: from labelled images to a model folder."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ringsight.cli.label_options import (
    add_label_options,
    add_station_options,
    given_stations,
    label_options,
)
from ringsight.cli.options import count, share
from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.offline.training.request import Request
    from ringsight.offline.training.runs import Run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s DATA... [options]\n       %(prog)s --resume [RUN]"
    parser.epilog = "What is left out is chosen from the data."
    add = parser.add_argument
    add("data", metavar="DATA", type=Path, nargs="*", help="labelled folders, or a data.yaml")
    add("--survey", action="store_true", help="only show what the data holds")
    add("--resume", metavar="RUN", nargs="?", const="", help="go on with a run (default: the last)")

    add = parser.add_argument_group("the model").add_argument
    add("--name", help="what to install it as (default: the data folder's name)")
    add("--out", metavar="DIR", type=Path, help="a new folder for it, in place of installing it")
    add("--arch", type=str.lower, choices=("ddc", "crd"), help="the network (default: ddc)")
    add("--scale", type=str.lower, choices=("n", "s"), help="its size (default: n)")
    add(
        "--without",
        metavar="BLOCK",
        type=lambda text: text.lower().replace(",", " ").split(),
        action="extend",
        default=[],
        help="leave out dsc, dbb or cma of ddc, or caa, rafpn or dbl of crd; may be repeated",
    )
    add("--from", dest="start_model", metavar="MODEL", help="fine-tune this model")
    add("--mirrored", action="store_true", help="inspect four mirror images: steadier, but slower")
    add("--max-escape", metavar="SHARE", type=share, help="for its standard (default: 0.02)")
    add("--description", metavar="TEXT", help="what it inspects")
    add("--credit", metavar="TEXT", help="who made and labelled the images")

    add = parser.add_argument_group("training").add_argument
    add("--minutes", type=float, help="a time budget (default: 90, unless --epochs is given)")
    add("--epochs", type=count, help="at most so many epochs (default: 300)")
    add("--preset", type=str.lower, choices=("paper",), help="the settings of the network's paper")
    add("--window", metavar="PX", type=count, help="the side of a training window")
    add("--zoom", type=float, help="working resolution: the network's pixels for one of the image")
    add("--mm-per-px", metavar="MM", type=float, help="or in millimetres, given a scale")
    add("--radius-px", metavar="PX", type=float, help="or as the radius of a ring")
    add("--first-zoom", metavar="SHARE", type=float, help="shrink the early epochs' windows")
    add("--scale-jitter", metavar="SHARE", type=float, help="how much sizes are varied")
    add("--no-flips", action="store_true", help="the part always lies the same way in the frame")
    add("--quarter-turns", action="store_true", help="defects may lie in any direction")
    add("--batch", type=count, help="windows a step (default: 16)")
    add("--seed", type=int, help="(default: 0)")
    add("--threads", type=count, help="processor threads (default: all but one, up to 8)")
    add("--run", metavar="DIR", type=Path, help="where checkpoints go (default: the data folder)")
    add_label_options(parser)
    add_station_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from ringsight.cli.train_output import following, print_model, print_plan, print_survey
    from ringsight.offline.training.job import complete
    from ringsight.offline.training.preparing import survey_for
    from ringsight.offline.training.runs import Run, Stopped

    if arguments.resume is not None:
        training = _resumed(arguments)
        print(f"Resuming {training.folder}, with the settings that it began with.")
    elif arguments.survey:
        print_survey(found := survey_for(_request(arguments)))
        found.labelled.usable()
        return 0
    else:
        training = Run.create(_request(arguments), arguments.run)
    try:
        with following(training):
            model = complete(training, arguments.threads, print_survey, print_plan)
    except (KeyboardInterrupt, Stopped):
        print(f'Stopped. To go on: ringsight train --resume "{training.folder}"')
        return 130
    except RingsightError:
        if arguments.resume is None and not (training.folder / "plan.json").exists():
            training.delete()
        raise
    print_model(model, training.request.max_escape)
    return 0


def _request(arguments: argparse.Namespace) -> "Request":
    from pydantic import ValidationError

    from ringsight.files.problems import describe
    from ringsight.offline.training.naming import free_name, new_model_folder
    from ringsight.offline.training.request import Request
    from ringsight.vision.models import open_model

    if not arguments.data:
        raise RingsightError("Give a folder of labelled images, or --resume")
    out = arguments.out
    name = arguments.name or (out.resolve().name if out else free_name(arguments.data[0]))
    given = {
        k: v for k, v in vars(arguments).items() if k in Request.model_fields and v is not None
    }
    given |= {
        "name": name,
        "out": out or new_model_folder(name),
        "labels": label_options(arguments),
    }
    given["stations"], given["standard"] = given_stations(arguments)
    if arguments.start_model:
        given["start_model"] = str(open_model(arguments.start_model).folder)
    try:
        return Request.model_validate(given)
    except ValidationError as error:
        text = describe(error, Request)
        options = re.sub(r"(?m)^\w+(?=:)", lambda key: "--" + key[0].replace("_", "-"), text)
        raise RingsightError(options) from error


def _resumed(arguments: argparse.Namespace) -> "Run":
    """The run named by its folder or its model, or else the newest that is unfinished."""
    from ringsight.domain.settings import name_key
    from ringsight.offline.training.runs import Run

    folder = arguments.run or Path(arguments.resume)
    if (arguments.run or arguments.resume) and (folder / "request.json").is_file():
        return Run(folder.absolute())
    wanted = arguments.resume or arguments.out or arguments.name or arguments.run
    data = {path.resolve() for path in arguments.data}
    for found in Run.unfinished():
        request = found.request
        names = {name_key(request.name), name_key(found.folder.name)}
        if wanted:
            if name_key(str(wanted)) in names or Path(wanted).resolve() == request.out.resolve():
                return found
        elif not data or data == {path.resolve() for path in request.data}:
            return found
    raise RingsightError(
        f"There is no unfinished run{f' {str(wanted)!r}' if wanted else ''} to resume"
    )
