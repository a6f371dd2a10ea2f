"""From a frame to measured detections."""
