"""Where the model looked, for an image under review."""

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Box, Pixels
from ringsight.offline.review.items import Item
from ringsight.vision.models import open_model


class HeatMaps:
    """Slow, and for one thread at a time. It keeps the network that it used last."""

    def __init__(self) -> None:
        self._hash = ""

    def over(self, item: Item, pixels: Pixels, box: Box | None) -> Pixels:
        """The image under the heat of the detection with this box, or else of the leading one."""
        from ringsight.vision.explaining import Explainer, overlay_heat  # Loads torch.

        if item.finding is None or item.setup is None:
            raise RingsightError("There is no result to explain")
        shot, (recipe, station) = item.finding.shot, item.setup
        if not shot.detections:
            raise RingsightError("The model found nothing here, so there is no heat map")
        rejecting = {spot.box for spot in item.finding.spots if spot.rejects}
        detection = max(shot.detections, key=lambda d: (d.box == box, d.box in rejecting, d.score))
        if self._hash != shot.model_hash:
            model = open_model(recipe.model_of(station))
            if model.hash != shot.model_hash:
                raise RingsightError("The model that judged this image has been replaced since")
            self._explainer, self._hash = Explainer(model), model.hash
        return overlay_heat(pixels, self._explainer.heat_map(pixels, station, detection))
