"""Corrections and the result cache, each in its own file so that the log keeps a single writer."""

from ringsight.store.reviews.cache import ResultCache, pack, unpack
from ringsight.store.reviews.corrections import Corrections

__all__ = ["Corrections", "ResultCache", "pack", "unpack"]
