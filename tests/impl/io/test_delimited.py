import gzip

import pytest

from coreset_theory.errors import InputError
from stable_coresets.io import ReadOptions, read_points

CLEAN = "name,x,y\nann,1,0.5\nbob,-2,1.25\ncy,3,7\n"
POINTS = [[1, 0.5], [-2, 1.25], [3, 7]]


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_points(tmp_path / name, ReadOptions(**options))

    return read


SAME = {
    "clean": (CLEAN, {}),
    "semicolons": (CLEAN.replace(",", ";"), {}),
    "tabs": (CLEAN.replace(",", "\t"), {}),
    "padding": (CLEAN.replace(",", " , "), {}),
    "byte-order mark": ("\ufeff" + CLEAN, {}),
    "mixed line endings": (CLEAN.replace("\n", "\r\n", 2), {}),
    "empty rows": (CLEAN.replace("bob", "\n,,\n  \nbob"), {}),
    "title": ("Survey of 2024\n\n" + CLEAN, {}),
    "padded title": ("Survey,,\n,,\n" + CLEAN, {}),
    "title with a number": ("Year,2024\n" + CLEAN, {"skip_lines": 1}),
    "row index": (",x,y\n0,1,0.5\n1,-2,1.25\n2,3,7\n", {}),
    "no header": ("1,0.5\n-2,1.25\n3,7\n", {}),
    "numbers as names": ("0,1\n1,0.5\n-2,1.25\n3,7\n", {"header": True}),
    "spaces": ("1 0.5\n-2 1.25\n3 7\n", {"separator": " "}),
    "hash": (CLEAN.replace("ann", "#N/A"), {}),
    "apostrophes": (CLEAN.replace("ann", "'t Hooft").replace("bob", "Jones'"), {}),
    "labels": ("name,x,y\n1_1,1,0.5\n1_2,-2,1.25\n1_3,3,7\n", {}),
    "footer": (CLEAN + "Total,2,8.75\n", {"skip_footer": 1}),
    "utf-16": (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
    "decimal commas": (
        CLEAN.replace(",", ";").replace(".", ","),
        {"separator": ";", "decimal_comma": True},
    ),
    "letter case": (CLEAN, {"columns": ("X", " y")}),
}


@pytest.mark.parametrize(("content", "options"), SAME.values(), ids=SAME)
def test_a_file_as_people_save_it_gives_the_same_points(read, content, options):
    assert read(content, **options).points.tolist() == POINTS


REFUSED = [
    ("", "empty"),
    ("x,y\n", "empty"),
    ("x,y\n1,2\nnan,3\n4,inf\n", r"2 of 3 rows.*data row 2.*--drop-missing"),
    ("x,y\n1,2\n#N/A,3\n4,5\n", r"1 of 3 rows.*--drop-missing"),
    ("x,y\n1,2\n3,oops\n4,5\n", r"'y' has 'oops' in data row 2"),
    ("x;y\n0,5;0,25\n1,5;2,5\n", "--decimal-comma"),
    ("0,5;0,25\n1,5;2,5\n", "--decimal-comma"),
    ('x,y\n"0,5",1\n"1,5",2\n', "--decimal-comma"),
    ("x\n0,5\n1,5\n2,5\n", "--decimal-comma"),
    ("x,y\n$5,1\n$6,2\n", r"'\$5'"),
    ("x,y\n1,2\n3\n4,5\n", "line 3 has 1 fields"),
    ("1,2\n3,4\n5,6,7\n8,9,10\n11,12,13\n", "line 1 holds a number"),
    ("x,y\n1,1,2\n2,3,4\n3,5,6\n", "row index"),
    ("0,1\n5,6\n7,8\n", "--header or --no-header"),
    ("land,2019,2020\nno,1,2\nse,3,4\n", "--header or --no-header"),
    ("1 2\n3 4\n", "--separator"),
    (CLEAN + "Total,2,8.75\n", "--skip-footer"),
    (b"x,y\n\xe9,1\n", "--encoding"),
    ("a,b\nx,y\n", "no numeric column"),
    ("t,x\n9007199254740993,0.5\n1,1\n", "would round"),
    ("t\n9007199254740993\n0.5\n", "would round"),
    ("t\n18446744073709551615\n1\n", "would round"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED)
def test_a_doubtful_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content)
    assert "\n" not in str(refusal.value)


def test_whatever_is_left_out_is_named(read):
    data = read("Title\n,id,x,w\n0,a,1,2\n,,,\n1,b,,1\n2,c,5,3\n", weights="w", drop_missing=True)
    assert (data.points.tolist(), data.weights.tolist()) == ([[1], [5]], [2, 3])
    assert data.skipped == {"(column 1)": "a saved row index", "id": "text"}
    assert data.dropped_rows == 1
    assert data.notes == ("passed over the title 'Title'", "empty rows passed over: 1")


def test_late_rows_are_read_like_early_ones(read):
    early = "s,x\n" + "a,1\n" * 30_000
    assert read(early + '"b,c",56.7\n').points[-1, 0] == 56.7
    with pytest.raises(InputError, match="line 30,002"):
        read(early + "a,1,2\n")


def test_large_integers_stay_exact(read):
    data = read("t,k\n1700000000000000001,2.0\n1700000000000000002,3\n")
    assert data.points.tolist() == [[1700000000000000001, 2], [1700000000000000002, 3]]


def test_gzip_is_read_and_verified(read):
    packed = gzip.compress(CLEAN.encode())
    assert read(packed, "DATA.CSV.GZ").points.tolist() == POINTS
    for damaged in (packed[:-12], packed[:-8] + bytes(4) + packed[-4:]):
        with pytest.raises(InputError, match="cannot be read"):
            read(damaged, "data.csv.gz")


def test_names_are_never_sql_and_never_collide(read):
    data = read('"a""; DROP TABLE lines; --",x,x\n1,2,3\n')
    assert data.columns == ('a"; DROP TABLE lines; --', "x (column 2)", "x (column 3)")


def test_compressed_text_counts_towards_the_limit(read, monkeypatch):
    monkeypatch.setattr("stable_coresets.io.formats.streams.MAX_TEXT_BYTES", 1000)
    with pytest.raises(InputError, match="limit of 1,000 bytes"):
        read(gzip.compress(b"1\n" * 1000), "data.csv.gz")
