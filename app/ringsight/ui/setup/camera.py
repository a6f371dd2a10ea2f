"""The Camera tab: a station's name, source and settings."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

from PySide6.QtWidgets import QMenu, QWidget

from ringsight.devices.cameras import FoundCamera, find_cameras
from ringsight.devices.render import SURFACES
from ringsight.domain.cameras import (
    BaslerSource,
    FolderSource,
    PixelFormat,
    SimulatedSource,
    UsbSource,
    VideoSource,
    is_simulated,
    is_wired,
)
from ringsight.files.images import find_images, read_image
from ringsight.ui.dialogs import choose_file, choose_folder
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.editing import with_station_model
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.form import Form, read_pair
from ringsight.ui.setup.panel import Panel
from ringsight.ui.widgets import Label, button, row, set_enabled
from ringsight.vision.models import installed_models

_STATION_KEYS = ("name", "shots", "bit_depth")


class FileField(QWidget):
    """A file's name on a button that chooses another, beside one that clears it."""

    def __init__(
        self, ask: Callable[[], Path | None], apply: Callable[[str | None], object]
    ) -> None:
        super().__init__()
        self.choose = button(
            "", lambda: (path := ask()) and apply(str(path)), "folder", tip=self.tr("Choose…")
        )
        self.clear = button("", lambda: apply(None), "cross", tip=self.tr("Use none"))
        self.name = Label(tone="muted", elide=True)
        self.setLayout(row(self.choose, (self.name, 1), self.clear, spacing=8))

    def show_path(self, path: str | None, optional: bool) -> None:
        self.name.setText(Path(path).name if path else self.tr("None"))
        self.clear.setVisible(optional and path is not None)


