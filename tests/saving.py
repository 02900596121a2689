"""The ways in which people and their editors save a text, for every reader's tests."""

from itertools import combinations


def replacing(old, new):
    return lambda text: text.replace(old, new)


def under(title):
    return lambda text: title + text


# The ways within a group exclude one another. Groups apply in this order.
GROUPS = [
    {
        "comment lines": lambda text: "# 4 by 4\n" + text.replace("\n", "\n# 7+ next\n// 12\n"),
        "comments after": replacing("\n", " # cage #1, 3+\n"),
        "slashes after": replacing("\n", " // a note\n"),
    },
    {
        "title": under("My first puzzle (easy)\n"),
        "one-word title": under("Easy\n\n"),
        "title of four words": under("The puzzle for Monday\n"),
        "numbered title": under("Puzzle 7\n"),
        "underlined title": lambda text: "Monday\n----------\n" + text + "===\n",
        "date as title": under("2020-02-29\n"),
        "size as title": under("4x4\n"),
        "two titles": under("Grüße – no. 7\nset by Ann, 2020\n\n"),
        "markdown": lambda text: f"```text\n{text}```\n",
    },
    {"capitals": str.upper, "small letters": str.lower},
    {
        "tabs": replacing(" ", "\t"),
        "no-break spaces": replacing(" ", "\xa0"),
        "wide spaces": replacing(" ", "   "),
    },
    {
        "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
        "indented": lambda text: "  " + text.replace("\n", " \t\n  "),
    },
    {"no final newline": str.rstrip, "dos end of file": lambda text: text + "\x1a"},
    {"crlf": replacing("\n", "\r\n"), "cr": replacing("\n", "\r")},
    {
        "utf-8 mark": lambda text: text.encode("utf-8-sig"),
        "utf-16": lambda text: text.encode("utf-16"),
        "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
        "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
        "windows-1252": lambda text: text.replace("−", "–").encode("cp1252"),
    },
]


def variations(text, spellings=(), without=(), pairs=True):
    """The names and bytes of the text saved in each way, and in each pair of ways.

    `spellings` are further groups, which apply first.
    """
    groups = enumerate([*spellings, *GROUPS])
    ways = [(n, *way) for n, group in groups for way in group.items() if way[0] not in without]
    both = [(a, b) for a, b in combinations(ways, 2) if pairs and a[0] != b[0]]
    for chosen in [(way,) for way in ways] + both:
        saved = text
        for _, _, change in chosen:
            saved = change(saved)
        names = " and ".join(name for _, name, _ in chosen)
        yield names, saved if isinstance(saved, bytes) else saved.encode()


def misread(variations, read, expected):
    """The variations that give anything else, with what they give."""
    found = {}
    for names, data in variations:
        try:
            found[names] = read(data)
        except Exception as error:
            found[names] = error
    assert found
    return {names: result for names, result in found.items() if result != expected}
