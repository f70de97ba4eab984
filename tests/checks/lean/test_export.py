import re
from dataclasses import replace
from fractions import Fraction

import pytest
from click.testing import CliRunner

from coreset_checks.lean import lean_file, missing
from coreset_cli import main
from coreset_theory import (
    Center,
    Centers,
    Count,
    InputError,
    Instance,
    Points,
    Real,
    claim,
    definition,
    dist,
    exists,
    forall,
    implies,
    log,
    maximum,
    minimum,
    stable,
    strong,
    weak,
)
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import term
from coreset_theory.proofs.proof import Split, Step, Sum

STANDARD = "depends on axioms: [propext, Classical.choice, Quot.sound]"


@claim(id='x -/\n#eval IO.println "ran" /-')
def odd_names(P: Points, fun: Center, d: Real, R: Real, cost: Real):
    """-/ axiom cheat : False"""
    return implies((d > 0) & (R > cost), (d + R - cost) * P.cost(fun) >= 0)


@claim
def namesake(i: Instance, eps: Real):
    @definition
    def strong(i: Instance, eps: Real):
        return forall(lambda x: i.cost_q(x) <= eps * i.cost_p(x))

    return implies(strong(i, eps), i.opt_q <= eps * i.opt_p)


@claim
def restricted(i: Instance, A: Centers, eps: Real):
    j = i.restrict(A)
    return implies((eps >= 0) & strong(i, eps), j.opt_q <= (1 + eps) * j.opt_p)


@claim
def some_point_is_good(P: Points):
    return exists(lambda p: P.cost(p) <= 2 * P.opt, among=P)


@claim
def jensen(P: Points, x: Center):
    return P.cost(x) ** 2 <= P.average(lambda p: dist(p, x) ** 2)


@claim
def whole(m: Count):
    return implies(m > 1, m >= 2)


@claim
def extremes(a: Real, b: Real, c: Real):
    return 2 * minimum(c, a, b) + 0 * c <= maximum(b, a) + minimum(a, b) + abs(a - c)


@claim
def same_place(A: Centers, x: Center, y: Center):
    return implies((x == y) & A.contains(x), A.contains(y))


@claim(sample_size=10, probability=Fraction(2, 3))
def ten_draws(i: Instance, x: Center):
    return i.cost_q(x) <= 3 * i.cost_p(x)


@claim(space="l1", sample_size=lambda eps: 10 / eps**2, probability=Fraction(4, 5))
def weak_sample(i: Instance, eps: Real):
    return implies((eps > 0) & (eps <= Fraction(1, 5)), weak(i, eps / 6, 4 * eps))


@claim(sample_size=1, probability=Fraction(1, 2))
def random_point(i: Instance):
    return i.cost_p(i.Q.median) <= 3 * i.opt_p


def with_spare_steps(theorem):
    """Lean checks a step even if no sum uses it. These are rules that few proofs need."""
    P, a, b = tree.Set("P"), tree.Variable("a"), tree.Variable("b")
    mu, p = tree.Median(P, ()), tree.Variable("p", 1, k=1)
    spare = (
        Step("least_point", (tree.Average(P, p, tree.Cost(P, p)),), (a,)),
        Step("between", (mu, a, tree.Variable("anywhere")), (b,)),
        Step("majority", (mu, tree.Cuts((a,), (b,)))),
    )
    [proof] = theorem.refutations
    return replace(theorem, refutations=(replace(proof, steps=(*proof.steps, *spare)),))


@claim(k=2)
def two_centers(i: Instance, eps: Real):
    return implies((eps > 0) & (eps <= Fraction(1, 5)) & strong(i, eps), stable(i, eps, 4 * eps))


@claim
def logarithm(t: Real):
    return implies(t > 0, log(t) <= t - 1)


@pytest.mark.parametrize(
    ("outside", "lack"),
    [(two_centers, "several points"), (logarithm, "log"), ("movement", "the rule coupling")],
)
def test_a_claim_outside_the_fragment_is_refused(proof_of, outside, lack):
    theorem = proof_of(outside)
    assert lack in missing(theorem)
    with pytest.raises(InputError, match=lack):
        lean_file([theorem])


def test_a_proof_without_multipliers_is_refused(proof_of):
    theorem = proof_of("prop-2.3")
    assert missing(theorem) is None
    by_solver = tuple(replace(each, contradiction=None) for each in theorem.refutations)
    assert "solver" in missing(replace(theorem, refutations=by_solver))


def test_names_stay_text(proof_of):
    text = lean_file([proof_of(odd_names)])
    assert all(line.startswith("-- ") for line in text.splitlines() if "#eval" in line)
    assert "(d_ : R)" in text and "(fun_ : X)" in text
    assert not re.search(r"\b(sorry|axiom|native_decide)\b", text)


def test_only_the_papers_notion_gets_its_name(proof_of):
    assert "Strong d P Q" not in lean_file([proof_of(namesake)])
    assert "Strong d P Q ε" in lean_file([proof_of(restricted)])


@pytest.mark.slow
def test_the_command_writes_what_it_can(tmp_path):
    out = tmp_path / "Ledger.lean"
    outcome = CliRunner().invoke(main, ["verify", "prop-2.3", "movement", "--lean", str(out)])
    assert outcome.exit_code == 0
    assert "--lean leaves out movement: the export lacks the rule coupling." in outcome.output
    assert re.findall("#print axioms (.*)", out.read_text("utf-8")) == ["claim_prop_2_3"]


@pytest.mark.slow
def test_lean_accepts(proof_of, lean):
    own = [odd_names, namesake, restricted, some_point_is_good, jensen, whole, extremes, same_place]
    theorems = [proof_of(each) for each in (*own, ten_draws, weak_sample, random_point)]
    theorems.append(with_spare_steps(proof_of("lemma-4.6")))
    outcome = lean(lean_file(theorems))
    assert outcome.returncode == 0, outcome.stdout
    assert " ".join(outcome.stdout.split()).count(STANDARD) == len(theorems)


def with_a_doubled_multiplier(contradiction):
    if isinstance(contradiction, Split):
        cases = tuple(map(with_a_doubled_multiplier, contradiction.cases))
        return replace(contradiction, cases=cases)
    if isinstance(contradiction, Sum):
        first, *others = contradiction.products
        doubled = replace(first, coefficient=2 * first.coefficient)
        return replace(contradiction, products=(doubled, *others))
    return contradiction


@pytest.mark.slow
def test_lean_rejects_a_changed_multiplier_or_constant(proof_of, lean):
    theorem = proof_of("prop-2.1b")
    [proof] = theorem.refutations
    changed = replace(proof, contradiction=with_a_doubled_multiplier(proof.contradiction))

    def halved(node):
        return tree.substitute(node, {term(4): term(2)})

    steps = tuple(replace(s, arguments=tuple(map(halved, s.arguments))) for s in proof.steps)
    false = theorem.conjecture.saying(halved(theorem.conjecture.body))
    wrong = [
        replace(theorem, id="multiplier", refutations=(changed,)),
        replace(theorem, id="false", conjecture=false, refutations=(replace(proof, steps=steps),)),
    ]
    outcome = lean(lean_file([theorem, *wrong]))
    assert outcome.returncode == 1
    axioms = dict(re.findall(r"'Coreset.claim_(\w+)' depends on axioms: ([^\]]*)", outcome.stdout))
    failed = {name: "sorryAx" in used for name, used in axioms.items()}
    assert failed == {"prop_2_1b": False, "multiplier": True, "false": True}