class CameraPanel(Panel):
    def __init__(self, draft: Draft, feed: Feed) -> None:
        super().__init__(draft, feed)
        self._found: list[FoundCamera] = []
        self.source = button(self._title(), icon_name="down")
        self.menu = QMenu(self.source)
        self.source.setMenu(self.menu)
        self.find_button = button(self.tr("Find cameras"), self._find, "search")
        self.about = Label(tone="muted", wrap=True)
        self.about.hide()
        self.keep.hide()
        self.station_form = top = Form(draft, self._apply, 5)
        top.text("name", self.tr("Station name"), str, span=2)
        top.text("shots", self.tr("Shots a part"))
        top.choice("model", self.tr("Model"), {}, 2)
        self.form = form = Form(draft, self._apply)
        own = self.tr("As it is")
        triggers = {
            "software": self.tr("Software"),
            "hardware": self.tr("Hardware"),
            "free-run": self.tr("Free-run"),
        }
        form.choice("trigger", self.tr("Trigger"), triggers)
        form.choice("trigger_line", self.tr("Input"), {f"Line{n}": f"Line{n}" for n in range(1, 5)})
        edges = {"rising": self.tr("Rising"), "falling": self.tr("Falling")}
        form.choice("trigger_edge", self.tr("Edge"), edges)
        form.text("exposure_us", self.tr("Exposure, µs"), blank=own)
        form.text("gain_db", self.tr("Gain, dB"), blank=own)
        formats = {None: own} | {name: name for name in get_args(PixelFormat)}
        form.choice("pixel_format", self.tr("Pixel format"), formats)
        parts = {"bearing": self.tr("Bearing"), "gear": self.tr("Gear")}
        form.choice("part", self.tr("Part"), parts)
        surfaces = {"face": self.tr("Face"), "wall": self.tr("Wall"), "bore": self.tr("Bore")}
        form.choice("surface", self.tr("Surface"), surfaces)
        form.text("size", self.tr("Size, px"), read_pair, own)
        form.text("bad_share", self.tr("Bad share, 0 to 1"))
        form.text("bit_depth", self.tr("Bits in 16-bit files"), blank=self.tr("Automatic"))
        for key, caption, ask in (
            ("settings_file", self.tr("Settings file (.pfs)"), self._ask_settings),
            ("path", self.tr("Images from"), self._ask_path),
        ):
            form.add(key, caption, FileField(ask, partial(self._take_file, key)), 2)
        self._fill_menu()
        sources = row((self.source, 1), self.find_button, spacing=8)
        self.lay_out(top, sources, self.about, form, None)
        feed.changed.disconnect(self.refresh)

    def refresh(self) -> None:
        station, camera = self.draft.station, self.draft.station.camera
        models = {name: name for name in sorted(installed_models())}
        shared = self.tr("{model} (recipe)").format(model=Path(self.draft.recipe.model).name)
        self.station_form.fields["model"].fill({None: shared} | models)
        self.station_form.show_values(dict(station))
        values = dict(camera) if camera else {}
        if isinstance(camera, FolderSource):
            values["bit_depth"] = station.bit_depth
        if not is_wired(camera):
            values = {key: value for key, value in values.items() if not key.startswith("trigger_")}
        if not is_simulated(camera):
            values.pop("path", None)
        self.form.show_values(values)
        for key in ("settings_file", "path"):
            self.form.fields[key].show_path(values.get(key), isinstance(camera, BaslerSource))
        self.source.setText(self._title().replace("&", "&&"))
        if self.draft.doubts():
            self.doubt.show_message(self.tr("What was taught may no longer hold. See the ⚠ tabs."))
        else:
            self.doubt.hide()

    def _title(self) -> str:
        match self.draft.station.camera:
            case BaslerSource(serial=serial):
                return self.tr("Basler {serial}").format(serial=serial[:24])
            case UsbSource(index=index):
                return self.tr("USB camera {n}").format(n=index)
            case FolderSource():
                return self.tr("Folder of images")
            case VideoSource():
                return self.tr("Video file")
            case SimulatedSource():
                return self.tr("Simulated parts")
        return self.tr("Choose a source…")

    def _apply(self, key: str, value: Any) -> None:
        camera = self.draft.station.camera
        if key == "model":
            self.draft.edit_slowly(partial(with_station_model, index=self.draft.index, model=value))
        elif key in _STATION_KEYS:
            self.draft.edit_station(**{key: value})
        elif isinstance(camera, SimulatedSource) and key == "part":
            self.draft.edit_station(camera=camera.changed(part=value, surface=SURFACES[value][0]))
        elif isinstance(camera, BaslerSource) and key == "path" and value:
            # The emulator would crop the images to its own sensor.
            first = next(find_images(Path(value)), None)
            size = read_image(first).shape[1::-1] if first else camera.size
            self.draft.edit_station(camera=camera.changed(path=value, size=size))
        elif camera:
            self.draft.edit_station(camera=camera.changed(**{key: value}))

    def _take_file(self, key: str, path: str | None) -> None:
        self.draft.attempt(partial(self._apply, key, path))

    def _fill_menu(self) -> None:
        def add(text: str, make: Callable[[], object]) -> None:
            self.menu.addAction(text.replace("&", "&&"), self.action(lambda: self._use(make())))

        def folder() -> FolderSource | None:
            return FolderSource(path=str(path)) if (path := self._ask_folder()) else None

        def video() -> VideoSource | None:
            return VideoSource(path=str(path)) if (path := self._ask_video()) else None

        self.menu.clear()
        for found in self._found:
            add(found.label, partial(found.source.changed))
        self.menu.addSeparator()
        add(self.tr("A folder of images…"), folder)
        add(self.tr("A video file…"), video)
        add(self.tr("Simulated parts"), SimulatedSource)

    def _use(self, source: object) -> None:
        old = self.draft.station.camera
        if isinstance(source, BaslerSource) and isinstance(old, BaslerSource):
            # A camera that replaces another takes over its settings.
            path = old.path if is_simulated(source) else None
            source = old.changed(serial=source.serial, path=path)
        if source:
            self.about.hide()
            self.draft.edit_station(camera=source)

    def _find(self) -> None:
        def tell(text: str) -> None:
            set_enabled(self.find_button, None)
            self.about.setText(text)
            self.about.show()

        def found(cameras: list[FoundCamera]) -> None:
            self._found = cameras
            self._fill_menu()
            some = self.tr("Cameras found: {n}. Choose one as the source.").format(n=len(cameras))
            none = self.tr(
                "No camera was found. Check its power and cable, and close pylon Viewer."
            )
            tell(some if cameras else none)

        tell(looking := self.tr("Looking for cameras…"))
        set_enabled(self.find_button, looking)
        self.tasks.run(lambda _: find_cameras(), found, tell)

    def _ask_folder(self) -> Path | None:
        return choose_folder(self, self.tr("A folder of images"))

    def _ask_video(self) -> Path | None:
        return choose_file(self, self.tr("A video file"))

    def _ask_path(self) -> Path | None:
        is_video = isinstance(self.draft.station.camera, VideoSource)
        return self._ask_video() if is_video else self._ask_folder()

    def _ask_settings(self) -> Path | None:
        return choose_file(self, self.tr("Camera settings"), self.tr("pylon settings (*.pfs)"))
