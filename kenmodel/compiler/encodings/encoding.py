"""The base class of encodings, with the options that backends and exports share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.target import Target
from kenmodel.model import Model


class Choices(Protocol):
    """The user's `key=value` options."""

    def choice(self, key: str, choices: Collection[str], default: str) -> str: ...


class Instance(Protocol):
    """An encoded model."""

    def sizes(self) -> dict[str, int]:
        """Its counts by name, such as variables and clauses."""


InstanceT = TypeVar("InstanceT", bound=Instance)


@dataclass(frozen=True)
class Encoding(ABC, Generic[InstanceT]):
    """One way to encode models. Its fields are the options that backends and exports share."""

    tighten: bool = False

    CHOICES: ClassVar[Mapping[str, Collection[str]]] = {}
    """The values of each further field. Its default is "auto"."""

    @classmethod
    def from_options(cls, options: Choices, *, tighten: bool) -> Self:
        """The encoding that the options ask for. `tighten` is the default of that option."""
        chosen: dict[str, Any] = {
            key: options.choice(key, values, "auto") for key, values in cls.CHOICES.items()
        }
        said = options.choice("tighten", ("yes", "no"), "yes" if tighten else "no")
        return cls(said == "yes", **chosen)

    @abstractmethod
    def target(self) -> Target:
        """The form in which `encode` takes a model."""

    @abstractmethod
    def encode(self, model: Model, deadline: Deadline = NEVER) -> InstanceT:
        """Encode a model that has been compiled for the target."""
