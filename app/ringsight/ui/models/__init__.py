"""The Models page: train, import, measure and compare models."""
