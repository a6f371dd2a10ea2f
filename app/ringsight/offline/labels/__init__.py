"""Labelled images, read as they lie: Pascal VOC, YOLO, COCO, LabelMe, and good and bad folders."""

from ringsight.offline.labels.reading import Labelled, LabelReader, read_labelled
from ringsight.offline.labels.values import Label, LabelOptions, Sample
from ringsight.offline.labels.writing import write_labelled

__all__ = [
    "Label",
    "LabelOptions",
    "LabelReader",
    "Labelled",
    "Sample",
    "read_labelled",
    "write_labelled",
]
