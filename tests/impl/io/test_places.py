"""Errors point at the right line or row, whatever words the file holds."""

import pytest

import stable_coresets as sc
from stable_coresets.io import ReadOptions, read_points
from stable_coresets.io.formats import delimited
from stable_coresets.io.points.finite_spaces import read_distances, read_tree


@pytest.mark.parametrize(
    ("row", "message"),
    [("1,line 7", "'line 7' in data row 3,001,"), ("1,2,3", "line 3,002 ")],
)
def test_a_late_part_counts_from_the_start_of_the_file(tmp_path, monkeypatch, row, message):
    monkeypatch.setattr(delimited, "CHARACTERS_PER_PART", 4_000)
    path = tmp_path / "p.csv"
    path.write_text("x,y\n" + "1,2\n" * 3_000 + row + "\n1,2\n")
    with pytest.raises(sc.InputError, match=message):
        read_points(path)


def test_the_first_edge_to_close_a_cycle_is_blamed(tmp_path):
    path = tmp_path / "tree.csv"
    path.write_text("a,b\na,b\nb,c\na,b\n")
    with pytest.raises(sc.InputError, match=r"^line 2: the tree has a cycle"):
        read_tree(path, ReadOptions())


def test_a_broken_triangle_is_given_in_the_files_names(tmp_path):
    path = tmp_path / "distances.csv"
    path.write_text("a,b,c\n0,1,5\n1,0,1\n5,1,0\n")
    with pytest.raises(sc.InputError, match="where 0 is 'a', 1 is 'b', 2 is 'c'"):
        read_distances(path, ReadOptions())
