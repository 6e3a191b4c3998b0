"""TeX has many ways to write one thing. Here each is turned into the one that the parser knows."""

import re
import unicodedata

RELATIONS = {
    "=", "<", ">", "<=", ">=", "!=", r"\approx", r"\to", r"\sim", r"\in", r"\notin",
    r"\subseteq", r"\succeq", r"\succ", r"\preceq", r"\prec",
}  # fmt: skip
IMPLICATIONS = {r"\implies", r"\iff"}
GREEK = re.compile(
    r"\\(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho"
    r"|sigma|tau|upsilon|phi|varphi|chi|psi|omega|ell)$"
)
# Symbols whose name in Python is not their command's.
NAMES = {
    r"\lambda": "lam", r"\#": "count", r"\infty": "oo", r"\emptyset": "empty", r"\angle": "angle",
    "*": "star", "+": "plus", "-": "minus",
}  # fmt: skip
ACCENTS = {
    r"\mathbf": "bf", r"\mathcal": "cal", r"\mathbb": "bb", r"\mathfrak": "frak",
    r"\hat": "hat", r"\tilde": "tilde", r"\bar": "bar", r"\dot": "dot", r"\check": "check",
}  # fmt: skip

_OTHER_FORMS = {
    r"\frac": r"\tfrac \dfrac \cfrac",
    r"\binom": r"\tbinom \dbinom",
    r"\mathbf": r"\bm \boldsymbol \pmb \vec \underline \overrightarrow \bold",
    r"\mathbb": r"\mathds \mathbbm \Bbb",
    r"\mathcal": r"\mathscr",
    r"\hat": r"\widehat",
    r"\tilde": r"\widetilde",
    r"\bar": r"\overline",
    r"\epsilon": r"\varepsilon",
    r"\theta": r"\vartheta",
    r"\rho": r"\varrho",
    r"\emptyset": r"\varnothing ∅",
    r"\infty": "∞",
    "=": r"\equiv \coloneqq \coloneq \eqqcolon \triangleq := =:",
    "<=": r"\le \leq \leqslant \leqq ≤",
    ">=": r"\ge \geq \geqslant \geqq ≥",
    "!=": r"\ne \neq ≠",
    "<": r"\lt",
    ">": r"\gt",
    r"\approx": r"\simeq \doteq \thickapprox ≈",
    r"\to": r"\rightarrow \longrightarrow →",
    r"\in": "∈",
    r"\subseteq": r"\subset",
    r"\succeq": r"\succcurlyeq",
    r"\preceq": r"\preccurlyeq",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒",
    r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔",
    "|": r"\vert",
    r"\|": r"\Vert \parallel ‖",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\langle": "⟨",
    r"\rangle": "⟩",
    r"\cdot": r"\bullet \cdotp · ⋅",
    r"\times": "×",
    "/": r"\div",
    "-": "− –",
    r"\pm": "±",
    "*": r"\ast \star",
    ",": r"\mid ;",
    ":": r"\colon",
    r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm ... …",
    r"\quad": r"\qquad \land \wedge",
    r"\top": r"\intercal ⊤",
    r"\max": r"\sup",
    r"\min": r"\inf",
    r"\log": r"\ln",
    r"\operatorname{gcd}": r"\gcd",
    r"\operatorname{log_10}": r"\lg",
    r"\text{for all}": r"\forall",
}
SAME = {other: form for form, others in _OTHER_FORMS.items() for other in others.split()}

# Functions that are set upright, each with its names in English and German.
_OPERATORS = {
    "tr": "tr|Tr|trace|Spur|spur",
    "rank": "rank|rk|Rang|rang|rg",
    "sign": "sign|sgn",
    "gcd": "gcd|ggT",
    "lcm": "lcm|kgV",
    "diag": "diag",
    "det": "det",
    "exp": "exp",
}
_GRID = r"(?:[pbBvV]?matrix|smallmatrix|array|cases)"
GRID = re.compile(rf"\\begin\{{{_GRID}\}}.*?\\end\{{{_GRID}\}}", re.DOTALL)
_ROWS = r"(?:align|aligned|flalign|gather|gathered|multline|split|eqnarray|equation|displaymath)\*?"
_SIZE = r"\\(?:left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])"
_OPENS = r"\\(?:left|[bB]igg?l)\s*"
_CLOSES = r"\\(?:right|[bB]igg?r)\s*"
_END = r"(?![a-zA-Z])"
_UPRIGHT_T = r"\\(?:mathrm|mathsf|text|textsf|rm|sf)\s*(?:T|\{\s*T\s*\})"
_DECIMAL = r"\s*(\d+(?:\.\d+)?)\s*"

