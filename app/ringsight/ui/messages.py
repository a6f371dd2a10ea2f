"""What the lower layers word in English, as templates that the console translates for display.

The log stays English, so an old entry reads in today's language too. Text that fits no template is
shown as it is. The first template that fits wins; `names.message_text` says what the fields mean.
"""

from PySide6.QtCore import QT_TRANSLATE_NOOP

CURES = (
    QT_TRANSLATE_NOOP(
        "Messages", "Check the camera, its cable and its settings. It reconnects by itself."
    ),
    QT_TRANSLATE_NOOP(
        "Messages", "Check the cable and that the PLC runs. The link comes back by itself."
    ),
    QT_TRANSLATE_NOOP("Messages", "Make the machine safe, then release the emergency stop."),
    QT_TRANSLATE_NOOP("Messages", "Have the engineer correct the recipe and release it again."),
    QT_TRANSLATE_NOOP(
        "Messages", "The line recovers by itself. If this repeats, restart Ringsight."
    ),
    QT_TRANSLATE_NOOP("Messages", "Close other programs, or slow the machine down."),
    QT_TRANSLATE_NOOP("Messages", "Free disk space, and close any program that has the log open."),
    QT_TRANSLATE_NOOP("Messages", "Free disk space, or have the engineer keep fewer images."),
    QT_TRANSLATE_NOOP(
        "Messages", "Look at the latest rejects, then check the light, the lens and the parts."
    ),
    QT_TRANSLATE_NOOP("Messages", "Look at the top defects, and call the quality engineer."),
    QT_TRANSLATE_NOOP(
        "Messages", "Hold the parts passed since the last good check, and call the engineer."
    ),
    QT_TRANSLATE_NOOP("Messages", "Restart Ringsight, and report this message to its makers."),
    QT_TRANSLATE_NOOP("Messages", "Run the masters again."),
    QT_TRANSLATE_NOOP("Messages", "Check that the PLC's program copies ResultValid to ResultAck."),
    QT_TRANSLATE_NOOP("Messages", "Close the other program that has it open"),
    QT_TRANSLATE_NOOP("Messages", "Free some space on its disk"),
    QT_TRANSLATE_NOOP("Messages", "Restore it from a backup"),
)
COMPOSED = (
    QT_TRANSLATE_NOOP("Messages", "{cause}. {cure}"),
    QT_TRANSLATE_NOOP("Messages", "{cause}; {count} found, {allowed} allowed"),
    QT_TRANSLATE_NOOP("Messages", "{cause}, in zone {zone}"),
    QT_TRANSLATE_NOOP("Messages", "{label}, score {score} (limit {limit}), uncalibrated"),
    QT_TRANSLATE_NOOP(
        "Messages", "{label} {measures} (limit: {items}), score {score} (limit {limit})"
    ),
    QT_TRANSLATE_NOOP("Messages", "length {limit} mm"),
    QT_TRANSLATE_NOOP("Messages", "width {limit} mm"),
    QT_TRANSLATE_NOOP("Messages", "area {limit} mm²"),
)
"""Built from several strings, where each of the others mirrors one string of the source."""

