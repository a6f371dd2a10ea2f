"""The log, the image archive, recipe versions and accounts. SQLAlchemy lives only here."""

from ringsight.store.store import Store

__all__ = ["Store"]
