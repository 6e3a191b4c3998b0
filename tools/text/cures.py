"""Why a claim was not evaluated, in an author's words, with the comment to paste."""

import re

import numpy as np

from tools.text.algebra import BUILT_IN, described
from tools.text.definitions import defined_name
from tools.text.findings import NoCheck, Unbound, Unchecked
from tools.text.markup import Kind, Step
from tools.text.scope import BOLD, Scope
from tools.text.tex import read, tree
from tools.text.tex.tree import Name, Node, label
from tools.text.values.symbols import IDENTITY

# Words that introduce a value: anywhere in the sentence, or in an exercise right before it.
SETTING = re.compile(
    r"\b(?:let|take|set|put|fix|choose|suppose|assume|consider|define|given"
    r"|sei|seien|setzen?|wählen?|gegeben|betrachten?|definieren?)\b",
    re.IGNORECASE,
)
POSING = re.compile(r"\b(?:with|for|and|mit|für|und)\s+$", re.IGNORECASE)
SIZE = 3  # of the vectors and matrices that a cure proposes
# What a letter mostly stands for.
COUNTS = ("n", "m", "d", "N", "M", "ell")
POSITIVE = ("sigma", "gamma", "lam", "rho", "epsilon", "tau", "l", "c", "C")
EXPONENTS = ("p", "q")
VECTORS = ("a", "b", "u", "v", "w", "x", "y", "z")  # or a name that opens so, as alpha does


def explained(error: Exception, step: Step, scope: Scope) -> str:
    """The reason for an error that was raised on this step, and its cure."""
    match error:
        case NoCheck():
            return _no_check(step)
        case Unbound(name=name) if step.is_claim:
            return _unbound(name, step, scope)
        case Unchecked():
            return str(error)
        case ZeroDivisionError():
            cause = "it divides by zero"
        case OverflowError() | MemoryError():
            cause = "a number in it is too large"
        case np.linalg.LinAlgError():
            cause = "it needs a square matrix that has an inverse"
        case RecursionError():
            cause = "a function in it is defined by itself"
        case _:
            cause = "its parts do not fit together"
    meanings = _meanings(step, scope)
    return f"{cause}. {meanings}Bind other values with <!-- with x = … -->, or check its brackets"


def _no_check(step: Step) -> str:
    mark = "<!-- notation -->"
    if step.kind == Kind.NUMBER:
        mark = "<!-- quoted --> (one of label, row, date, quoted or chosen)"
    return (
        "nothing checks this. If it is a result, add <!-- = code that computes it -->. "
        "If later claims use it, <!-- given n -->, with a name for it. "
        f"If it is neither, {mark}"
    )


def defined_by(step: Step) -> list[str]:
    """The symbols that a claim would define if it were given. Empty if it is no definition."""
    chains = read(step.tex)
    names = [defined_name(chain.members[0]) for chain in chains if chain.relations[:1] == ("=",)]
    return names if len(names) == len(chains) and all(names) else []


def sets_a_value(step: Step, passage_title: str) -> bool:
    """Whether the wording introduces a value: "let σ = 1", or in an exercise "with σ = 1"."""
    in_exercise = passage_title.startswith(("Exercise", "Aufgabe"))
    return bool(SETTING.search(step.before) or (in_exercise and POSING.search(step.before)))


def from_the_notebook(step: Step, scope: Scope) -> list[str]:
    """The symbols of a claim that were taken from the notebook's variables."""
    names = {scope.bound_as(name) for chain in read(step.tex) for name in tree.labels(chain)}
    taken = names & scope.trace.used
    return sorted(name for name in taken if scope.in_notebook(name) and not scope.in_text(name))


def _meanings(step: Step, scope: Scope) -> str:
    """A sentence on what kind of thing each symbol of the claim is."""
    known = {**scope.notebook, **scope.text}
    names = sorted(scope.trace.used & known.keys()) if step.is_claim else []
    parts = []
    for name in names:
        subject = name if name in scope.text else f"the notebook’s {name}"
        parts.append(f"{subject} is {described(known[name])}")
    return f"Here {'; '.join(parts)}. " if parts else ""


def _unbound(name: str, step: Step, scope: Scope) -> str:
    """Evaluation stopped at `name`. The cure binds the claim's other unbound symbols too."""
    chains = read(step.tex)
    nodes = [node for chain in chains for node in tree.walk(chain)]
    names = list(dict.fromkeys([name, *_without_meaning(nodes, scope)]))
    bindings = "; ".join(f"{one} = {_example(one, nodes)}" for one in names)
    verb = "have" if len(names) > 1 else "has"
    message = f"{', '.join(names)} {verb} no meaning here."
    if step.comments.keys() & {"given", "if"} or not defined_by(step):
        cure = f"To check it on random values, add <!-- let {bindings} -->"
    else:
        cure = f"If this sets {' and '.join(defined_by(step))}, add <!-- given -->. "
        cure += "If it is a result, <!-- = code that computes it -->. "
        cure += f"If it is an identity, bind each symbol, as in <!-- let {bindings} -->"
    return f"{message} {cure}. If it is a hypothesis or only names something, <!-- notation -->"


def _without_meaning(nodes: list[Node], scope: Scope) -> list[str]:
    """Plain symbols that nothing binds. Indices and variables of integration need nothing."""
    settled = {"T", "delta", "ones", tree.SLOT.name, tree.RUN_INDEX.name, *IDENTITY, *BUILT_IN}
    for node in nodes:
        match node:
            case tree.Loop(index=name) | tree.Integral(variable=name) | tree.Limit(variable=name):
                settled.add(name)
            case tree.Subscripted(base, _, indices):
                settled |= {index.name for index in indices if isinstance(index, Name)}
                if any(one in scope for one in (label(node), f"{label(base)}_")):
                    settled.add(label(base))
    symbols = [label(node) for node in nodes if isinstance(node, Name) or _is_primed(node)]
    return [s for s in symbols if s not in settled and s not in scope and BOLD + s not in scope]


def _is_primed(node: Node) -> bool:
    return isinstance(node, tree.Prime) and isinstance(node.base, Name)


def _example(name: str, nodes: list[Node]) -> str:
    """Python for a value of the kind that the formula seems to want."""
    if name.startswith("inner"):
        return "lambda f, g: …"
    if name == "ones":
        return f"np.ones({SIZE})"
    letter = name.removeprefix(BOLD)
    is_vector = name.startswith(BOLD)
    for node in nodes:
        match node:
            case tree.Call(head, (_, _)) if label(head) == name:
                return "kc.Gaussian(0.7)"
            case tree.Call(head, (argument,)) if label(head) == name and label(argument):
                return "np.tanh"
            case tree.Subscripted(base) if label(base) == name:
                is_vector = True
            case tree.Norm() | tree.InnerProduct() | tree.Transposed() | tree.Power(_, Name("T")):
                is_vector |= letter.startswith(VECTORS)
    if letter in COUNTS:
        return str(SIZE)
    if letter in POSITIVE and not is_vector:
        return "some.positive()"
    if len(letter) == 1 and letter.isupper():
        return f"some.psd({SIZE})"
    if letter in EXPONENTS:
        return "some.integer(1, 4)"
    return f"some.real({SIZE})" if is_vector else "some.real()"
