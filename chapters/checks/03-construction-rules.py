"""What the text of Chapter 3 is checked against: mostly the package's kernels and its rules."""

import itertools
import math
from functools import partial

import numpy as np
import sympy
from scipy.integrate import quad

import kerncourse as kc
from tools.text import each, over


def taylor_coefficient_of_exp(m):
    """The coefficient of tᵐ in the exponential series, by SymPy."""
    t = sympy.Symbol("t")
    return float(sympy.exp(t).taylor_term(m, t).subs(t, 1))


def quadratic_features(x):
    """The features of (xy + 1)² on the line."""
    return np.array([1, math.sqrt(2) * x, x**2])


# Adding, scaling and multiplying


def two_kernels(some):
    """The kernels 1 + xy and 2 + (xy)², with their features and their matrices on four numbers."""
    k_1 = 1 + kc.Linear()
    k_2 = 2 + kc.Polynomial(2)
    points = some.real(4)

    def phi_1(x):
        return np.array([1, x])

    def phi_2(x):
        return np.array([math.sqrt(2), x**2])

    return {
        "x": some.real(),
        "y": some.real(),
        "x_": points,
        "a": some.real(4),
        "c": some.positive(),
        "k_1": k_1,
        "k_2": k_2,
        "phi_1": phi_1,
        "phi_2": phi_2,
        "K": k_1.gram(points),
        "K_1": k_1.gram(points),
        "K_2": k_2.gram(points),
        "K_sum": (k_1 + k_2).gram(points),
        "D_1": 2,
        "D_2": 3,
    }


def end_to_end(k_1, k_2, phi_1, phi_2):
    """The two feature vectors together, after a test that they give the sum of the kernels."""

    def phi(x):
        joined = np.array([phi_1(x), phi_2(x)])
        assert math.isclose(np.sum(joined**2), (k_1 + k_2)(x, x))
        return joined

    return {"phi": phi}


def first_feature(k, x):
    """The feature that is left of k(x, x) when the quadratic kernel is taken away."""
    return math.copysign(math.sqrt(k(x, x) - kc.Polynomial(2)(x, x)), x)


def product_kernel(some, k_1, k_2, K_2):
    """The product of the two kernels, and the eigenvalues and eigenvectors (rows) of K₂."""
    eigenvalues, eigenvectors = np.linalg.eigh(K_2)
    x, y = some.real(2)
    return {"k": k_1 * k_2, "x": x, "y": y, "lam": eigenvalues.round(12), "u": eigenvectors.T}


def linear_grams(D_1, D_2):
    """The Gram matrices of D₁ and of D₂ random features, on more points than D₁D₂."""
    rng = np.random.default_rng(0)
    n = 2 * D_1 * D_2
    return [kc.Linear().gram(rng.normal(size=(n, D))) for D in (D_1, D_2)]


def features_of_the_sum(D_1, D_2):
    """How many features the sum needs: the rank of its Gram matrix."""
    K_1, K_2 = linear_grams(D_1, D_2)
    return np.linalg.matrix_rank(K_1 + K_2)


def features_of_the_product(D_1, D_2):
    """How many features the product needs: the rank of its Gram matrix."""
    K_1, K_2 = linear_grams(D_1, D_2)
    return np.linalg.matrix_rank(K_1 * K_2)


# Bringing in any function


def outer_product(some):
    """A function of either sign, its outer product, and its values at three numbers."""

    def f(x):
        return x**3 - 1

    x, y = some.real(2)
    points = some.real(3)
    symbols = {"x": x, "y": y, "c": some.positive(), "x_": points}
    return symbols | {"f": f, "f_": f(points), "k": kc.outer(f)}


def only_feature(k):
    """The feature of a kernel that has just one, if that is positive."""

    def feature(x):
        return math.sqrt(k(x, x))

    return feature


def feature_of_a_constant(c):
    """The one feature of the constant kernel c."""
    return {"f": only_feature(c * kc.Linear() ** 0)}


def mapped_kernel():
    """The quadratic kernel after the map exp."""
    k_1 = kc.Polynomial(2)
    k = k_1.on(np.exp)
    return {"psi": np.exp, "k_1": k_1, "phi_1": np.square, "k": k, "phi": only_feature(k)}


def period_of(kernel):
    """The first whole hour that the kernel cannot tell from hour 0."""
    return next(hour for hour in itertools.count(1) if math.isclose(kernel(0, hour), 1))


