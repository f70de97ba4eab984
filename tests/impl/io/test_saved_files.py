import datetime

import pytest
import xlsxwriter

from coreset_theory.errors import InputError
from stable_coresets.io import MetricOptions, ReadOptions, read_coreset, read_points
from stable_coresets.io.formats import delimited
from stable_coresets.io.points.groups import read_item_groups
from stable_coresets.io.spaces import read_in_metric


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="data.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return saved


@pytest.fixture
def workbook(tmp_path):
    def workbook(stray=None, **sheets):
        path = tmp_path / "book.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for i, row in enumerate(rows, 1):
                    sheet.write_row(i, 1, row)
                    if "#DIV/0!" in row:
                        sheet.write_formula(i, 1 + row.index("#DIV/0!"), "=1/0", None, "#DIV/0!")
                if stray:
                    sheet.write(stray, 1)
        return path

    return workbook


def test_a_sheet_with_a_title_dates_and_an_error(workbook):
    day = datetime.date(2020, 1, 2)
    rows = [["Sales"], [], ["day", "x", "y"], [day, 0.1, 2], [day, "#DIV/0!", 3], [day, 4, 5]]
    path = workbook(blank=[], sales=rows)
    with pytest.raises(InputError, match="data row 2; --drop-missing"):
        read_points(path)
    data = read_points(path, ReadOptions(drop_missing=True, decimal_comma=True))
    assert (data.points.tolist(), data.file_rows.tolist()) == ([[0.1, 2], [4, 5]], [0, 2])
    with pytest.raises(InputError, match="line 6 has the error #DIV/0!"):
        read_in_metric(path, MetricOptions("hamming"))


def test_formulas_that_were_never_computed_are_refused(workbook):
    with pytest.raises(InputError, match="no stored value"):
        read_points(workbook(one=[["x", "twice"], [4, "=B3*2"]]))


def test_sheets_are_chosen_and_limited(workbook, saved):
    path = workbook(one=[[1]], two=[["Votes"], ["a", "b"], ["b", "a"]])
    with pytest.raises(InputError, match="--sheet"):
        read_points(path)
    read = read_in_metric(path, MetricOptions("kendall"), ReadOptions(sheet="TWO"))
    assert read.data.points.tolist() == [[0, 1], [1, 0]]
    with pytest.raises(InputError, match="column XFD and row 1,048,576"):
        read_points(workbook("XFD1048576", one=[[1]]))
    with pytest.raises(InputError, match=r"no \.xlsx workbook"):
        read_points(saved("1,2\n", "text.xlsx"))


def test_trees_and_matrices_in_a_workbook(workbook, saved):
    path = workbook(d=[["Miles"], ["", "a", "b"], ["a", 0, 2.5], ["b", 2.5, 0]])
    assert read_in_metric(path, MetricOptions("matrix")).spell(1) == "b"
    path = workbook(edges=[["one", "other", "miles"], ["a", "b", 2.5]])
    read = read_in_metric(saved("a\nb\n"), MetricOptions("tree", tree=path))
    assert list(read.metric.vertices.codes) == ["a", "b"]


def test_baskets_below_a_title_or_beside_an_index(saved):
    sets, baskets = MetricOptions("jaccard"), "tea,jam\ntea\njam,egg\n"
    path = saved("Shopping\n" + baskets)
    with pytest.raises(InputError, match="--skip-lines 1"):
        read_in_metric(path, sets)
    assert read_in_metric(path, sets, ReadOptions(header=False)).data.points.shape == (4, 4)
    path = saved(",0,1\n0,tea,jam\n1,tea,\n2,jam,egg\n")
    with pytest.raises(InputError, match="--skip-lines 1"):
        read_in_metric(path, sets)
    assert read_in_metric(path, sets, ReadOptions(header=True)).data.columns == (
        "egg",
        "jam",
        "tea",
    )


def test_a_coreset_and_groups_saved_again(saved):
    text = "Mine;;;\n;CORESET_V1_INDEX;coreset_v1_weight;X\n0;3,0;2,5;0,5\n;;;\n"
    data = read_points(saved("x\n1\n"))
    coreset = read_coreset(saved(text, "q.csv"), data, ReadOptions(decimal_comma=True))
    assert (coreset.points.tolist(), coreset.weights.tolist()) == ([[0.5]], [2.5])
    path = saved("Teams;;\n;Item ;Team\n0;a;red\n1;b;blue\n")
    assert read_item_groups(path, "ab", ReadOptions()) == {"a": "red", "b": "blue"}
    with pytest.raises(InputError, match="letter case"):
        read_item_groups(saved("a,red\nb,Red\n"), "ab", ReadOptions())


@pytest.mark.parametrize(
    ("top", "last"),
    [("T,,\n", "c,,7"), ("T,,\n\n", "c,6,7")]
    + [("", last) for last in ("c,1_2,3", "c,NA,3", f"c,{2**53 + 1},3", ",,", "Total,1,2")],
)
def test_typed_columns_read_as_text_does(saved, monkeypatch, top, last):
    def outcome():
        try:
            data = read_points(path, ReadOptions(drop_missing=True))
        except InputError as error:
            return str(error)
        return data.points.tolist(), data.columns, data.skipped, data.notes, data.dropped_rows

    path = saved(top + "name,x,y\n" + "a,1,2\n" * 250 + last + "\n")
    expected = outcome()
    monkeypatch.setattr(delimited, "_plain_columns", lambda text, layout: set())
    assert outcome() == expected
