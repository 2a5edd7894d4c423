"""Frozen records with keyword fields. `dataclasses` would add a tenth to a short run."""

from typing import Any, Self, dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Record:
    """A field whose name starts with `_` is neither shown nor compared."""

    def __init__(self, **values: Any) -> None:
        cls = type(self)
        if unknown := values.keys() - cls.__annotations__.keys():
            raise TypeError(f"{cls.__name__} has no field {min(unknown)!r}")
        for name in cls.__annotations__:
            self.__dict__[name] = values[name] if name in values else getattr(cls, name)

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self.__dict__ | changes)

    def _public(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if not name.startswith("_")}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._public() == other._public()

    def __hash__(self) -> int:
        return hash(tuple(self._public().values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._public().items())
        return f"{type(self).__name__}({fields})"
