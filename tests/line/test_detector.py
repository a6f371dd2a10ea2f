import queue
import threading

from ringsight.line.detector import Detector
from ringsight.line.selftest.cards import card
from ringsight.line.tracker import Part, Ticket


class Batching:
    """Reads cards as a graphics card would, several frames at once."""

    name, together = "batching", 3

    def __init__(self, engine):
        self._engine, self.sizes = engine, []

    def cut(self, sight):
        return [sight.cut(window) for window in sight.windows]

    def start(self, frames, floor, _iou):
        self.sizes.append(len(frames))
        return lambda: [self._engine.detect(windows, floor) for windows in frames]


def test_waiting_frames_go_together_and_each_shot_keeps_its_ticket(plant):
    version = plant.store.recipes.adopt(plant.recipe("g", "g"))
    engine, loaded, shots = Batching(plant.engine), threading.Event(), queue.SimpleQueue()
    detector = Detector(
        version.recipe, lambda _: loaded.wait() and engine, lambda *given: shots.put(given)
    )
    tickets = [Ticket(Part(number, version, 0), number % 2, 0) for number in range(4)]
    for number, ticket in enumerate(tickets):
        detector.submit(ticket, card(number, defect=1) if number == 1 else card(number))
    loaded.set()
    came = [shots.get(timeout=120) for _ in tickets]
    detector.close()
    detector.join(60)
    assert [ticket for ticket, _, _ in came] == tickets
    assert [(shot.station, len(shot.detections)) for _, shot, _ in came] == [
        ("S1", 0),
        ("S2", 1),
        ("S1", 0),
        ("S2", 0),
    ]
    assert engine.sizes == [3, 1]
