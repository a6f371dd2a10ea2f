"""Folder inspection against the slower of decoding alone and inspecting alone, on the same files.

Each side has the threads that it has in the folder run. Where both keep every core busy, they
cannot overlap: "cores allow" is their joint processor time over the cores.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from ringsight.devices.render import make_renderer
from ringsight.devices.render.recipe import recipe_for
from ringsight.files.images import read_image, write_image
from ringsight.vision.engines.threads import thread_count
from ringsight.vision.inspector import READ_AHEAD, Inspector

# Surface, width, height and files.
SCENES = {
    "640": ("wall", 640, 640, 32),
    "2024": ("face", 2024, 2020, 12),
    "5472": ("face", 5472, 3468, 12),
}
DRAWN = 3


def timed(work, count):
    """Wall and processor milliseconds a file."""
    began = np.array([time.perf_counter(), time.process_time()])
    work()
    return ([time.perf_counter(), time.process_time()] - began) * 1000 / count


def measure(inspector, station, paths, rounds):
    frames = [read_image(path) for path in paths[:DRAWN]] * (len(paths) // DRAWN + 1)

    def decode():
        with ThreadPoolExecutor(READ_AHEAD) as pool:
            list(pool.map(lambda path: read_image(path).shape, paths))

    def inspect():
        assert not any(inspector.inspect(frame, station).error for frame in frames[: len(paths)])

    def both():
        assert not any(shot.error for *_, shot in inspector.inspect_files(paths, station))

    for frame in frames[:DRAWN]:
        inspector.inspect(frame, station)
    sides = decode, inspect, both
    return np.median([[timed(side, len(paths)) for side in sides] for _ in range(rounds)], 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scene", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--format", nargs="+", default=["bmp", "jpg", "png"])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for scene in options.scene:
        *drawing, count = SCENES[scene]
        renderer = make_renderer("bearing", *drawing)
        images = [renderer.render(seed, bad=seed == 0).image for seed in range(DRAWN)]
        recipe = recipe_for(renderer)
        inspector = Inspector(recipe)
        for suffix in options.format:
            with tempfile.TemporaryDirectory() as folder:
                paths = [Path(folder, f"{index % DRAWN}.{suffix}") for index in range(count)]
                for path, image in zip(paths, images, strict=False):
                    write_image(path, image)
                decode, inspect, both = measure(
                    inspector, recipe.stations[0], paths, options.rounds
                )
            excess = both[0] / max(decode[0], inspect[0]) - 1
            print(
                f"{scene:5} {suffix}: decoding {decode[0]:5.1f}, inspecting {inspect[0]:5.1f}, "
                f"folder {both[0]:5.1f} ms a file: {excess:+.0%}; "
                f"cores allow {(decode[1] + inspect[1]) / thread_count():.1f} "
                f"(CPU ms {decode[1]:.0f}, {inspect[1]:.0f} and {both[1]:.0f})",
                flush=True,
            )


if __name__ == "__main__":
    main()
