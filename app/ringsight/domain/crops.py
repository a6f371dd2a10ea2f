"""Cutting a defect out of its frame."""

from ringsight.domain.inspection import Box, Pixels


def crop_around(pixels: Pixels, box: Box, aspect: float = 1.0) -> tuple[Pixels, tuple[int, int]]:
    """A copy of the box with some of its surroundings, and where its top left corner was."""
    height = max(1.8 * (box[3] - box[1]), 1.8 * (box[2] - box[0]) / aspect, 72)
    spans = []
    for wanted, centre, side in (
        (height * aspect, (box[0] + box[2]) / 2, pixels.shape[1]),
        (height, (box[1] + box[3]) / 2, pixels.shape[0]),
    ):
        length = max(1, min(round(wanted), side))
        start = min(max(round(centre - length / 2), 0), side - length)
        spans.append(slice(start, start + length))
    return pixels[spans[1], spans[0]].copy(), (spans[0].start, spans[1].start)
