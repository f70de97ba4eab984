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
    "decimal commas unasked": (CLEAN.replace(",", ";").replace(".", ","), {}),
    "decimal commas, no header": ("1;0,5\n-2;1,25\n3;7\n", {}),
    "quoted decimal commas": ('x,y\n1,"0,5"\n-2,"1,25"\n3,7\n', {"decimal_comma": True}),
    "a comma in a name": ("x;y, in m\n1;0,5\n-2;1,25\n3;7,0\n", {}),
    "declared separator": ("sep=:\n" + CLEAN.replace(",", ":"), {}),
    "aligned": ("  1  0.5\n -2  1.25\n  3  7 \n", {"separator": " "}),
    "stray quote": (CLEAN.replace("ann", '5" disk'), {}),
    "ragged footer": (CLEAN + "\nSource: a survey\n", {"skip_footer": 1}),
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
    ("x\ty\n0,5\t0,25\n1,5\t2,5\n", "--decimal-comma"),
    ("town;n\na;1.250\nb;980\nc;12.400\n", "'1.250'.*--decimal-comma.*--decimal-point"),
    ("town;n\na;1,250\nb;980\nc;12,400\n", "'1,250'.*--decimal-comma"),
    ("n\n980\n1.250\n", "--decimal-point"),
    ("x;y\n" + "1;2\n" * 1500 + "1.250;3\n", "data row 1,501.*--decimal-point"),
    ("x;y\n0,5;1\n1.5;2\n", "not a number"),
    ("1,a;2\n3,b;4\n", "choose with --separator"),
    ('x,y\n1,"a\n2,b\n', "never closed"),
    pytest.param("x,y\n1,a\n2," + "b" * 2_100_000 + "\n", "line 3 .*2,000,000", id="long line"),
    (CLEAN + "Mean,0.67,2.9\n", "--skip-footer"),
    ('x,y\n"0,5",1\n"1,5",2\n', "--decimal-comma"),
    ("x\n0,5\n1,5\n2,5\n", "--decimal-comma"),
    ("x,y\n$5,1\n$6,2\n", r"'\$5'"),
    ("x,y\n1,2\n3\n4,5\n", "line 3 has 1 fields"),
    ("1,2\n3,4\n5,6,7\n8,9,10\n11,12,13\n", "line 1 has 2 fields.*--skip-lines"),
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


def test_a_tsv_is_split_at_tabs_and_decimal_commas_never_split(read):
    assert read("x\ttags\n1\ta,b,c\n3\td,e,f\n", "data.tsv").points.tolist() == [[1], [3]]
    assert read("1,5\n2,25\n", decimal_comma=True).points.tolist() == [[1.5], [2.25]]


@pytest.mark.parametrize(
    ("last", "comma", "first"),
    [("980", True, 1250), ("980", False, 1.25), ("0.5", None, 1.25), ("2.000,5", None, 1250)],
)
def test_an_option_or_another_number_settles_what_a_point_marks(read, last, comma, first):
    assert read(f"a;n\nx;1.250\ny;{last}\n", decimal_comma=comma).points[0, 0] == first


def test_python_callers_are_told_how_to_give_an_option(read):
    with pytest.raises(InputError, match="drop_missing=True"):
        read("x,y\n1,\n2,3\n")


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


def test_a_line_just_within_the_limit_is_read_wherever_it_is(read):
    rows = "1,a\n" * 600_000
    assert read(f"x,y\n{rows}2,{'b' * 1_900_000}\n3,c\n").shape == (600_002, 1)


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
