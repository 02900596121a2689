import os
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
import painting
import pillow_heif
import pytest
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

import kenmodel
from kenmodel import InputError
from kenmodel.formats import to_json
from kenmodel.formats.pictures import picture_in
from kenmodel.scanning.pages import pages_in

pillow_heif.register_heif_opener()

PUZZLE = kenmodel.generate(4, seed=1)
TEXT = kenmodel.dumps(kenmodel.Puzzle(4, 4, PUZZLE.cages))
SOLUTION = kenmodel.solve(PUZZLE).solution
BOARD = painting.painted(PUZZLE, Random(1), printed=True)
ORIENTATION = 274


def played(entries):
    return painting.painted(PUZZLE, Random(1), entries=entries)


def saved(image, format, **options):
    image.save(stream := BytesIO(), format, **options)
    return stream.getvalue()


def mirrored_with_a_tag():
    (exif := Image.Exif())[ORIENTATION] = 5
    return saved(BOARD.transpose(Image.TRANSPOSE), "JPEG", exif=exif)


def odd_exif(*tags):
    """Orientation 2, which mirrors, and then each (tag, type, count, value) as it is given."""
    entries = [struct.pack("<HHI4s", *tag) for tag in [(ORIENTATION, 3, 1, b"\2"), *tags]]
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + b"".join(entries)


def transparent(ink):
    image = Image.new("RGBA", BOARD.size, ink)
    image.putalpha(BOARD.convert("L").point(lambda grey: 255 - grey))
    return saved(image, "PNG")


FILES = {
    **{name: lambda name=name: saved(BOARD, name) for name in ("JPEG", "WEBP", "HEIF", "PDF")},
    "tagged": mirrored_with_a_tag,
    "cmyk": lambda: saved(BOARD.convert("CMYK"), "JPEG"),
    "palette": lambda: saved(BOARD.quantize(8), "PNG"),
    "one bit": lambda: saved(BOARD.convert("1", dither=Image.NONE), "PNG"),
    "16 bits": lambda: saved(Image.fromarray(np.uint16(BOARD.convert("L")) * 257), "PNG"),
    "black on nothing": lambda: transparent("black"),
    "white on nothing": lambda: transparent("white"),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file(name):
    assert [scan.puzzle for scan in kenmodel.scan(FILES[name]())] == [PUZZLE]


INCHES = (296, 3, 1, b"\2")
ODD_EXIF = {
    "no TIFF header": (b"Exif\0\0something else", False),
    "cut in its header": (b"Exif\0\0II*\0", False),
    "no end": (odd_exif(), True),
    "a resolution in words": (odd_exif((282, 2, 3, b"ab"), INCHES), True),
    "a resolution of one byte": (odd_exif((282, 1, 1, b"a"), INCHES), True),
    "a number for the maker": (odd_exif((271, 11, 1, b"\1")), True),
    "a value past the end": (odd_exif((271, 2, 99, b"\xff")), True),
    "a directory past the end": (odd_exif((34665, 4, 1, b"\xff\xff")), True),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("name", ODD_EXIF)
def test_odd_exif_data_changes_only_the_orientation(name, format):
    (exif, mirrors), corner = ODD_EXIF[name], BOARD.crop((0, 0, 90, 60))
    [plain], [odd] = pages_in(saved(corner, format)), pages_in(saved(corner, format, exif=exif))
    assert np.array_equal(odd, plain[:, ::-1] if mirrors else plain)


@pytest.mark.parametrize("orientation", range(10))
def test_each_orientation(orientation):
    (exif := Image.Exif())[ORIENTATION] = orientation
    content = saved(BOARD.crop((0, 0, 90, 60)), "JPEG", exif=exif)
    assert np.array_equal(*pages_in(content), ImageOps.exif_transpose(Image.open(BytesIO(content))))


@pytest.mark.parametrize("start", [b"\n", b"\xef\xbb\xbf", b"\xff\xfe", b" \r\n" * 300], ids=len)
def test_a_pdf_that_starts_late(start):
    content = start + blank_pdf(1)
    assert picture_in(bytes([byte]) for byte in content) == content
    assert len([*pages_in(content)]) == 1


def test_a_pdf_that_starts_late_is_a_source_and_is_not_written_over(run):
    Path("a.pdf").write_bytes(b"\xef\xbb\xbf\r\n" + saved(BOARD, "PDF"))
    assert kenmodel.load("a.pdf") == PUZZLE
    assert run("scan", "example.png", "--show", "a.pdf").err.startswith("a.pdf: --show would")


def test_a_pdf_with_several_to_a_page(run):
    puzzles = [kenmodel.generate(size, seed=n) for n, size in enumerate([4, 3, 5, 4, 6])]
    kenmodel.render(puzzles, "week.pdf", per_page=4, title="Week 1", name_line=True)
    outcome = run("scan", "week.pdf", "--json", "-o", "week.txt", "--show", "proof.pdf")
    assert [(x["puzzle"], x["page"]) for x in outcome.records] == [
        (f"week.pdf#{n}", 1 + (n == 5)) for n in range(1, 6)
    ]
    assert [*kenmodel.load_all("week.txt")] == puzzles
    assert kenmodel.load("week.pdf#2") == puzzles[1]
    assert Path("proof.pdf").read_bytes().startswith(b"%PDF")


def test_standard_output_is_the_puzzle_alone(run):
    played({(2, 3): 4}).save("a.png")
    assert run("scan", "a.png") == (0, TEXT, "")
    assert run("scan", "a.png", "--to", "keen").out == kenmodel.dumps(kenmodel.loads(TEXT), "keen")
    [record] = run("scan", "a.png", "--json", "--show", "b.png").records
    assert (record["text"], record["record"]) == (TEXT, to_json(kenmodel.loads(TEXT)))
    assert record["entries"][1] == [None, None, 4, None]
    assert Image.open("b.png").width > 1.8 * Image.open("b.png").height


def test_doubts_and_verdicts_are_said(run):
    painting.painted(kenmodel.loads("a a a\nb b b\nc c c\n\na 6+\nb 6+\nc 6x"), Random(1)).save(
        "a.png"
    )
    code, out, error = run("scan", "a.png")
    assert (code, "c 6x" in out) == (1, True)
    assert "a.png: as it was read, the puzzle has more than one solution." in error
    painting.painted(PUZZLE, Random(1), look="cursor").save("b.png")
    outcome = run("scan", "b.png", "--json")
    [record] = outcome.records
    assert record["doubts"]
    assert outcome.err.splitlines() == [f"b.png: {doubt['text']}" for doubt in record["doubts"]]
    with pytest.warns(UserWarning, match="b.png: the line between"):
        assert kenmodel.load("b.png") == PUZZLE


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("givens: r1c1=1 r1c2=2 r2c1=2\n{}a 6+\nb 6+\nc 6x", "more than one solution"),
        ("digits: 2 3 4\n{}a 9+\nb 9+\nc 9+", "no solution"),
    ],
)
def test_a_rule_that_is_not_read_gives_no_wrong_answer(rule, verdict, run):
    puzzle = kenmodel.loads(rule.format("a a a\nb b b\nc c c\n"))
    painting.painted(puzzle, Random(1)).save("a.png")
    code, out, error = run("solve", "a.png")
    assert (code, out) == (2, "") and verdict in error and "kenmodel scan -o" in error


