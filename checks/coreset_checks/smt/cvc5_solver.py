"""The adapter for cvc5, which gives a second opinion on each proof."""

import cvc5


def second_opinion(scripts: str, seconds: float) -> str:
    """cvc5's answer to SMT-LIB scripts with (reset) between them: unsat only if it is to each."""
    answers = {_answer(script, seconds) for script in scripts.split("(reset)\n")}
    return next(answer for answer in ("sat", "unknown", "unsat") if answer in answers)


def _answer(script: str, seconds: float) -> str:
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("tlimit-per", str(int(seconds * 1000) + 1))
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "proof")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.strip() if output.strip() in ("sat", "unsat") else "unknown"