MESSAGES = (
    *COMPOSED,
    *CURES,
    # Verdicts
    QT_TRANSLATE_NOOP("Messages", "PASS"),
    QT_TRANSLATE_NOOP("Messages", "FAIL"),
    QT_TRANSLATE_NOOP("Messages", "any size"),
    QT_TRANSLATE_NOOP("Messages", "No defect beyond the standard"),
    QT_TRANSLATE_NOOP("Messages", "No frame was inspected"),
    QT_TRANSLATE_NOOP("Messages", "Not inspected"),
    # Image checks
    QT_TRANSLATE_NOOP("Messages", "Too dark, or no part: grey level"),
    QT_TRANSLATE_NOOP("Messages", "Too bright: grey level"),
    QT_TRANSLATE_NOOP("Messages", "Partly unlit: evenness"),
    QT_TRANSLATE_NOOP("Messages", "Out of focus: sharpness"),
    QT_TRANSLATE_NOOP("Messages", "Nothing to inspect: the view's masks cover all of it"),
    QT_TRANSLATE_NOOP("Messages", "Wrong frame size: {width}×{height}, where {size} is expected"),
    QT_TRANSLATE_NOOP(
        "Messages", "Wrong frame size: the view reaches beyond this {width}×{height} frame"
    ),
    QT_TRANSLATE_NOOP(
        "Messages", "Wrong frame size or scale: the view is {width}×{height} px for the model"
    ),
    QT_TRANSLATE_NOOP(
        "Messages", "Wrong part size: its radius is {value} px, not {least} to {most}"
    ),
    QT_TRANSLATE_NOOP(
        "Messages", "Wrong part size or scale: the ring is {value} px round for the model"
    ),
    QT_TRANSLATE_NOOP("Messages", "No part: nothing round stands out from the background"),
    QT_TRANSLATE_NOOP("Messages", "The part is cut off by the edge of the frame"),
    QT_TRANSLATE_NOOP("Messages", "The part is partly unlit, or is not round"),
    QT_TRANSLATE_NOOP("Messages", "No part, or too dark"),
    QT_TRANSLATE_NOOP("Messages", "Too bright, or no part"),
    QT_TRANSLATE_NOOP("Messages", "{cause}: the frame is one flat grey level of {value}"),
    QT_TRANSLATE_NOOP("Messages", "The frame's pixels are {kind}, not 8-bit"),
    QT_TRANSLATE_NOOP(
        "Messages", "There is no frame to teach the checks from; capture a few first"
    ),
    # Lost and late frames, and tracking
    QT_TRANSLATE_NOOP("Messages", "No frame came within {value} s of the trigger"),
    QT_TRANSLATE_NOOP("Messages", "The camera sent an incomplete frame"),
    QT_TRANSLATE_NOOP("Messages", "The frame was not inspected within {value} s"),
    QT_TRANSLATE_NOOP("Messages", "A frame was not inspected by its deadline"),
    QT_TRANSLATE_NOOP("Messages", "The PLC moved on before the frame was taken"),
    QT_TRANSLATE_NOOP("Messages", "The trigger came while the link to the PLC was down"),
    QT_TRANSLATE_NOOP("Messages", "The recipe that the PLC asks for is not loaded"),
    QT_TRANSLATE_NOOP("Messages", "The line was not taking parts"),
    QT_TRANSLATE_NOOP("Messages", "The line was not ready"),
    QT_TRANSLATE_NOOP("Messages", "Too many verdicts were waiting for the log"),
    QT_TRANSLATE_NOOP("Messages", "Too many frames were waiting for the detector"),
    QT_TRANSLATE_NOOP("Messages", "More frames came than one part has; shorten line.group_s"),
    QT_TRANSLATE_NOOP("Messages", "The camera was not triggered with the others"),
    QT_TRANSLATE_NOOP("Messages", "The verdict could not be logged in time"),
    QT_TRANSLATE_NOOP("Messages", "The verdict did not reach the PLC"),
    QT_TRANSLATE_NOOP("Messages", "The recipe changed while the part was on the machine"),
    QT_TRANSLATE_NOOP(
        "Messages", "The part did not reach this station: it was taken off, or the machine stood"
    ),
    QT_TRANSLATE_NOOP("Messages", "The line was closed while the part was on the machine"),
    QT_TRANSLATE_NOOP("Messages", "The line stopped on an internal error"),
    QT_TRANSLATE_NOOP("Messages", "Two parts on the machine have the same ID"),
    QT_TRANSLATE_NOOP("Messages", "The PLC restarted while the part was on the machine"),
    QT_TRANSLATE_NOOP("Messages", "The PLC asked for a shot that is not in the recipe"),
    QT_TRANSLATE_NOOP("Messages", "The station was not triggered for this part"),
    QT_TRANSLATE_NOOP(
        "Messages", "The part was not seen coming in: it was on the machine before the start"
    ),
    # Cameras
    QT_TRANSLATE_NOOP("Messages", "Camera {serial}"),
    QT_TRANSLATE_NOOP("Messages", "{camera} is not connected (connected: {detail})"),
    QT_TRANSLATE_NOOP("Messages", "{camera} was unplugged"),
    QT_TRANSLATE_NOOP("Messages", "{camera} did not open"),
    QT_TRANSLATE_NOOP("Messages", "{camera} did not start"),
    QT_TRANSLATE_NOOP("Messages", "{camera} failed"),
    QT_TRANSLATE_NOOP("Messages", "{camera} keeps sending incomplete frames"),
    QT_TRANSLATE_NOOP("Messages", "There is no image or folder {path}"),
    QT_TRANSLATE_NOOP("Messages", "USB camera {value} is absent or in use"),
    QT_TRANSLATE_NOOP("Messages", "USB camera {value} stopped sending frames"),
    QT_TRANSLATE_NOOP("Messages", "The camera stopped answering"),
    QT_TRANSLATE_NOOP("Messages", "It has no camera"),
    QT_TRANSLATE_NOOP(
        "Messages",
        "The model {name} has changed since this recipe version last ran, so its scores may let "
        "bad parts pass",
    ),
    QT_TRANSLATE_NOOP("Messages", "The folder {path} is gone"),
    QT_TRANSLATE_NOOP("Messages", "The folder {path} holds no JPEG, PNG, BMP or TIFF image"),
    QT_TRANSLATE_NOOP("Messages", "There is no video file {path}"),
    # Other alarms
    QT_TRANSLATE_NOOP("Messages", "The PLC at {host}:{value} does not answer"),
    QT_TRANSLATE_NOOP(
        "Messages", "The PLC refuses {count} registers at {key} {value} of unit {unit}"
    ),
    QT_TRANSLATE_NOOP("Messages", "The PLC's heartbeat has stopped"),
    QT_TRANSLATE_NOOP("Messages", "The PLC did not acknowledge a verdict"),
    QT_TRANSLATE_NOOP("Messages", "The emergency stop is pressed"),
    QT_TRANSLATE_NOOP("Messages", "The PLC asks for recipe {value}. {cause}"),
    QT_TRANSLATE_NOOP("Messages", "No recipe has that number"),
    QT_TRANSLATE_NOOP("Messages", "{name} has other [plc] settings than this recipe"),
    QT_TRANSLATE_NOOP("Messages", "{cause} is not in force. {detail}"),
    QT_TRANSLATE_NOOP("Messages", "{name} version {value}"),
    QT_TRANSLATE_NOOP("Messages", "The detector failed: {cause}"),
    QT_TRANSLATE_NOOP("Messages", "The detector keeps failing: {cause}"),
    QT_TRANSLATE_NOOP("Messages", "The detector stopped answering"),
    QT_TRANSLATE_NOOP("Messages", "Out of memory"),
    QT_TRANSLATE_NOOP("Messages", "The line stopped: {cause}"),
    QT_TRANSLATE_NOOP("Messages", "The log does not answer"),
    QT_TRANSLATE_NOOP("Messages", "Less than {value} GB of disk is free"),
    QT_TRANSLATE_NOOP("Messages", "Images come faster than the disk of {path} takes them"),
    QT_TRANSLATE_NOOP("Messages", "Images cannot be saved. {cause}"),
    QT_TRANSLATE_NOOP("Messages", "Images of rejects were removed early, for lack of space"),
    QT_TRANSLATE_NOOP("Messages", "{count} parts in a row were rejected"),
    QT_TRANSLATE_NOOP("Messages", "The yield of the last {count} parts is {value}"),
    QT_TRANSLATE_NOOP("Messages", "{cause}, under the limit of {limit}"),
    QT_TRANSLATE_NOOP("Messages", "{cause}. Parts passed since the last good check: {count}"),
    QT_TRANSLATE_NOOP("Messages", "Master {count} should be {expected}, and was {found}"),
    QT_TRANSLATE_NOOP("Messages", "The masters were judged as expected: {items}"),
    QT_TRANSLATE_NOOP("Messages", "A master was not inspected, so the check proves nothing"),
    # Logins and releases
    QT_TRANSLATE_NOOP("Messages", "The name or the password is wrong"),
    QT_TRANSLATE_NOOP("Messages", "Too many wrong passwords; try again in {count} seconds"),
    QT_TRANSLATE_NOOP("Messages", "Choose a password of at least {count} characters"),
    QT_TRANSLATE_NOOP("Messages", "Give the engineer's own name"),
    QT_TRANSLATE_NOOP("Messages", "There is already an account {name}; choose another name"),
    QT_TRANSLATE_NOOP("Messages", "Only an engineer may do this; log in first"),
    QT_TRANSLATE_NOOP("Messages", "Only an engineer may release a recipe; log in first"),
    QT_TRANSLATE_NOOP(
        "Messages", "This recipe uses real cameras; set up an engineer account first"
    ),
    # Review, tuning and training
    QT_TRANSLATE_NOOP("Messages", "The image file is empty"),
    QT_TRANSLATE_NOOP("Messages", "The file is damaged, or is not a JPEG, PNG, BMP or TIFF image"),
    QT_TRANSLATE_NOOP("Messages", "The JPEG file is damaged ({detail})"),
    QT_TRANSLATE_NOOP("Messages", "There are no JPEG, PNG, BMP or TIFF images in {path}"),
    QT_TRANSLATE_NOOP("Messages", "There is no folder or file {path}"),
    QT_TRANSLATE_NOOP("Messages", "There is a model {name} already; choose another name"),
    QT_TRANSLATE_NOOP(
        "Messages", "{name} cannot name a model; use up to 80 letters, digits, spaces and hyphens"
    ),
    QT_TRANSLATE_NOOP("Messages", "There is no result to explain"),
    QT_TRANSLATE_NOOP("Messages", "The model found nothing here, so there is no heat map"),
    QT_TRANSLATE_NOOP(
        "Messages",
        "There is nothing to export. Call some images good, or draw a box round each defect",
    ),
    QT_TRANSLATE_NOOP(
        "Messages",
        "None of these parts has a picture from each station to inspect again. Use a folder",
    ),
    QT_TRANSLATE_NOOP(
        "Messages",
        "In that period the log has no part that {name} inspected with its present model and "
        "views. Choose a longer period, or a folder",
    ),
    # The audit trail
    QT_TRANSLATE_NOOP("Messages", "account created"),
    QT_TRANSLATE_NOOP("Messages", "account removed"),
    QT_TRANSLATE_NOOP("Messages", "alarm acknowledged"),
    QT_TRANSLATE_NOOP("Messages", "check failed"),
    QT_TRANSLATE_NOOP("Messages", "check passed"),
    QT_TRANSLATE_NOOP("Messages", "login"),
    QT_TRANSLATE_NOOP("Messages", "login refused"),
    QT_TRANSLATE_NOOP("Messages", "lot set"),
    QT_TRANSLATE_NOOP("Messages", "override"),
    QT_TRANSLATE_NOOP("Messages", "pass withdrawn"),
    QT_TRANSLATE_NOOP("Messages", "password changed"),
    QT_TRANSLATE_NOOP("Messages", "recipe changed"),
    QT_TRANSLATE_NOOP("Messages", "recipe opened"),
    QT_TRANSLATE_NOOP("Messages", "recipe released"),
    QT_TRANSLATE_NOOP("Messages", "setting changed"),
    QT_TRANSLATE_NOOP("Messages", "operator"),
    QT_TRANSLATE_NOOP("Messages", "opened from a file"),
    QT_TRANSLATE_NOOP("Messages", "changed in the file"),
    QT_TRANSLATE_NOOP("Messages", "Part {count}, log entry {value}: {cause}"),
    # These would match too much if they came earlier
    QT_TRANSLATE_NOOP("Messages", "{check} {value} (limit {limit})"),
    QT_TRANSLATE_NOOP("Messages", "{source}: {cause}"),
)
