"""On Basler's emulator, which runs the same code as a real camera."""

from contextlib import closing, suppress

import numpy as np
import pytest

from ringsight.devices.cameras import CameraLost, Exposure, find_cameras, make_camera
from ringsight.domain.cameras import BaslerSource
from ringsight.domain.errors import RingsightError
from ringsight.files.images import write_image

SOFT = Exposure(timeout_s=30)
WIRED = Exposure(timeout_s=0.2, by_wire=True)


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setenv("PYLON_CAMEMU", "4")
    cameras = []

    def open_one(serial="0815-0001", **settings):
        cameras.append(make_camera(BaslerSource(serial=serial, **settings)))
        cameras[-1].open()
        return cameras[-1]

    yield open_one
    for camera in cameras:
        camera.close()


def frame(camera):
    camera.arm(SOFT)
    return camera.grab(SOFT)


def greys(folder, *levels):
    for index, level in enumerate(levels):
        write_image(folder / f"{index}.png", np.full((48, 64), level, np.uint8))
    return str(folder)


def test_a_serial_number_may_be_written_as_a_number():
    assert BaslerSource.model_validate({"serial": 40123456}).serial == "40123456"


def test_cameras_are_found_and_bound_by_serial_number(opened):
    assert "0815-0002" in [found.source.serial for found in find_cameras()]
    assert opened("0815-0002").device.GetDeviceInfo().GetSerialNumber() == "0815-0002"
    with pytest.raises(CameraLost, match=r"0815-0099 is not connected \(connected: 0815-0000"):
        opened("0815-0099")


@pytest.mark.parametrize("pixel_format", ["Mono8", "Mono10", "Mono12"])
@pytest.mark.parametrize("trigger", ["software", "free-run", "hardware"])
def test_mono_frames_equal_the_file(opened, tmp_path, pixel_format, trigger):
    pixels = np.random.default_rng(0).integers(0, 256, (48, 64), np.uint8)
    write_image(tmp_path / "a.png", pixels)
    camera = opened(path=str(tmp_path), pixel_format=pixel_format, trigger=trigger)
    assert np.array_equal(frame(camera), pixels)


@pytest.mark.parametrize("pixel_format", ["BayerRG8", "BayerBG8", "BayerGR12", "BayerGB12"])
def test_bayer_frames_come_out_in_their_colours(opened, tmp_path, pixel_format):
    write_image(tmp_path / "a.png", np.full((48, 64, 3), (20, 100, 200), np.uint8))
    pixels = frame(opened(path=str(tmp_path), pixel_format=pixel_format))
    assert pixels[20, 20].tolist() == [20, 100, 200]


def test_a_twenty_megapixel_frame_is_whole(opened, tmp_path):
    pixels = np.zeros((3468, 5472), np.uint8)
    pixels[-1, -1] = 77
    write_image(tmp_path / "a.bmp", pixels)
    assert np.array_equal(frame(opened(path=str(tmp_path), size=(5472, 3468))), pixels)


def test_the_recipe_wins_over_the_settings_file(opened, tmp_path):
    first = opened(exposure_us=1234, gain_db=6)
    from pypylon import pylon

    pylon.FeaturePersistence.Save(str(tmp_path / "a.pfs"), first.device.GetNodeMap())
    second = opened("0815-0002", settings_file=str(tmp_path / "a.pfs"), gain_db=12).device
    assert second.ExposureTime.Value == 1234
    assert second.Gain.Value == pytest.approx(12, abs=0.1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"gain_db": 1000}, "refuses Gain = 1000"),
        ({"settings_file": "/no/such.pfs"}, "cannot load /no/such.pfs"),
        ({"path": "/no/such"}, "no image or folder"),
    ],
)
def test_a_bad_setting_is_named(opened, settings, message):
    with pytest.raises(CameraLost, match=message):
        opened(**settings)


def test_an_incomplete_buffer_spoils_one_frame(opened, tmp_path):
    camera = opened(path=greys(tmp_path, 50))
    camera.device.ForceFailedBufferCount.Value = 1
    camera.device.ForceFailedBuffer.Execute()
    with pytest.raises(RingsightError, match="incomplete") as raised:
        frame(camera)
    assert not isinstance(raised.value, CameraLost)
    assert frame(camera)[0, 0] == 50


def test_a_frame_from_before_the_trigger_is_not_used(opened, tmp_path):
    camera = opened(path=greys(tmp_path, 10, 20, 30))
    camera.arm(SOFT)
    camera.device.ExecuteSoftwareTrigger()
    assert camera.device.GetGrabResultWaitObject().Wait(30_000)
    assert frame(camera)[0, 0] == 20


def test_a_stray_pulse_whose_frame_is_under_way_is_not_used(opened, tmp_path):
    camera = opened(path=greys(tmp_path, 10, 20), trigger="hardware")
    for _ in range(3):
        camera.device.ExecuteSoftwareTrigger()
        camera.arm(WIRED)
        assert camera.grab(WIRED) is None


def test_a_wired_camera_waits_for_its_line(opened, tmp_path):
    camera = opened(path=greys(tmp_path, 10), trigger="hardware", trigger_line="Line2")
    frame(camera)
    camera.arm(WIRED)
    assert camera.device.TriggerSource.Value == "Line2"
    assert camera.grab(WIRED) is None


def test_removal_is_reported_and_a_fresh_handle_recovers(opened, tmp_path):
    camera = opened(path=greys(tmp_path, 10))
    camera.device.FirePnPCallback.Execute()
    with pytest.raises(CameraLost, match="unplugged"):
        for _ in range(100):
            camera.grab(WIRED)
    camera.close()
    camera.open()
    assert frame(camera)[0, 0] == 10


def test_incomplete_frames_in_a_row_lose_the_camera(opened, tmp_path):
    camera = opened(path=greys(tmp_path, 50))
    camera.device.ForceFailedBufferCount.Value = 3
    camera.device.ForceFailedBuffer.Execute()
    for message in ("sent an incomplete", "sent an incomplete", "keeps sending"):
        with pytest.raises(RingsightError, match=message) as raised:
            frame(camera)
    assert isinstance(raised.value, CameraLost)


@pytest.mark.parametrize("trigger", ["software", "free-run", "hardware"])
def test_the_emulator_passes_over_label_files(opened, tmp_path, trigger):
    (tmp_path / "0.json").write_text("{}")
    camera = opened(path=greys(tmp_path, 10, 20), trigger=trigger)
    assert [frame(camera)[0, 0] for _ in range(3)] == [10, 20, 10]


@pytest.mark.parametrize("gain_db", [6, 1000], ids=["taken", "refused"])
def test_settings_that_were_only_tried_leave_the_camera(monkeypatch, gain_db):
    """The emulator forgets its settings with its handle, so they are read just before that goes."""
    monkeypatch.setenv("PYLON_CAMEMU", "4")
    from pypylon import pylon

    left, destroy = [], pylon.InstantCamera.DestroyDevice

    def read_first(device):
        left.append((device.ExposureTime.Value, device.PixelFormat.Value, device.Width.Value))
        destroy(device)

    monkeypatch.setattr(pylon.InstantCamera, "DestroyDevice", read_first)
    tried = {"exposure_us": 800, "pixel_format": "Mono12", "size": (64, 48), "gain_db": gain_db}
    for settings, trial in (({}, False), (tried, True), (tried, False)):
        camera = make_camera(BaslerSource(serial="0815-0001", **settings), trial=trial)
        with closing(camera), suppress(CameraLost):
            camera.open()
    assert left[0] == left[1] != left[2] == (800, "Mono12", 64)
