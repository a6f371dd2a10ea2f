import cv2
import numpy as np
import pytest

from ringsight.devices.cameras import CameraLost, Exposure, make_camera, opencv
from ringsight.domain.cameras import FolderSource, SimulatedSource, UsbSource, VideoSource
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Verdict
from ringsight.files.images import write_image


def opened(source, **place):
    camera = make_camera(source, **place)
    camera.open()
    return camera


def level(camera):
    camera.arm(Exposure())
    return round(camera.grab(Exposure()).mean() / 10) * 10


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "视频.avi"
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for grey in range(20, 100, 10):
        writer.write(np.full((48, 64, 3), grey, np.uint8))
    writer.release()
    return str((tmp_path / "a.avi").rename(path))


def test_a_folder_is_replayed_in_order_and_a_damaged_file_spoils_one_frame(tmp_path):
    write_image(tmp_path / "a.PNG", np.full((8, 8), 10, np.uint8))
    (tmp_path / "b.png").write_bytes(b"not an image")
    (tmp_path / "notes.txt").write_text("passed over")
    camera = opened(FolderSource(path=str(tmp_path)))
    assert level(camera) == 10
    with pytest.raises(RingsightError, match=r"b\.png: The file is damaged") as raised:
        level(camera)
    assert not isinstance(raised.value, CameraLost)
    assert level(camera) == 10


def test_stations_that_share_a_folder_are_dealt_its_images(tmp_path):
    for grey in (10, 20, 30, 40):
        write_image(tmp_path / f"{grey}.png", np.full((8, 8), grey, np.uint8))
    second = opened(FolderSource(path=str(tmp_path)), place=1, stations=2)
    assert [level(second) for _ in range(3)] == [20, 40, 20]


def test_an_empty_folder_does_not_open(tmp_path):
    with pytest.raises(CameraLost, match="holds no"):
        opened(FolderSource(path=str(tmp_path)))


def test_a_video_gives_one_frame_a_trigger_and_starts_again(video):
    camera = opened(VideoSource(path=video))
    assert [level(camera) for _ in range(9)] == [*range(20, 100, 10), 20]
    camera.close()


def test_only_a_video_file_opens(tmp_path):
    (tmp_path / "a.mp4").write_text("text")
    for name, message in (("a.mp4", "damaged"), ("b.mp4", "no video file")):
        with pytest.raises(CameraLost, match=message):
            opened(VideoSource(path=str(tmp_path / name)))


def test_a_usb_camera_skips_buffered_frames_and_reports_its_loss(video, monkeypatch):
    """A video file stands in for the device, behind the same OpenCV calls."""
    capture = cv2.VideoCapture

    class Device:
        def __init__(self):
            self.stream = capture()

        def open(self, index):
            return self.stream.open(video)

        def __getattr__(self, name):
            return getattr(self.stream, name)

    monkeypatch.setattr(opencv.cv2, "VideoCapture", Device)
    camera = opened(UsbSource())
    assert level(camera) == 70
    with pytest.raises(CameraLost, match="stopped sending"):
        level(camera)
    camera.close()


def test_simulated_parts_are_mostly_good_and_one_station_sees_a_bad_one():
    source = SimulatedSource(size=(128, 128))
    cameras = [opened(source, place=place, stations=4) for place in range(4)]
    seen = [sum(c.shows_defect(Exposure(part_id)) for c in cameras) for part_id in range(500)]
    assert max(seen) == 1
    assert 0.05 < np.mean(seen) < 0.15
    first, again, other = (c.grab(Exposure(3)) for c in (cameras[0], cameras[0], cameras[1]))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_simulated_camera_shows_the_master_that_a_challenge_waits_for():
    camera = opened(SimulatedSource(size=(128, 128), bad_share=0.5))
    for master in (Verdict.FAIL, Verdict.PASS):
        shown = {camera.shows_defect(Exposure(part_id, master=master)) for part_id in range(20)}
        assert shown == {master is Verdict.FAIL}
