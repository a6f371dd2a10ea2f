"""Wording a failed validation so that it names the key and the cure."""

import difflib
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

_MAX_SHOWN = 8


def describe(error: ValidationError, model: type[BaseModel]) -> str:
    """One line a problem, such as `station[2].shots: should be at least 1 (found 0)`."""
    problems = error.errors()
    if newer := [p for p in problems if p["loc"] == ("format",)]:
        return f"format {newer[0]['input']!r} is unknown to this release; upgrade Ringsight"
    # A list whose only entry is faulty is also reported as too short.
    inner = {problem["loc"][:n] for problem in problems for n in range(len(problem["loc"]))}
    lines = [_line(problem, model) for problem in problems if problem["loc"] not in inner]
    return "\n".join(lines[:_MAX_SHOWN])


def _line(problem: ErrorDetails, model: type[BaseModel]) -> str:
    place = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in problem["loc"])[1:]
    found, context = problem["input"], problem.get("ctx", {})
    match problem["type"]:
        case "missing":
            cure = "is missing; add it"
        case "extra_forbidden":
            key = str(problem["loc"][-1])
            close = difflib.get_close_matches(key.lower(), set(_keys(model)), 1)
            if close == [key]:
                cure = "does not belong in this table; move it under its own heading"
            else:
                cure = "is not a known key; " + (
                    f"did you mean {close[0]}?" if close else "remove it"
                )
        case "union_tag_not_found":
            cure = "needs a kind; add one, such as the recipe reference shows"
        case "union_tag_invalid":
            cure = f"kind should be one of {context['expected_tags']} (found {context['tag']!r})"
        case "value_error":
            cure = str(context["error"])
        case "tuple_type" if isinstance(found, dict):
            cure = "should be a list; write its heading in double brackets"
        case kind:
            cure = problem["msg"].removeprefix("Input ").replace("Tuple", "list")
            cure = "should be a table" if kind in ("model_type", "dict_type") else cure
            cure += "" if isinstance(found, dict | list) else f" (found {found!r})"
    return f"{place}: {cure}" if place else cure


def _keys(annotation: Any) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _keys(field.annotation)
    for argument in get_args(annotation):
        yield from _keys(argument)
