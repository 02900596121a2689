"""The options in a backend's name."""

from collections.abc import Collection

from kenmodel.errors import InputError


class Options:
    """The part of `NAME:OPTION,…` after the colon. A backend takes out what it understands."""

    def __init__(self, backend: str, text: str = "") -> None:
        self._backend = backend
        self._left = [option.strip() for option in text.split(",") if option.strip()]
        self._offered: list[str] = []

    def word(self, choices: Collection[str], default: str) -> str:
        """The one option that is among the choices, in any letter case."""
        self._offered.extend(choices)
        found = [option for option in self._left if option.lower() in choices]
        if len(found) > 1:
            raise InputError(f"{self._backend} takes only one of {found[0]} and {found[1]}.")
        self._left = [option for option in self._left if option not in found]
        return found[0].lower() if found else default

    def first(self) -> str | None:
        """The first option, whatever it is, in its own letter case: a path, say."""
        return self._left.pop(0) if self._left else None

    def each(self, key: str) -> list[str]:
        """The value of every `key=VALUE`, in order and in its own letter case."""
        self._offered.append(f"{key}=…")
        found = [option for option in self._left if option.lower().startswith(f"{key}=")]
        self._left = [option for option in self._left if option not in found]
        return [option.partition("=")[2] for option in found]

    def flag(self, name: str) -> bool:
        """Whether this word is among the options."""
        return self.word([name], "") == name

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        """The value of `key=VALUE`, which must be among the choices."""
        value = (self.value(key, "|".join(choices)) or default).lower()
        if value not in choices and value != default:
            raise InputError(
                f"{self._backend}: {key} must be one of {', '.join(choices)}, not {value!r}."
            )
        return value

    def number(self, key: str, default: int, least: int = 0, most: int = 2**31 - 1) -> int:
        """The value of `key=N`."""
        value = self.value(key, "N")
        if value is None:
            return default
        if not (value.isdecimal() and len(value) < 20 and least <= int(value) <= most):
            raise InputError(
                f"{self._backend}: {key} must be a whole number from {least} to {most}, "
                f"not {value!r}."
            )
        return int(value)

    def value(self, key: str, shape: str) -> str | None:
        """The value of `key=VALUE`, whatever it is. Messages offer it as `key=` and the shape."""
        self._offered.append(f"{key}={shape}")
        found = [o for o in self._left if "=" in o and o.partition("=")[0].strip().lower() == key]
        if len(found) > 1:
            raise InputError(f"{self._backend}: {key} is set twice.")
        self._left = [option for option in self._left if option not in found]
        return found[0].partition("=")[2].strip() if found else None

    def finish(self) -> None:
        """Refuse any option that was not taken."""
        if self._left:
            offer = f"It takes: {', '.join(self._offered)}." if self._offered else "It takes none."
            raise InputError(f"{self._backend} has no option {self._left[0]!r}. {offer}")
