"""The two detectors' networks. Importing any module here loads torch."""
