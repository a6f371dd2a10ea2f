"""The base of every value that users write in a file."""

import unicodedata
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, StringConstraints

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Settings(BaseModel):
    """Frozen and strict: a misspelt key is an error, since ignoring it could loosen a limit."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def changed(self, **changes: Any) -> Self:
        """A copy with some fields replaced. Unlike `model_copy`, it is validated."""
        return type(self).model_validate(dict(self) | changes)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What two spellings of one class, station or zone share: `Black spot` is `black_spot`."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "_".join(plain.replace("_", " ").replace("-", " ").split())