# Each pattern with its replacement, in the order in which they are applied.
_REWRITES = [
    # Rows, environments and labels.
    (r"\\\\\*?(\[[\d.-]+\s*[a-z]{2}\])?", r" \\newline "),
    (r"_\s*\{\s*(?:=:|\\eqqcolon)", "_{"),  # under a brace, this only gives a name
    (r"(?<!\\)%.*", ""),  # a comment, to TeX
    (rf"\\(?:begin|end)\{{{_ROWS}\}}", " "),
    (r"\\begin\{align(?:ed)?at\*?\}\{\d+\}|\\end\{align(?:ed)?at\*?\}", " "),
    (r"\\(begin|end)\{dcases\}", r"\\\1{cases}"),
    (r"(\\begin\{array\})\{[^}]*\}", r"\1"),
    (r"\\(?:tag|label|hspace|vspace)\*?\{[^}]*\}", " "),
    # Sized bars say which of them open, and sized angles that they are no inequalities.
    (rf"{_OPENS}(?:\\\||\\Vert{_END})", r"\\lVert "),
    (rf"{_CLOSES}(?:\\\||\\Vert{_END})", r"\\rVert "),
    (rf"{_OPENS}(?:\||\\vert{_END})", r"\\lvert "),
    (rf"{_CLOSES}(?:\||\\vert{_END})", r"\\rvert "),
    (rf"{_OPENS}<", r"\\langle "),
    (rf"{_CLOSES}>", r"\\rangle "),
    # Sizes, styles and narrow spaces.
    (rf"{_SIZE}\.?", " "),
    (rf"\\(?:(?:display|text|script)style|(?:no)?limits|nonumber|notag|hline|small){_END}", " "),
    (rf"\\[,;:!> \n]|~|\\(?:thinspace|enspace|allowbreak|strut){_END}", " "),
    # Negations, old font commands, transposes, primes, and the upright d and e.
    (rf"\\not\s*(?:=|\\equiv{_END})", r"\\ne "),
    (rf"\\not\s*\\in{_END}", r"\\notin "),
    (r"\{\s*\\rm\s+([^{}]*)\}", r"{\\mathrm{\1}}"),
    (r"\{\s*\\bf(?![a-zA-Z])", r"\\mathbf{"),
    (r"\{\s*\\cal(?![a-zA-Z])", r"\\mathcal{"),
    (rf"(\^\s*\{{*\s*-?\s*){_UPRIGHT_T}", r"\1\\top "),
    (r"\^\s*\\prime|\^\s*\{\s*\\prime\s*\}", "'"),
    (r"\\mathrm\s*(?:\{\s*([de])\s*\}|\s([de]))", r" \1\2"),
    # Words, and the names of functions.
    (r"\\(mathrm|text)\s+([a-zA-Z])", r"\\\1{\2}"),
    (r"\\(?:textrm|textit|textsf|texttt|textbf|textnormal|mbox|mathtt)\s*\{", r"\\text{"),
    (r"\\(?:operatorname\*?|mathrm|text)\s*\{\s*arg\s*\\?(min|max)\s*\}", r"{\\arg\\\1}"),
    (r"\\operatorname\*?\s*\{\s*(min|max|exp|log|det|ln|sup|inf)\s*\}", r"{\\\1}"),
    (r"\\operatorname\*?\s*\{", r"\\operatorname{"),
    *(
        (rf"\\(?:operatorname|mathrm|text)\{{\s*(?:{others})\s*\}}", rf"\\operatorname{{{name}}}")
        for name, others in _OPERATORS.items()
    ),
    (r"\\lambda_\s*(?:\{\s*\\(min|max)\s*\}|\\(min|max))\s*(?=\()", r"\\operatorname{lam_\1\2}"),
    # 6 : 4 divides where it opens an equation. Elsewhere a colon may mean "such that".
    (rf"^{_DECIMAL}:{_DECIMAL}={_DECIMAL}:{_DECIMAL}$", r"\1/\2 = \3/\4"),
    (rf"^{_DECIMAL}:{_DECIMAL}(?==|≈|\\approx)", r"\1/\2 "),
    # Characters typed without TeX.
    ("°", r"^\\circ "),
    ("²", "^2"),
    ("³", "^3"),
    ("[α-ωΑ-Ω]", lambda letter: _greek(letter[0])),
]


def respelt(tex: str) -> str:
    """The spellings that take more than one token. `SAME` has the others."""
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)  # type: ignore[call-overload]
    # Where bars come only in pairs, ||x|| is a norm.
    if all(len(bars) == 2 for bars in re.findall(r"(?<!\\)\|+", tex)) and r"\|" not in tex:
        tex = tex.replace("||", r"\|")
    return GRID.sub(lambda grid: _with_cells(grid[0]), tex)


def _with_cells(grid: str) -> str:
    """In a matrix, & and a new line part entries, and a wide space parts nothing."""
    grid = re.sub(r"\\newline\s*(?=\\end)|\\q?quad", " ", grid)
    return grid.replace("&", r" \column ").replace(r"\newline", r"\row")


def _greek(letter: str) -> str:
    """The command for a Greek letter, from its name in Unicode, which spells λ "lamda"."""
    name = unicodedata.name(letter, "").rpartition(" ")[2].lower().replace("lamda", "lambda")
    return f"\\{name.title() if letter.isupper() else name} "


def is_letter(token: str) -> bool:
    return (len(token) == 1 and token.isalpha()) or bool(GREEK.match(token))


def spell(*tokens: str) -> str:
    """The tokens as a part of a name in Python."""
    return "".join(
        NAMES.get(token) or re.sub(r"\\\w+\{|\\math\w+|\W", "", token) for token in tokens
    )