def periodic_kernel(some, clock):
    """The package's periodic kernel, and the angle at which the chapter's clock puts a point."""
    length_scale, T = some.positive(2)
    x, y = some.between(0, T / 2, 2)

    def angle(x):
        cosine, sine = clock(24 * x / T)
        return math.atan2(sine, cosine)

    k = kc.Periodic(length_scale, period=T)
    return {"k": k, "l": length_scale, "T": T, "x": x, "y": y, "angle": angle}


# Limits and power series


def limit_of_powers(some):
    """The kernels (1 + k₁/m)ᵐ, which tend to exp k₁."""
    base = kc.Linear() + 0.5

    def power(m, x, y):
        return (1 + base(x, y) / m) ** m

    x, y = some.between(-0.9, 0.9, 2)
    symbols = {"x": x, "y": y, "x_": some.real(3), "a": some.real(3)}
    return symbols | {"base": base, "k_": power, "k": kc.exp(base)}


def integral_of_cosines(x_):
    """The kernels cos t(x − y), weighted by the normal density. Their integral is the Gaussian."""

    def density(t):
        return math.exp(-(t**2) / 2) / math.sqrt(2 * math.pi)

    def cosine(t, x, y):
        return np.cos(t * (x - y))

    def matrix(t):
        return cosine(t, x_[:, None], x_)

    return {"w": density, "k_": cosine, "K_": matrix}


def exponential_series(base, x):
    """The exponential function and its coefficients."""
    return {"k_1": base, "g": np.exp, "c_": taylor_coefficient_of_exp, "t": x}


def normalised_quadratic():
    """The kernel (xy + 1)² with its features, and the package's normalised form of it."""
    k_1 = kc.Polynomial(2, c=1)
    return {"k_1": k_1, "phi_1": quadratic_features, "k": k_1.normalized()}


def normalising_factor(kernel):
    """The factor by which normalising changes the kernel's value at (x, 0), where k₁(0, 0) = 1."""

    def f(x):
        return kernel.normalized()(x, 0) / kernel(x, 0)

    return {"f": f}


def unit_features_from_values(k, k_1, x):
    """The normalised features of x, solved for from its kernel values with three other points."""
    others = [-1, 0, 1]
    images = [quadratic_features(z) / math.sqrt(k_1(z, z)) for z in others]
    return np.linalg.solve(images, k.gram([x], others)[0])


# The standard kernels, from the rules alone


def bell_at_the_origin(sigma):
    """The f of Corollary 3.4, as the package's Gaussian between a point and the origin."""

    def f(x):
        return kc.Gaussian(sigma)(x, 0 * x)

    return f


def standard_kernels(some):
    """Two points in space, and parameters for the polynomial and the Gaussian kernel."""
    c, sigma = some.positive(2)
    symbols = {"x": some.real(3), "y": some.real(3), "c": c, "sigma": sigma}
    return symbols | {"p": each([1, 2, 3]), "degree": 3, "f": bell_at_the_origin(sigma)}


def partial_sums(some, sigma, partial_sum):
    """The chapter's truncated Gaussians, at two numbers."""

    def truncated(M, x, y):
        return partial_sum(M)(x, y)

    x, y = some.real(2)
    return {"x": x, "y": y, "f": bell_at_the_origin(sigma), "M": each([0, 1, 4]), "k_": truncated}


def last_degree_of_rank_one(partial_sum, line):
    """The highest M at which the truncated Gaussian is a single outer product."""
    return max(M for M in range(4) if np.linalg.matrix_rank(partial_sum(M).gram(line)) == 1)


# Objects with several parts


def pairs_of_numbers(some):
    """Two pairs, a kernel for each component, and the package's two ways to combine them."""
    return {
        "x": some.real(2),
        "y": some.real(2),
        "k_1": kc.Gaussian(1.3),
        "k_2": kc.Polynomial(2, c=1),
        "otimes": kc.tensor,
        "oplus": kc.direct_sum,
    }


def tensor_of(kernel, x, y):
    """The tensor product of one kernel for both components."""
    return kc.tensor(kernel, kernel)(x, y)


def one_function_for_each_component(k_1, k_2, y):
    """The two functions into which the direct sum splits at a fixed pair y."""
    return {"g_1": partial(k_1, y[0]), "g_2": partial(k_2, y[1])}


def lists_of_parts(some):
    """Two lists of numbers under the package's convolution of the quadratic kernel."""
    k_1 = kc.Polynomial(2)
    k = kc.convolution(k_1, parts=list)

    def phi(x):
        return k(x, [1])  # the list [1] has the single feature 1

    lists = {"x": some.real(3), "y": some.real(2), "parts": list}
    return lists | {"k_1": k_1, "phi_1": np.square, "k": k, "phi": phi}


