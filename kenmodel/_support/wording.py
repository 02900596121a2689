"""Plurals for messages."""


def counted(number: int, noun: str) -> str:
    """Such as "1 solution" and "2,000 solutions"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
