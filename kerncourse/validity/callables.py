"""A kernel object is proved from its parts if it can be, and else searched like a function."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace

from ..kernels.base import Kernel
from ..kernels.inputs import require_function
from ..kernels.points import as_points, each
from .classes.definedness import fixed_dimension, require_common_points, require_defined
from .classes.proof import leaves, prove, unproved
from .domains import Domain, Listed, Point, Reals
from .functions.refute import refute
from .search.plans import plan_for
from .verdict import Verdict

SECONDS = 25.0
FOR_EVERY_DIMENSION = (2, 10)  # a kernel that is tied to one dimension fails in the other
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
    require_common_points(kernel)
    gaps = unproved(kernel)
    if not gaps:
        for points in _examples(domain):
            require_defined(kernel, points)
        return Verdict("proved", name, proof=prove(kernel))
    no_proof = ("There is no proof, because no rule covers", repr(gaps[0]))
    if domain is None and all(k.needs_vectors for k in (kernel, *gaps)):
        domain = Reals(_dimension(kernel))
    if domain is None:
        advice = ("To search for a counterexample, pass a domain:", DOMAINS)
        return Verdict("undecided", name, notes=(no_proof, advice))
    verdict = refute(kernel, domain, name, seconds)
    if verdict.status == "refuted":
        return verdict
    return replace(verdict, notes=(no_proof, *verdict.notes))


def _dimension(kernel: Kernel) -> int:
    """A number of coordinates that the kernel takes."""
    fixed = filter(None, map(fixed_dimension, leaves(kernel)))
    return max(fixed, default=1)


def _examples(domain: Domain | None) -> list[list[Point]]:
    """Lists of points at which a kernel must be defined before it is proved."""
    if domain is None:
        return []
    if isinstance(domain, Listed):
        return [domain.points]
    domains = [domain]
    if isinstance(domain, Reals) and isinstance(domain.dim, str):
        domains = [replace(domain, dim=dim) for dim in FOR_EVERY_DIMENSION]
    return [points for one in domains if (points := plan_for(one).examples())]


def _as_domain(domain: object) -> Domain | None:
    if domain is None or isinstance(domain, Domain):
        return domain
    if isinstance(domain, str) or not isinstance(domain, Iterable):
        raise TypeError(f"domain must be {DOMAINS}, not {domain!r}.")
    points = sorted(domain, key=repr) if isinstance(domain, Set) else domain
    return Listed(each(as_points(points, "domain")))
