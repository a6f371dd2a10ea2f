import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from builders import steel_plate
from ringsight.domain.errors import RingsightError
from ringsight.files.images import find_images, read_image, write_image

PLATE = steel_plate(scratched=True)


@pytest.mark.parametrize("name", ["a.png", "A.PNG", "a.bmp", "轴承 é.TIFF", "a.tif"])
@pytest.mark.parametrize("gain", [1, 16, 256, 257])
def test_every_format_and_depth_gives_the_same_pixels(tmp_path, name, gain):
    deep = gain > 1 and not name.endswith("bmp")
    write_image(tmp_path / name, PLATE.astype(np.uint16) * gain if deep else PLATE)
    assert np.array_equal(read_image(tmp_path / name), PLATE)


def test_an_unclear_depth_is_named_and_can_be_set(tmp_path):
    write_image(tmp_path / "ten.png", PLATE.astype(np.uint16) * 4)
    with pytest.raises(RingsightError, match="bit_depth"):
        read_image(tmp_path / "ten.png")
    assert np.array_equal(read_image(tmp_path / "ten.png", bit_depth=10), PLATE)


def test_exif_rotation_is_applied(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    Image.fromarray(np.rot90(PLATE[:120])).save(tmp_path / "turned.png", exif=exif)
    assert np.array_equal(read_image(tmp_path / "turned.png"), PLATE[:120])


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".bmp", ".tif"])
def test_a_truncated_file_is_refused(tmp_path, suffix):
    content = cv2.imencode(suffix, PLATE)[1].tobytes()
    (tmp_path / "half").write_bytes(content[: len(content) // 2])
    with pytest.raises(RingsightError, match="damaged"):
        read_image(tmp_path / "half")


def test_a_jpeg_with_a_hole_in_it_is_refused(tmp_path):
    content = cv2.imencode(".jpg", PLATE)[1].tobytes()
    (tmp_path / "hole.jpg").write_bytes(content[:2000] + content[4000:])
    with pytest.raises(RingsightError, match="damaged"):
        read_image(tmp_path / "hole.jpg")


def test_an_image_over_the_limit_is_refused_by_its_header(tmp_path):
    content = bytearray(cv2.imencode(".png", PLATE)[1].tobytes())
    content[16:24] = struct.pack(">II", 20_000, 20_000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    (tmp_path / "huge.png").write_bytes(content)
    with pytest.raises(RingsightError, match="150 megapixels"):
        read_image(tmp_path / "huge.png")


def test_a_folder_yields_only_its_images(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    for name in ("b.JPG", "a.png", "notes.txt", "._a.png", "sub/c.tiff"):
        (tmp_path / name).touch()
    assert [path.name for path in find_images(tmp_path)] == ["a.png", "b.JPG", "c.tiff"]
