"""What the text of Chapter 6 is checked against: mostly the package's solver on small problems."""

import itertools
import math

import numpy as np
from scipy.optimize import brentq

import kerncourse as kc
from chapters.checks.shared_basics import coefficients, decision_of
from tools.text import each, varying

HARD = 1e4  # a price at which separable points get no slack


def trained(k, points, y, C):
    """The package's machine, solved far more exactly than any claim is compared."""
    return kc.SVM(k, C, tol=1e-10).fit(points, y)


def slacks(svm, points, y):
    """The slack of each point."""
    return np.maximum(0, 1 - y * svm.decision_function(points))


def dual_value(alpha, y, K):
    """The dual objective D, in matrix form."""
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


def in_symbols(svm, points, y):
    """A fitted machine and its data, under the names that the text gives them."""
    return {
        "x_": points,
        "y": y,
        "alpha": coefficients(svm, len(y)),
        "b": svm.intercept_[0],
        "xi": slacks(svm, points, y),
        "f": decision_of(svm),
    }


def weight_vector(svm):
    """The w of a machine with the linear kernel."""
    return svm.dual_coef_[0] @ svm.support_vectors_


def linear_machine(points, y, C):
    """The linear SVM on these points, in the text's symbols."""
    svm = trained(kc.Linear(), points, y, C)
    return in_symbols(svm, points, y) | {"w": weight_vector(svm)}


def balanced_coefficients(some, y, high):
    """Random αᵢ between 0 and `high` with Σ αᵢyᵢ = 0."""
    alpha = some.between(0, high, len(y))
    smaller_sum = min(alpha[y > 0].sum(), alpha[y < 0].sum())
    for members in (y > 0, y < 0):
        alpha[members] *= smaller_sum / alpha[members].sum()
    return alpha


def margin_by_walking(w):
    """How far one must walk along w for the function ⟨w, x⟩ to rise by 1."""
    direction = w / math.hypot(*w)

    def shortfall(distance):
        return 1 - w @ (distance * direction)

    return brentq(shortfall, 0, 1e3)


# Margin and slack


def hard_margin_line(some, X, y):
    """A hard margin on those points of the moons that a horizontal line separates."""
    kept = y * (X[:, 1] - 0.3) < 0
    machine = linear_machine(X[kept], y[kept], HARD)
    return machine | {"x": some.real(2)}


def lowest_value(f, x_, y):
    """The smallest yᵢ f(xᵢ)."""
    return min(label * f(point) for point, label in zip(x_, y, strict=True))


def soft_margin_line(line, flat, side):
    """The machine of the figure. The point `on` is a free support vector."""
    machine = in_symbols(line, flat, side)
    free = (machine["alpha"] > 0) & (machine["alpha"] < line.C)
    return machine | {"w": weight_vector(line), "on": flat[free][0]}


def small_machine(flat, side):
    """A machine on six points with three explicit features. `best` is its optimal value."""
    points = flat[3:9]
    y = side[3:9]
    C = 0.7

    def phi(x):
        return np.array([x[0], x[1], x[0] * x[1] / 3])

    k = kc.Linear().on(phi)
    K = k.gram(points)
    Phi = np.array([phi(point) for point in points])
    svm = trained(k, points, y, C)
    machine = in_symbols(svm, points, y)
    return machine | {
        "svm": svm,
        "ell": len(y),
        "C": C,
        "k": k,
        "K": K,
        "phi": phi,
        "Phi": Phi,
        "w": (machine["alpha"] * y) @ Phi,
        "best": dual_value(machine["alpha"], y, K),
    }


# The kernel form


def split_at_the_span(some, Phi, w):
    """A random vector's parts u in the span of two images and q outside, and the optimal w's q."""
    whole = some.real(3)
    u = np.linalg.pinv(Phi[:2]) @ Phi[:2] @ whole
    outside = w - np.linalg.pinv(Phi) @ Phi @ w
    return {"whole": whole, "u": u, "q": whole - u, "outside_the_span": outside}


# The dual