def sets_and_events(some):
    """Two overlapping sets among six outcomes of random probability, and a map to three values."""
    outcomes = range(6)
    chances = some.rng.dirichlet(np.ones(6))

    def probability(event):
        return sum(chances[v] for v in event)

    def remainder(x):
        return x % 3

    return {
        "A": frozenset({0, 1, 2}),
        "B": frozenset({1, 2, 3, 4}),
        "v": each(outcomes),
        "chances": chances,
        "P": probability,
        "E": over(v=outcomes, weights=chances),
        "psi": remainder,
        "x": some.integer(0, 5),
        "y": some.integer(0, 5),
    }


def same_category(first, second, psi):
    """The inner product of two lists that have a 1 at the value of ψ, and 0 elsewhere."""
    codes = np.eye(3)
    return codes[psi(first)] @ codes[psi(second)]


def indicator(event):
    """For each of the six outcomes, whether it is in the event."""
    return np.isin(range(6), list(event)).astype(float)


def covariance_of_indicators(A, B, chances):
    """NumPy's covariance of the two events' indicators."""
    return np.cov(indicator(A), indicator(B), aweights=chances, bias=True)[0, 1]


def centred_indicator(event, outcome, chances):
    """The event's indicator at one outcome, less its mean."""
    return indicator(event)[outcome] - np.average(indicator(event), weights=chances)


# How to refute


def maximum_on_two_points():
    """The maximum, with the points and weights that refute it."""
    return {"k": max, "x": 1, "y": 2, "a": np.array([1, -1]), "K": kc.Custom(max).gram([1, 2])}


def bell_with_any_exponent(some):
    """exp(−|x − y|ᵖ) for a random p, as the package's Gaussian of a power of the distance."""
    p = some.between(0.5, 3)

    def k(x, y):
        return kc.Gaussian.from_gamma(1)(abs(x - y) ** (p / 2), 0)

    return {"k": k, "p": p, "h": some.positive(), "x": some.real(), "y": some.real()}


def largest_exponent(three_points):
    """The largest p, in hundredths, that the three points refute at neither of two spacings."""
    exponents = np.arange(1, 400) / 100
    return max(p for p in exponents if three_points(p, 0.01) > -1e-12 and three_points(p, 0.2) > 0)


def exponent_of(bell):
    """The p of a function exp(−|x − y|ᵖ), read from its value at the distance 2."""
    return math.log2(-math.log(bell(0, 2)))


def width_on_the_square(matrices):
    """The width of the city-block Gaussian, read from its value for two corners 1 apart."""
    neighbours = matrices["city-block Gaussian"][0, 1]
    return 1 / math.sqrt(-2 * math.log(neighbours))


# Kernel or not?


def as_python(formula):
    """A line of the drill as Python evaluates it, without the checker's own reading of it."""
    code = formula.replace("∩", "&").replace("∪", "|")

    def function(x, y):
        return eval(code, vars(np) | {"min": min, "max": max, "size": len, "x": x, "y": y})

    return kc.Custom(function)


def drill_cases(some, drill):
    """The function and the ends of the domain of each line, as the checker was given them."""
    case = {line: as_python(formula) for line, (formula, _) in drill.items()}

    def ends(line):
        domain = drill[line][1]
        return domain.low, domain.high

    def form(line, points, a):
        return a @ case[line].gram(points) @ a

    x, y = some.between(0.1, 1.9, 2)
    return {"case": case, "ends": ends, "form": form, "x": x, "y": y}


def steps_at_two_points(some):
    """Two positive numbers, and the step functions whose products integrate to their minimum."""

    def step(t, x):
        return float(t < x)

    x, y = some.between(0.5, 2, 2)
    return {"x": x, "y": y, "f_": step, "t": each([x / 2, x + 0.1])}


def line_after_the_exponential(wanted, case):
    """The line on the positive numbers that the map exp turns into the wanted line."""
    x = 0.3
    y = -0.8
    candidates = (7, 8, 9, 10)
    value = case[wanted](x, y)
    return next(n for n in candidates if math.isclose(case[n](math.exp(x), math.exp(y)), value))


def reach_of(kernel):
    """The first whole distance at which the kernel is zero."""
    return next(distance for distance in itertools.count() if kernel(0, distance) == 0)


def intervals(case, x):
    """The indicator of an interval around x that is as long as the triangle's reach."""
    length = reach_of(case[15])

    def inside(t, x):
        return float(x - length / 2 < t < x + length / 2)

    return {"f_": inside, "t": each(x + np.linspace(-1.05, 1.05, 22))}


