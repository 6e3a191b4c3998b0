"""A kernel object is proved from its parts if it can be, and else searched like a function."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace

from ..kernels.base import Kernel
from ..kernels.inputs import require_function
from ..kernels.points import as_points, each
from .classes.definedness import fixed_dimension, require_defined
from .classes.proof import leaves, prove, unproved
from .domains import Domain, Listed, Point, Reals
from .functions.refute import refute
from .search.plans import plan_for
from .verdict import Verdict

SECONDS = 25.0
DOMAINS = "kc.Reals(), kc.Integers(1), kc.Strings('ab'), kc.Sets() or a list of points"


def check_callable(
    candidate: Callable[[Point, Point], object],
    domain: Domain | Iterable[Point] | None,
    seconds: float = SECONDS,
) -> Verdict:
    """`check` for anything but a typed formula."""
    require_function(candidate, "candidate")
    if isinstance(candidate, type):
        raise TypeError(f"candidate is a class: pass an instance, {candidate.__name__}(...).")
    domain = _as_domain(domain)
    if isinstance(candidate, Kernel):
        return _check_kernel(candidate, domain, seconds)
    if domain is None:
        raise TypeError(f"A function needs a domain: pass {DOMAINS}.")
    name = getattr(candidate, "__name__", type(candidate).__name__).replace("<lambda>", "k")
    return refute(candidate, domain, name, seconds)


def _check_kernel(kernel: Kernel, domain: Domain | None, seconds: float) -> Verdict:
    name = repr(kernel)
    gaps = unproved(kernel)
    if not gaps:
        require_defined(kernel, _examples(kernel, domain))
        return Verdict("proved", name, proof=prove(kernel))
    require_defined(kernel)
    no_proof = ("There is no proof, because no rule covers", repr(gaps[0]))
    if domain is None and all(k.needs_vectors for k in (kernel, *gaps)):
        domain = Reals(_dimension(kernel, least=1))
    if domain is None:
        advice = ("To search for a counterexample, pass a domain:", DOMAINS)
        return Verdict("undecided", name, notes=(no_proof, advice))
    verdict = refute(kernel, domain, name, seconds)
    if verdict.status == "refuted":
        return verdict
    return replace(verdict, notes=(no_proof, *verdict.notes))


def _dimension(kernel: Kernel, least: int) -> int:
    """A number of coordinates that the kernel takes."""
    fixed = filter(None, map(fixed_dimension, leaves(kernel)))
    return max([least, *fixed])


def _examples(kernel: Kernel, domain: Domain | None) -> list[Point] | None:
    """Points at which a kernel is tried before it is proved, to see that it is defined there."""
    if domain is None:
        return None
    if isinstance(domain, Listed):
        return domain.points
    if isinstance(domain, Reals) and isinstance(domain.dim, str):
        # Every dimension is claimed, so a kernel that takes only numbers must not pass.
        domain = replace(domain, dim=_dimension(kernel, least=2))
    return plan_for(domain).examples() or None


def _as_domain(domain: object) -> Domain | None:
    if domain is None or isinstance(domain, Domain):
        return domain
    if isinstance(domain, str) or not isinstance(domain, Iterable):
        raise TypeError(f"domain must be {DOMAINS}, not {domain!r}.")
    points = sorted(domain, key=repr) if isinstance(domain, Set) else domain
    return Listed(each(as_points(points, "domain")))
