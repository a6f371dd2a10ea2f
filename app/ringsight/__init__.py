"""Ringsight: surface inspection of bearing rings and gears."""

import os

from ringsight.paths import home

__version__ = "0.3.0"

MAX_IMAGE_PIXELS = 150_000_000
# OpenCV reads this as it loads, and then refuses a larger image by its header alone.
os.environ["OPENCV_IO_MAX_IMAGE_PIXELS"] = str(MAX_IMAGE_PIXELS)
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")

# These libraries probe the network, report usage or install packages as they are imported.
# Only here is it certain that the switches are set first.
os.environ.update(
    YOLO_OFFLINE="1",
    YOLO_AUTOINSTALL="false",
    YOLO_VERBOSE="false",
    YOLO_CONFIG_DIR=str(home()),
    ULTRALYTICS_SAFE_LOAD="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
    NNCF_CI="1",
)
os.environ.pop("ULTRALYTICS_API_KEY", None)
