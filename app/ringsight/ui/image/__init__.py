"""Showing an image with its defects."""