def away_from_the_optimum(some, alpha, w, b, xi, y, Phi, K, C, best):
    """A random machine and random multipliers that keep all constraints, and the optimum aside."""
    optimum = {
        "alpha": alpha,
        "w": w,
        "v": (alpha * y) @ Phi,
        "b": b,
        "xi": xi,
        "P": w @ w / 2 + C * xi.sum(),
        "D": best,
    }
    alpha = balanced_coefficients(some, y, C)
    mu = C - alpha
    w = some.real(3)
    b = some.real()
    surplus = y * (Phi @ w + b) - 1
    xi = np.maximum(0, -surplus) + some.between(0, 1, len(y))
    P = w @ w / 2 + C * xi.sum()
    return {
        "optimum": optimum,
        "alpha": alpha,
        "mu": mu,
        "w": w,
        "b": b,
        "xi": xi,
        "P": P,
        "D": dual_value(alpha, y, K),
        "L": P - alpha @ (surplus + xi) - mu @ xi,
    }


def at_the_optimum(optimum):
    """The solver's solution of the small problem, in place of the random machine."""
    return optimum


def machine_on_the_moons(X, moon):
    """The Gaussian machine on the thirty points, which has all three kinds of point."""
    y = 2 * moon - 1
    C = 2
    svm = trained(kc.Gaussian(0.5), X, y, C)
    machine = in_symbols(svm, X, y)
    free = (machine["alpha"] > 0) & (machine["alpha"] < C)
    # Rounding leaves a free support vector a tiny slack, where the text says 0.
    return machine | {"svm": svm, "C": C, "free": free, "xi": machine["xi"].round(7)}


def xor(corners, parity, alpha_xor):
    """The four corners with their matrices, and the f of the solver's coefficients."""
    k = kc.Polynomial(2, c=1)
    K = k.gram(corners)

    def f(x):
        return k.gram([x], corners)[0] @ (alpha_xor * parity)

    return {"x_": corners, "y": parity, "K": K, "Q": np.outer(parity, parity) * K, "f": f}


def equal_coefficients(some, y, K):
    """The dual objective when every αᵢ has the same random value a."""
    a = some.positive()
    return {"a": a, "D": dual_value(np.full(len(y), a), y, K)}


# Support vectors by hand


def hull_points(points, y, alpha):
    """The sum a of one class's coefficients, and the mean of each class with them as weights."""
    m_plus = np.average(points[y > 0], axis=0, weights=alpha[y > 0])
    m_minus = np.average(points[y < 0], axis=0, weights=alpha[y < 0])
    return {"a": alpha[y > 0].sum(), "m_plus": m_plus, "m_minus": m_minus}


def weighted_means(some):
    """Two separable clouds, with any coefficients that the dual allows."""
    y = some.signs(8)
    points = some.between(-1, 1, 8, 2) + 1.5 * y[:, None]
    alpha = balanced_coefficients(some, y, 1)
    return hull_points(points, y, alpha) | {
        "x_": points,
        "y": y,
        "alpha": alpha,
        "w": (alpha * y) @ points,
        "D": dual_value(alpha, y, points @ points.T),
    }


def nearest_means(x_, y):
    """The hard margin on these points, with the hull points that its coefficients give."""
    machine = linear_machine(x_, y, HARD)
    means = hull_points(x_, y, machine["alpha"])
    distances = {
        "Delta": math.dist(means["m_plus"], means["m_minus"]),
        "delta": margin_by_walking(machine["w"]),
    }
    return machine | means | distances


def two_triangles(six, six_labels):
    """The same for the six points of Example 6.2."""
    return nearest_means(six, six_labels)


def closest_pair(x_, y):
    """The negative and the positive training point that are nearest to each other."""
    pairs = itertools.product(x_[y < 0], x_[y > 0])
    return min(pairs, key=lambda pair: math.dist(*pair))


def misclassified_by_closest_pair(x_, y):
    """The points that are nearer to the wrong one of that pair."""
    negative, positive = closest_pair(x_, y)
    lead = [math.dist(point, negative) - math.dist(point, positive) for point in x_]
    return x_[y * lead < 0]


# Why infinitely many features do no harm