def prime_powers():
    """Two numbers, the primes that matter to them, and the power of each prime in a number."""

    def power(q, x):
        return q ** sympy.multiplicity(q, x)

    return {"x": 60, "y": 90, "q": each([2, 3, 5, 7]), "psi_": power}


def two_of_five_elements():
    """Two subsets of five elements, and the number c of elements that both lack."""
    x = {0, 1}
    y = {1, 2}
    N = 5
    return {"x": x, "y": y, "N": N, "c": len(set(range(N)) - x - y)}


# Summary, self-test and exercises


def summary_symbols(k_1, K_1, x, y):
    """The exponential of k₁ with its series, and a matrix K that is not semidefinite."""
    return {"K": -K_1, "c_": taylor_coefficient_of_exp, "exponential": kc.exp(k_1)(x, y)}


def lengths_two_and_five():
    """Two vectors with the inner products of Question 3.4."""
    return {"k_1": kc.Linear(), "x": [2, 0], "y": [1.5, math.sqrt(25 - 1.5**2)]}


def built_by_the_rules(some):
    """The kernel of Exercise 3.1, from the package's rules."""
    return {"k": (4 + kc.Linear()) * kc.outer(math.exp), "x": some.real(), "y": some.real()}


def the_built_kernel(some, build_solution):
    """The kernel that the solution of Exercise 3.4 returns."""
    return {"k": build_solution(), "x": some.real(), "y": some.real()}


def points_tried(refute_solution):
    """Every point at which the solution evaluates a function that it cannot refute."""
    tried = []

    def constant(x, y):
        tried.append(x)
        return 1

    refute_solution(constant)
    return {"tried": tried}


def counterexample_to_the_maximum(refute_solution):
    """The matrix and the weights that the solution finds for the maximum."""
    points, a = refute_solution(max)
    return {"a": a, "K": kc.Custom(max).gram(points)}


def distance_of_squares(some):
    """The quadratic kernel, whose one feature is x², and the Gaussian of that feature."""
    x, y, gamma = some.positive(3)

    def d(x, y):
        return abs(x**2 - y**2)

    wanted = kc.Gaussian.from_gamma(gamma).on(np.square)(x, y)
    return {"k": kc.Polynomial(2), "d": d, "x": x, "y": y, "gamma": gamma, "wanted": wanted}


def distance_under(function, x, y):
    """The distance between the images of x and y, with features from their Gram matrix."""
    return math.dist(*np.linalg.cholesky(kc.Custom(function).gram([x, y])))


def gaussian_by_the_rules(function, gamma, x, y):
    """The Gaussian of a kernel's distance, built by normalising the kernel's exponential."""
    return kc.exp(2 * gamma * kc.Custom(function)).normalized()(x, y)


def weight_of_width(t):
    """The weight of the Gaussian with γ = t in the average of Exercise 3.7."""
    return math.exp(-t)


def average_of_gaussians(some):
    """Two points with their squared distance s, and that average at them, by quadrature."""
    x, y = some.real(2, 2)

    def integrand(t):
        return weight_of_width(t) * kc.Gaussian.from_gamma(t)(x, y)

    return {"x": x, "y": y, "s": math.dist(x, y) ** 2, "average": quad(integrand, 0, np.inf)[0]}


def flat_top(x, y):
    """The second function of Exercise 3.7."""
    return 1 / (1 + (x - y) ** 4)


def flat_top_matrix(p1, p2, p3):
    """Its matrix on the solution's three points."""
    return {"K": kc.Custom(flat_top).gram([p1, p2, p3])}


def matrix_in_the_middle(some):
    """A semidefinite A, and its kernel from Cholesky's factor, which the solution does not use."""
    A = some.psd(3)
    eigenvalues, U = np.linalg.eigh(A)
    k = kc.Linear().on(partial(np.matmul, np.linalg.cholesky(A).T))
    symbols = {"x": some.real(3), "y": some.real(3)}
    return symbols | {"A": A, "U": U, "Lambda": np.diag(eigenvalues), "k": k}


def two_kernels_and_a_fixed_point(some):
    """Candidates (a) and (c) of Exercise 3.9, from the package's rules and explicit features."""
    x, y, z = some.real(3)
    k_1 = kc.Polynomial(2, c=1)
    k_2 = kc.Gaussian(2)

    def f(x):
        return quadratic_features(x) @ quadratic_features(z)

    def from_z(x):
        return quadratic_features(x) - quadratic_features(z)

    return {
        "x": x,
        "y": y,
        "z": z,
        "k_1": k_1,
        "k_2": k_2,
        "phi_1": quadratic_features,
        "f": f,
        "by_rules": kc.outer(f) + 2 * k_2**3,
        "moved": kc.Linear().on(from_z),
    }
