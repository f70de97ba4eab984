import numpy as np
import pytest

import stable_coresets as sc

TEXT = """# TITLE: lunch: a vote
# NUMBER ALTERNATIVES: 3
# NUMBER VOTERS: 15
# ALTERNATIVE NAME 1: Café: #1
# ALTERNATIVE NAME 2: soup, hot
# ALTERNATIVE NAME 3: pie
13: 3, {2, 1}
2: 2
"""


def read(tmp_path, text, suffix=".toi", encoding="utf-8"):
    path = tmp_path / f"lunch{suffix}"
    path.write_bytes(text.encode(encoding))
    return sc.read_preflib(path)


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", " \r\n\r\n"), TEXT.strip()])
def test_names_counts_ties_and_omissions(tmp_path, text):
    profile = read(tmp_path, text)
    assert profile.items == ("Café: #1", "soup, hot", "pie")
    assert profile.positions.tolist() == [[1, 1, 0], [3, 0, 3]]
    assert profile.counts.tolist() == [13, 2]


def test_random_ballots_are_read_as_in_python(tmp_path):
    rng, ballots, lines = np.random.default_rng(0), [], ["# NUMBER ALTERNATIVES: 40"]
    for _ in range(2000):
        ranked = rng.permutation(40)[: rng.integers(41)] + 1
        tiers = [t.tolist() for t in np.split(ranked, np.sort(rng.integers(41, size=30))) if len(t)]
        ballots.append(tiers)
        lines.append("1:" + ",".join(str(set(t) if len(t) > 1 else t[0]) for t in tiers))
    found = read(tmp_path, "\n".join(lines))
    assert (found.positions == sc.Profile(ballots, range(1, 41)).positions).all()


def test_alternatives_that_share_a_name_stay_apart(tmp_path):
    profile = read(tmp_path, TEXT.replace("pie", "soup,  hot"))
    assert profile.items[1:] == ("soup, hot (2)", "soup, hot (3)")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2: 2\n", "", "declares 15 voters, but it holds 13"),
        ("2: 2\n", "2: 2,2", "line 8 ranks the item 'soup, hot' twice"),
        ("2: 2\n", "2: 4", "line 8 holds the unknown item 4"),
        ("2: 2\n", "2: 0", "unknown item 0"),
        ("2: 2\n", "2: 2 1", "line 8 is no ballot"),
        ("1}", "1", "line 7 is no ballot"),
        ("NAME 3", "NAME 0", "names alternative 0"),
        ("NAME 3", "NAME 2", "a second time"),
        ("ALTERNATIVES: 3", "ALTERNATIVES: 999999999", "the limit is"),
        ("# NUMBER ALTERNATIVES: 3", "", "NUMBER ALTERNATIVES"),
    ],
)
def test_faults(tmp_path, old, new, cause):
    with pytest.raises(sc.InputError, match=cause):
        read(tmp_path, TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("suffix", "encoding", "cause"),
    [
        (".soi", "utf-8", "line 7 has a tie"),
        (".toc", "utf-8", "line 8 leaves out"),
        (".cat", "utf-8", "ends in none of"),
        (".toi", "latin-1", "UTF-8"),
    ],
)
def test_the_wrong_kind_of_file(tmp_path, suffix, encoding, cause):
    with pytest.raises(sc.InputError, match=cause):
        read(tmp_path, TEXT, suffix, encoding)