def free_values(d, some):
    """At how many random points in d dimensions ⟨w, x⟩ + b can take any values."""
    points = some.real(9, d)
    return np.linalg.matrix_rank(np.column_stack([points, np.ones(9)]))


def simplex_or_not(some, size):
    """Four perpendicular vectors of this length, where the bounds are tight, or a noisy copy."""
    return size * np.eye(4) + some.integer(0, 1) * some.real(4, 4)


def four_points_split_evenly(some):
    """Four points with a hard margin for each split into two pairs. `longest` is the longest w."""
    points = simplex_or_not(some, 2)
    z = points - points.mean(axis=0)
    splits = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])
    machines = [linear_machine(points, y, HARD) for y in splits]
    longest = max((machine["w"] for machine in machines), key=np.linalg.norm)
    return machines[0] | {
        "ell": len(points),
        "z": z,
        "R": np.linalg.norm(z, axis=1).max(),
        "splits": splits,
        "longest": longest,
        "delta": margin_by_walking(longest),
    }


def ratio_with(labelling, capacity, perfect, few):
    """R²/δ² of one of the two machines from the top of the chapter."""
    return capacity(perfect[labelling], few)


def radius_about_the_mean(K):
    """The largest distance of an image from the mean image, by explicit features."""
    images = np.linalg.cholesky(K)
    return np.linalg.norm(images - images.mean(axis=0), axis=1).max()


# The perceptron's mistakes


def perceptron_run(some):
    """Every step of a perceptron on four separable points, which are their own images."""
    points = simplex_or_not(some, 3)
    y = some.signs(4)
    lengths = np.linalg.norm(points, axis=1)
    separating = np.linalg.solve(points, y * lengths)  # longer points lie beyond the margin
    u = separating / np.linalg.norm(separating)

    weights = [np.zeros(4)]
    mistaken = []
    while min(y * (points @ weights[-1])) <= 0:
        for i in range(4):
            if y[i] * (points[i] @ weights[-1]) <= 0:
                weights.append(weights[-1] + y[i] * points[i])
                mistaken.append(i)

    def after_mistake(t):
        return weights[t]

    return {
        "x_": points,
        "y": y,
        "phi": np.asarray,
        "u": u,
        "R": lengths.max(),
        "delta": min(y * (points @ u)),
        "mistaken": mistaken,
        "T": len(mistaken),
        "t": each(range(1, len(mistaken) + 1)),
        "w_": after_mistake,
        "z": y[mistaken, None] * points[mistaken],
    }


def mistaken_point(mistaken, w_):
    """The point i of mistake number t, and the w that it met."""

    def point(t):
        return mistaken[t - 1] + 1

    def weights(t):
        return w_(t - 1)

    return {"i": varying(point), "w": varying(weights)}


def overlapping_classes(some):
    """Random labels and a random w, and both again with private coordinates.

    A point is its row number here, so that it can be given its own coordinate.
    """
    ell = 6
    y = some.signs(ell)
    images = some.real(ell, 2)
    w = some.real(2)
    rho = some.positive()
    longer = np.hstack([images, rho * np.eye(ell)])
    values = images @ w
    # The private weights are solved for: they must lift each point that falls short to ±1.
    targets = y * np.maximum(1, y * values)
    private_weights = np.linalg.solve(longer[:, 2:], targets - values)
    longer_w = np.r_[w, private_weights]
    return {
        "x_": np.arange(ell),
        "y": y,
        "w": w,
        "rho": rho,
        "xi": y * (targets - values),
        "phi": images.__getitem__,
        "K": images @ images.T,
        "I": np.eye(ell),
        "R": np.linalg.norm(images, axis=1).max(),
        "tilde_phi": longer.__getitem__,
        "tilde_K": longer @ longer.T,
        "tilde_w": longer_w,
        "private_weights": private_weights,
        "longer_radius": np.linalg.norm(longer, axis=1).max(),
        "margin_of_longer_images": min(y * (longer @ longer_w)) / np.linalg.norm(longer_w),
    }


# The machine in practice


def default_polynomial(some, fitted):
    """Two points, and the SVC that was left to choose its own γ."""
    return {"x": some.real(2), "x_prime": some.real(2), "svc": fitted["poly"][0]}


