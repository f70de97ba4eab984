"""A table is the same whether it is streamed, read into memory or read by column."""

import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coreset_theory.errors import InputError
from stable_coresets.io import ReadOptions, read_by_column, read_coreset, read_points
from stable_coresets.io.formats import delimited, parts
from stable_coresets.io.large.samples import sample_file

VERSION_1 = Path(__file__).with_name("version_1")


@st.composite
def tables(draw):
    n, rng = draw(st.sampled_from([3, 25, 1500])), np.random.default_rng(draw(st.integers(0, 99)))
    optional = {
        "nr": np.arange(n) + 7,
        "nearly": np.append(np.arange(n - 1), n + 3),
        "name": rng.choice(["a", 'b,\n"c', "d e"], n),
        "gappy": np.where(np.arange(n) == rng.integers(1, n), np.nan, rng.normal(size=n)),
    }
    chosen = draw(st.lists(st.sampled_from(sorted(optional)), unique=True))
    frame = pd.DataFrame({**{name: optional[name] for name in chosen}, "x": rng.lognormal(size=n)})
    if draw(st.booleans()):
        frame.loc[n] = [frame[name].sum() if name != "name" else "z" for name in frame]
    options = ReadOptions(
        columns=draw(st.sampled_from([None, None, ("x",)])),
        drop_missing=draw(st.booleans()),
        skip_footer=draw(st.sampled_from([None, 0, 1])),
    )
    return frame, options


def in_memory(path, options):
    data = read_points(path, options)
    return data, data.points


def by_column(path, options):
    data = read_by_column(path, options)
    return data, np.column_stack(list(data.read_columns()))


def streamed(path, options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "CHARACTERS_PER_PART", 8000)
        patch.setattr(parts, "CELLS_PER_PART", 1)
        drawn = sample_file(path, sample_file(path, 1, 0, True, options).n, 0, False, options)
    rows = sorted(zip(drawn.coreset.indices, drawn.coreset.rows, strict=True))
    return drawn.data, np.array([row[: drawn.coreset.numeric] for _, row in rows], dtype=float)


def outcome(route, path, options):
    try:
        data, points = route(path, options)
    except InputError as error:
        return str(error).removeprefix(str(path))
    return data.columns, dict(data.skipped), data.dropped_rows, points.tolist()


@settings(max_examples=12, deadline=None, derandomize=True)
@given(tables())
def test_every_route_reads_the_same(table):
    frame, options = table
    with tempfile.TemporaryDirectory() as folder:
        text, parquet = Path(folder, "p.csv"), Path(folder, "p.parquet")
        frame.to_csv(text, index=False)
        duckdb.from_df(frame).write_parquet(str(parquet))
        expected = outcome(in_memory, text, options)
        assert outcome(streamed, text, options) == expected
        for route in (in_memory, streamed, by_column):
            assert outcome(route, parquet, options) == expected


@pytest.mark.parametrize("name", ["coreset.csv", "coreset.parquet", "two_columns.csv"])
def test_coreset_files_of_version_1_open_whole(name):
    data = read_points(VERSION_1 / "data.csv", ReadOptions(keep_counters=True))
    coreset = read_coreset(VERSION_1 / name, data)
    assert coreset.points.tolist() == data.points[[11, 12, 18, 22]].tolist()
    assert coreset.weights.tolist() == [6] * 4
    assert read_coreset(VERSION_1 / name, read_points(VERSION_1 / "data.csv")).columns == ("x", "y")