def test_a_picture_is_a_puzzle_and_its_digits_a_grid(run):
    first = {(1, column): digit for column, digit in enumerate(SOLUTION[0], 1)}
    played(first | {(2, 1): SOLUTION[0][0]}).save("today.jpg", quality=90)
    Path("today.txt").write_text(TEXT, "utf-8")
    assert run("solve", "today.jpg", "--json").records[0]["solutions"] == [[*map(list, SOLUTION)]]
    [hint] = run("explain", "today.jpg", "--next", "--json").records
    assert hint["wrong"] == [[2, 1]]
    assert hint["steps"][-1]["placed"][0][0] > 1
    for sources in (["today.jpg"], ["today.txt", "--grid", "today.jpg"]):
        assert run("check", *sources, "--json").records[0]["wrong"] == [[2, 1]]
    assert "another puzzle" in run("check", "example-4x4", "--grid", "today.jpg").err
    assert kenmodel.loads(Path("today.jpg").read_bytes()) == PUZZLE


def test_a_picture_is_never_written_over(run):
    BOARD.save("a.png")
    before = Path("a.png").read_bytes()
    assert run("scan", "a.png", "-o", "a.png").code == 2
    assert run("scan", "a.png", "--show", "./a.png").code == 2
    assert run("convert", "a.png", "--to", "grid", "-o", "a.png").code == 2
    BOARD.save("b.png")
    assert run("scan", "--show", "a.png", "b.png").code == 2
    assert run("scan", "-o", "a.png", "b.png").code == 2
    assert Path("a.png").read_bytes() == before


@pytest.mark.parametrize("name", ["proof.png", "proof.jpg", "proof.pdf"])
def test_an_earlier_proof_may_be_replaced(name, run):
    BOARD.save("a.png")
    assert [run("scan", "a.png", "--show", name).code for _ in "12"] == [0, 0]


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


def blank_pdf(pages):
    canvas = Canvas(stream := BytesIO())
    for _ in range(pages):
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


BAD = {
    "past the limit of 100 megapixels": lambda: png_header(10_001, 10_000),
    "the picture is past the limit of 100": lambda: png_header(90_000, 90_000),
    "past the limit of 50 MB": lambda: png_header(9, 9) + bytes(50_000_000),
    "501 pages, past the limit of 500": lambda: blank_pdf(501),
    "picture is damaged": lambda: saved(BOARD, "JPEG")[:3000],
    "the picture is damaged": lambda: saved(BOARD, "HEIF")[:900],
    "PDF is damaged": lambda: b"%PDF-1.4 and no more",
    "not a PNG, JPEG": lambda: b"",
    "no puzzle was found": lambda: saved(BOARD.resize((1, 1)), "PNG"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_and_the_next_is_read(cause, run):
    Path("bad").write_bytes(BAD[cause]())
    BOARD.save("good.png")
    code, out, error = run("scan", "bad", "good.png")
    assert (code, out, error.startswith("bad: "), cause in error) == (2, TEXT, True, True)
    with pytest.raises(InputError, match=cause):
        kenmodel.scan("bad")


def test_without_the_extra_a_picture_gets_one_line(run, monkeypatch):
    BOARD.save("a.png")
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    for command in ("scan", "solve"):
        line = "a.png: reading a picture needs an extra: pip install 'kenmodel[scan]'\n"
        assert run(command, "a.png") == (2, "", line)


def test_the_libraries_load_only_for_a_picture_and_with_telemetry_off(tmp_path):
    BOARD.save(tmp_path / "a.png")
    program = """
import os, sys, kenmodel.cli.app
kenmodel.cli.app.build_app()
kenmodel.solve(kenmodel.load("example-4x4"))
assert not {"cv2", "onnxruntime", "pillow_heif"} & {*sys.modules}
seen = []
def note(event, args):
    if event == "import" and args[0] == "onnxruntime":
        seen.append(os.environ.get("ORT_DISABLE_TELEMETRY"))
    assert not event.startswith("socket."), event
sys.addaudithook(note)
kenmodel.load("a.png")
assert seen == ["1"], seen
"""
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)
