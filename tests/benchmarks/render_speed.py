"""CPU time to build each renderer and to draw one frame, on one thread."""

import time

import cv2

from ringsight.devices.render import make_renderer

FRAMES = 10
SCENES = [
    ("bearing", "face", 1280, 1280),
    ("bearing", "wall", 1280, 512),
    ("bearing", "bore", 1280, 512),
    ("gear", "face", 1280, 1280),
    ("bearing", "face", 2024, 2020),
    ("bearing", "bore", 2024, 2020),
    ("gear", "face", 2024, 2020),
    ("bearing", "face", 5472, 3648),
    ("gear", "face", 5472, 3648),
]


def main():
    cv2.setNumThreads(1)
    for part, surface, width, height in SCENES:
        started = time.process_time()
        renderer = make_renderer(part, surface, width, height)
        built = time.process_time()
        for seed in range(FRAMES):
            renderer.render(seed)
        frame_ms = 1000 * (time.process_time() - built) / FRAMES
        name = f"{part} {surface} {width}x{height}"
        print(f"{name:24} build {built - started:4.1f} s   frame {frame_ms:4.0f} ms")


if __name__ == "__main__":
    main()
