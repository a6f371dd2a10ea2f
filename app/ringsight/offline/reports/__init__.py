"""Reports and exports of the log."""
