"""Measuring a model on labelled images, by what the line would really output."""
