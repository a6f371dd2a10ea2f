"""DDC, CRD and their stock baselines on NEU-DET, at one scale, budget, suppression and seed.

Runs are kept in runs/networks and resume, so the script can be stopped, or run for a few names
at a time. With a GPU, use --scale s --ablations and the papers' window and epochs.
"""

import argparse
import os
import subprocess
from pathlib import Path

from ringsight.domain.architecture import BLOCKS
from ringsight.offline.training.runs import Run
from ringsight.paths import program
from ringsight.vision.models import MANIFEST, open_model

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("RINGSIGHT_DATA") or ROOT.parent / "shared/data")


def networks(ablations):
    for family in ("ddc", "crd"):
        blocks = BLOCKS[family]
        yield f"{family}-stock", family, blocks
        for block in blocks if ablations else ():
            yield f"{family}-only-{block}", family, [other for other in blocks if other != block]
        yield family, family, ()


def trained(name, family, without, given):
    run = ROOT / "runs/networks" / f"{name}-{given.scale}-{given.window}-{given.epochs}"
    out = run.with_name(f"{run.name}-model")
    words = ["--resume", run]
    if not run.exists():
        words = [DATA / "neu-det", "--arch", family, "--scale", given.scale, "--name", name]
        words += ["--window", given.window, "--epochs", given.epochs, "--run", run, "--out", out]
        words += [word for block in without for word in ("--without", block)]
    if not (out / MANIFEST).exists():
        subprocess.run([*program(), "train", *map(str, words)], check=True)
    return open_model(out).manifest, Run(run).epochs[-1]["seconds"] / 60


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="such as ddc or crd-stock (default: all)")
    parser.add_argument("--scale", default="n")
    parser.add_argument("--window", type=int, default=160)
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--ablations", action="store_true", help="also each block alone")
    given = parser.parse_args()
    chosen = [each for each in networks(given.ablations) if each[0] in (given.names or each)]
    for manifest, minutes in [trained(*each, given) for each in chosen]:
        figures = manifest.figures
        print(
            f"{manifest.architecture.title:28} mAP@0.5 {figures['map50']:.1%}  "
            f"mAP@0.5:0.95 {figures['map50_95']:.1%}  {figures['parameters'] / 1e6:.2f} M  "
            f"{figures['gflops']:.1f} GFLOPs  {minutes:.0f} min"
        )


if __name__ == "__main__":
    main()