# What a higher price does


def two_prices(some, flat, side):
    """The optima for two prices. In some draws they are so close that the machine is the same."""
    C = some.between(0.05, 0.3)
    C_prime = C * some.rng.choice([1 + 1e-9, 1.5, 4])
    cheap = linear_machine(flat, side, C)
    dear = linear_machine(flat, side, C_prime)
    return {
        "C": C,
        "w": cheap["w"],
        "xi": cheap["xi"],
        "S": cheap["xi"].sum(),
        "C_prime": C_prime,
        "w_prime": dear["w"],
        "S_prime": dear["xi"].sum(),
    }


def machine_on_the_line(some, spots, signs, C):
    """The machine of Example 6.3 at the text's price, and the points that it gets wrong."""
    svm = trained(kc.Linear(), spots[:, None], signs, C)

    def f(x):
        return svm.decision_function([[x]])[0]

    xi = slacks(svm, spots[:, None], signs)
    return {"f": f, "x": some.real(), "S": xi.sum(), "wrong": spots[xi > 1]}


# Choosing σ and C


def far_up_the_ridge(rows, linear_price):
    """The widest Gaussian of the table, with the price that it was given."""
    sigma = rows[-1][0]
    return {"sigma": sigma, "C": linear_price * sigma**2}


# Exercises


def pair_coefficients(k, points, C):
    """The two αᵢ of the machine for two points with opposite labels."""
    return coefficients(trained(k, points, [1, -1], C), 2)


def two_points(some):
    """The hard margin on two random points under a Gaussian, with w in explicit features."""
    points = some.real(2, 2)
    y = np.array([1, -1])
    k = kc.Gaussian(1)
    K = k.gram(points)
    images = np.linalg.cholesky(K)
    alpha = pair_coefficients(k, points, 1e6)
    return {
        "x_": points,
        "y": y,
        "k": k,
        "K": K,
        "Delta": math.dist(*images),
        "alpha": alpha,
        "a": alpha[0],
        "w": (alpha * y) @ images,
    }


def at_any_price(some, k, x_):
    """The common coefficient a of the two points at a random price."""
    C = some.between(0.5, 4)
    return {"C": C, "a": pair_coefficients(k, x_, C)[0]}


def kkt_coefficient(value, C):
    """The αᵢ that Corollary 6.1 gives a point with this yᵢ f(xᵢ), which must not be 1."""
    assert value != 1, "on the margin, the coefficient is not determined"
    return C if value < 1 else 0


def scaled_and_shifted(some, X, y, solve_dual):
    """The dual solved for the kernel a·k + c at the price C, and for k at the price aC."""
    a, c = some.positive(2)
    k = kc.Gaussian(0.5)
    C = 2
    alpha, _, D = solve_dual((a * k + c).gram(X), y, C)
    alpha_prime, _, D_prime = solve_dual(k.gram(X), y, a * C)
    problem = {"a": a, "c": c, "k": k, "C": C, "x_": X, "x": some.real(2)}
    return problem | {"alpha": alpha, "D": D, "alpha_prime": alpha_prime, "D_prime": D_prime}


def memorising_machine(X, y):
    """A Gaussian so narrow that the images are the unit vectors, at a price just above 1."""
    k = kc.Gaussian(0.001)
    C = 1.01
    svm = trained(k, X, y, C)
    images = np.eye(len(y))
    w = svm.dual_coef_[0]
    return in_symbols(svm, X, y) | {
        "svm": svm,
        "C": C,
        "K": k.gram(X),
        "I": images,
        "w": w,
        "delta": margin_by_walking(w),
        "R": math.dist(images[0], images.mean(axis=0)),
    }


def any_coefficients(some, y, K):
    """The dual objective at random coefficients."""
    alpha = some.positive(len(y))
    return {"alpha": alpha, "D": dual_value(alpha, y, K)}


def any_bias(some, svm):
    """The machine's function with a random bias in place of its own."""
    b = some.real()

    def f(x):
        return svm.decision_function([x])[0] - svm.intercept_[0] + b

    return {"b": b, "f": f}
