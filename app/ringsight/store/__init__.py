"""The log and the image archive. SQLAlchemy lives only here."""
