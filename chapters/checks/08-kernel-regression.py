"""What the text of Chapter 8 is checked against."""

from itertools import product

import numpy as np
from scipy.linalg import cho_solve
from scipy.optimize import minimize_scalar
from scipy.special import log_expit
from scipy.stats import laplace, norm
from sklearn.linear_model import Ridge

import kerncourse as kc
from chapters.checks.shared_processes import (
    cholesky_operations,  # noqa: F401
    share_within,  # noqa: F401
    slope_of,
)
from tools.text import over, varying

FAR_AWAY = [[100]]  # every bell is 0 here, so a model shows its constant part

# Plain tools


def as_column(points):
    """Numbers as the models want them, one to a row."""
    return np.reshape(points, (-1, 1))


def quadratic_features(x):
    """The features of (xx′ + 1)² at one number."""
    return np.array([1, np.sqrt(2) * x, x**2])


def kernel_vector(k, points):
    """The function that gives 𝐤(x), the kernel values of x with the points."""
    return lambda x: k.gram(points, [x])[:, 0]


def ridge_fit(k, rho, points, y):
    """The package's kernel ridge regression on numbers, without an intercept."""
    return kc.KernelRidge(k, lam=rho, fit_intercept=False).fit(as_column(points), y)


def process_fit(k, noise, points, y, **options):
    """The package's process on numbers, with the prior mean 0 and nothing tuned."""
    process = kc.GaussianProcess(k, noise, optimize=False, center_y=False)
    return process.fit(as_column(points), y, **options)


def posterior_symbols(gp):
    """What Theorem 8.3 speaks of, read off a fitted process."""

    def m(x):
        return gp.predict([[x]])

    def v(x):
        return gp.predict([[x]], return_std=True)[1] ** 2

    def noisy_variance(x):
        return gp.predict([[x]], return_std=True, noisy=True)[1] ** 2

    def tilde_k(x, z):
        return gp.predict([[x], [z]], return_cov=True)[1][0, 1]

    matrices = dict(gp=gp, L=gp.L_, C=gp.L_ @ gp.L_.T)
    return matrices | dict(m=m, v=v, tilde_k=tilde_k, noisy_variance=noisy_variance)


def posterior_at(gp, x):
    """The same, with m and v as their values at one point."""
    symbols = posterior_symbols(gp)
    return symbols | {name: symbols[name](x) for name in ("m", "v", "noisy_variance")}


def mean_and_covariance(rows):
    """The two moments of equally likely rows."""
    return rows.mean(axis=0), np.cov(rows.T, bias=True)


def penalty_behind(gp, lam, points, y):
    """The ρ for which ridge's rule, residual = ρα, holds for a process with the precision λ."""
    return lam * (y - gp.predict(as_column(points)))[0] / gp.dual_coef_[0]


# Ridge regression, two ways


def ridge_both_ways(some):
    """Four random points and three features: w by scikit-learn, and α by the package."""
    points = some.real(4)
    y = some.real(4)
    rho = some.positive()
    x, x_star = some.real(2)
    k = kc.Polynomial(2, c=1)
    Phi = np.array([quadratic_features(point) for point in points])
    w = Ridge(alpha=rho, fit_intercept=False).fit(Phi, y).coef_
    fit = ridge_fit(k, rho, points, y)

    problem = dict(n=4, x_=points, y=y, rho=rho, x=x, x_star=x_star, I=np.eye(4))
    primal = dict(phi=quadratic_features, Phi=Phi, w=w)
    dual = dict(k=k, K=k.gram(points), bf_k=kernel_vector(k, points), alpha=fit.dual_coef_)
    result = dict(f=lambda x: fit.predict([[x]]), least_cost=rho * y @ fit.dual_coef_)
    return problem | primal | dual | result


def cubic_at_two_points(x, x_star, cubic_features):
    """The chapter's cubic features at x, and their inner product with those at x′."""
    cube, other = cubic_features(as_column([x, x_star]))
    return dict(x_prime=x_star, cube=cube, inner_product=cube @ other)


# The representer theorem


def weighted_loss(some, cubic_features):
    """A loss that weights three squared errors unequally, and scikit-learn's minimiser w."""
    points = some.real(3)
    targets = some.real(3)
    care = some.positive(3)
    rho = some.positive()
    k = kc.Polynomial(3, c=1)
    Phi = cubic_features(as_column(points))
    w = Ridge(alpha=rho, fit_intercept=False).fit(Phi, targets, care).coef_
    alpha = care * (targets - Phi @ w) / rho

    def phi(x):
        return cubic_features(np.array([x]))

    def loss(*values):
        return care @ (targets - values) ** 2

    def machine(w):
        return lambda x: phi(x) @ w

    problem = dict(n=3, x_=points, x=some.real(), rho=rho, k=k, K=k.gram(points), phi=phi, Phi=Phi)
    solution = dict(w=w, alpha=alpha, f=varying(machine), least_cost=rho * targets @ alpha)
    return problem | solution | dict(loss=loss)


def split_at_the_span(some, Phi, w):
    """A random w split by projection, and the perpendicular part of the optimum."""
    project = np.linalg.pinv(Phi) @ Phi
    other = some.real(len(w))
    u = project @ other
    return dict(w=other, u=u, z=other - u, z_of_the_optimum=w - project @ w)


def bells_in_the_gap(centres, X):
    """How many of the extra centres lie between the two groups of points."""
    extra = centres[len(X) :]
    return np.sum((extra > X[X < 0].max()) & (extra < X[X > 0].min()))


# The intercept


def linear_with_intercept(some):
    """The package's linear fit to four random points whose targets lie around 2."""
    points = some.real(4, 2)
    y = 2 + some.real(4)
    rho = some.positive()

    def fit_to(targets):
        return kc.KernelRidge(kc.Linear(), lam=rho).fit(points, targets * np.ones(4))

    def J(alpha, b):
        w = alpha @ points
        return np.sum((y - points @ w - b) ** 2) + rho * w @ w

    fit = fit_to(y)
    problem = dict(n=4, y=y, rho=rho, K=points @ points.T, I=np.eye(4), ones=np.ones(4), J=J)
    solution = dict(alpha=fit.dual_coef_, b=fit.intercept_, r=y - fit.predict(points))
    return problem | solution | dict(fit_to=fit_to, random_targets=y)


def first_equation_only(some, K, rho):
    """Any α and b, with targets that meet the first equation, and J's slope in b by differences."""
    alpha = some.real(4)
    b = some.real()
    y = K @ alpha + rho * alpha + b

    def squares(b):
        return np.sum((y - K @ alpha - b) ** 2)

    return dict(alpha=alpha, slope_in_b=(squares(b + 1) - squares(b - 1)) / 2)


def slope_in_alpha(J, alpha, b):
    """The gradient of J in α by differences, which are exact for a quadratic."""
    return np.array([J(alpha + move, b) - J(alpha - move, b) for move in np.eye(len(alpha))]) / 2


def three_on_a_line(some, x_, y, rho):
    """The package's fit to the printed points of Example 8.1."""
    fit = kc.KernelRidge(kc.Linear(), lam=rho).fit(as_column(x_), y)

    def f(x):
        return fit.predict([[x]])

    solution = dict(alpha=fit.dual_coef_, b=fit.intercept_, f=f, w=(f(1) - f(0))[0])
    level = fit.predict(as_column(x_)).mean()
    return solution | dict(K=kc.Linear().gram(x_), x=some.real(), mean_level=level)


# Random functions


def random_weights(some):
    """Three features at four points. Six weight vectors have exactly the prior's two moments."""
    points = some.real(4)
    a = some.real(4)
    w = some.real(3)
    epsilon = some.real(4)
    lam, sigma_y = some.positive(2)
    x, x_prime = some.real(2)
    k = 1 / lam * kc.Polynomial(2, c=1)
    Phi = np.array([quadratic_features(point) for point in points])
    spread = np.vstack([np.eye(3), -np.eye(3)]) * np.sqrt(3 / lam)

    problem = dict(n=4, x_=points, x=x, x_prime=x_prime, a=a, k=k, K=k.gram(points), I=np.eye(3))
    model = dict(
        phi=quadratic_features, Phi=Phi, w=w, lam=lam, f=lambda x: quadratic_features(x) @ w
    )
    targets = dict(epsilon=epsilon, sigma_y=sigma_y, y=Phi @ w + epsilon)
    prior = dict(E=over(w=spread), law=mean_and_covariance(spread), sampled=spread @ Phi.T)
    return problem | model | targets | prior


def law_of_the_noise(sigma_y):
    """The moments of an error that is ±σ_y."""
    return dict(law=mean_and_covariance(np.array([sigma_y, -sigma_y])))


def law_of_the_values(sampled):
    """The moments of the function's values, over the six weight vectors."""
    return dict(law=mean_and_covariance(sampled))


def typical_slope(some):
    """The standard deviation of a difference quotient, under a Gaussian kernel of some width."""
    sigma = some.positive()
    step = 1e-4
    slope = np.sqrt(quotient_variance(kc.Gaussian(sigma), step))
    return dict(sigma=sigma, spread_of_slopes=slope)


def quotient_variance(k, h):
    """The variance of a stationary process's difference quotient with the step h."""
    weights = np.array([1, -1]) / h
    return weights @ k.gram([h, 0]) @ weights


def stationary_settings(some):
    """A length scale, a period and a shape parameter."""
    length, period, shape = some.positive(3)
    return dict(l=length, T=period, alpha=shape)


# Learning from data


def three_measurements(some, truth):
    """The package's posterior after three noisy values of the true curve."""
    points = some.real(3)
    epsilon = some.real(3)
    sigma_y = some.between(0.3, 1.4)
    x, x_prime, x_star = some.real(3)
    k = 1.7 * kc.Gaussian(0.9)
    y = truth(points) + epsilon

    data = dict(x_=points, y=y, f=truth, epsilon=epsilon, sigma_y=sigma_y)
    prior = dict(k=k, K=k.gram(points), bf_k=kernel_vector(k, points), I=np.eye(3))
    places = dict(x=x, x_prime=x_prime, x_star=x_star)
    return data | prior | places | posterior_symbols(process_fit(k, sigma_y**2, points, y))


def split_at_a_new_point(bf_k, x_star, L, f, m):
    """The weights a by Cholesky, and the remainder e as the truth minus the package's mean."""
    vector = bf_k(x_star)
    return dict(bf_k=vector, a=cho_solve((L, True), vector), e=f(x_star) - m(x_star)[0])


def two_points_by_hand(first, second, y, sigma_y):
    """The package's posterior for the printed numbers of Example 8.2."""
    k = kc.Gaussian.from_gamma(np.log(2))
    gp = process_fit(k, sigma_y**2, [first, second], y)
    return posterior_symbols(gp) | dict(k=k, vector_at=kernel_vector(k, [first, second]))


def at_a_random_point(some, vector_at):
    """Example 8.2 at a new point."""
    x_star = some.real()
    return dict(x_star=x_star, bf_k=vector_at(x_star))


# The two roads meet


def process_with_a_precision(some, cubic_features):
    """A cubic process on four points, and the penalty that its residuals reveal."""
    points = some.real(4)
    y = some.real(4)
    x_star = some.real()
    lam, sigma_y = some.positive(2)
    base = kc.Polynomial(3, c=1)
    gp = process_fit(1 / lam * base, sigma_y**2, points, y)

    problem = dict(y=y, lam=lam, sigma_y=sigma_y, I=np.eye(4))
    features = dict(Phi=cubic_features(as_column(points)), w=some.real(4))
    unscaled = dict(K_0=base.gram(points), bf_k_0=kernel_vector(base, points)(x_star))
    scaled = dict(K=gp.kernel_.gram(points), bf_k=kernel_vector(gp.kernel_, points)(x_star))
    found = dict(rho=penalty_behind(gp, lam, points, y), posterior_mean=gp.predict([[x_star]]))
    return problem | features | unscaled | scaled | found


def minus_log_joint(w, y, Phi, lam, sigma_y):
    """From SciPy's normal densities, less its value where the weights and targets are zero."""

    def log_joint(w, y):
        return norm.logpdf(w, 0, lam**-0.5).sum() + norm.logpdf(y, Phi @ w, sigma_y).sum()

    return log_joint(0 * w, 0 * y) - log_joint(w, y)


# Losses as likelihoods, penalties as priors


def normal_beliefs(some):
    """Normal densities for four targets and three weights. The package's ridge gives the peak."""
    points = some.real(4)
    y = some.real(4)
    lam, sigma_y = some.positive(2)
    alpha = ridge_fit(kc.Polynomial(2, c=1), lam * sigma_y**2, points, y).dual_coef_
    Phi = np.array([quadratic_features(point) for point in points])
    w = alpha @ Phi

    def p(first, *given):
        if not given:
            return norm.pdf(first, 0, lam**-0.5).prod()
        x, w = given
        return norm.pdf(first, quadratic_features(x) @ w, sigma_y)

    cost = -norm.logpdf(y, Phi @ w, sigma_y).sum() - norm.logpdf(w, 0, lam**-0.5).sum()
    return dict(n=4, x_=points, y=y, w=w, p=p, lam=lam, sigma_y=sigma_y, least_cost=cost)


def one_measurement(some):
    """A target, a label, a function, weights and a scale, for the table of beliefs."""
    x, y = some.real(2)
    return dict(x=x, y=y, f=np.sin, r=y - np.sin(x), w=some.real(3), s=some.positive())


def cost_of(values, density, scale):
    """SciPy's negative log-density of independent values, less that of zeros."""
    return np.sum(density.logpdf(0, scale=scale) - density.logpdf(values, scale=scale))


def normal_cost(values, scale):
    """The cost of values under a normal density with this standard deviation."""
    return cost_of(values, norm, scale)


def laplace_cost(values, scale):
    """The cost of values under a Laplace density with this scale."""
    return cost_of(values, laplace, scale)


def laplace_shape(r, s):
    """SciPy's Laplace density, relative to its peak."""
    return laplace.pdf(r, scale=s) / laplace.pdf(0, scale=s)


def logistic_label(some, f, x):
    """A label, and the negative logarithm of the chance that SciPy's logistic function gives it."""
    y = some.signs(2)[0]
    return dict(y=y, chance=np.exp(log_expit(y * f(x))), surprise=-log_expit(y * f(x)))


def level_under_two_noises(y, lam, sigma_y, s):
    """Example 8.3: the peak of each posterior, by a search on SciPy's densities."""

    def normal(w):
        return normal_cost(y - w, sigma_y) + normal_cost(w, lam**-0.5)

    def robust(w):
        return laplace_cost(y - w, s) + normal_cost(w, lam**-0.5)

    peaks = dict(normal_peak=minimize_scalar(normal).x, robust_peak=minimize_scalar(robust).x)
    w = 1.5  # between the two smaller measurements, where both objectives are smooth
    slopes = dict(normal_slope=slope_of(normal, w), robust_slope=slope_of(robust, w))
    return peaks | slopes | dict(w=w)


# Three traps


def beyond_the_data(X, bell):
    """A point four length scales past the last measurement."""
    return dict(x_star=X.max() + 4 * bell.sigma, bf_k=kernel_vector(bell, X[:, 0]))


def constant_mean_function(informed, X_many, y_many):
    """A measurement, and its difference from what the centred process predicts far away."""
    difference = y_many[0] - informed.predict(FAR_AWAY)
    return dict(x_=X_many[:1, 0], y=y_many[:1], m_0=lambda x: informed.prior_mean_, rest=difference)


# Summary and self-test


def penalty_of_a_process(some, k, x_, y):
    """A random precision and noise, and the penalty that the process's residuals reveal."""
    lam, sigma_y = some.positive(2)
    gp = process_fit(1 / lam * k, sigma_y**2, x_, y)
    return dict(lam=lam, sigma_y=sigma_y, rho=penalty_behind(gp, lam, x_, y))


def equivalent_penalty(lam, sigma_y):
    """The penalty that the residual of a process with one measurement reveals."""
    gp = process_fit(1 / lam * kc.Gaussian(1), sigma_y**2, [0], [1])
    return penalty_behind(gp, lam, [0], 1)


def measured_once(prior, sigma_y):
    """The posterior at the point of its only measurement."""
    return posterior_at(process_fit(prior * kc.Gaussian(1), sigma_y**2, [0], [1]), 0)


# Exercises


def unit_variance(some):
    """A kernel with 1 on its diagonal, and a point."""
    return dict(k=kc.Gaussian.from_gamma(np.log(2)), x=some.real())


def one_target(k, c, y_1, sigma_y):
    """The posterior after one measurement, at the distance where the kernel has the value c."""
    return posterior_at(process_fit(k, sigma_y**2, [0], [y_1]), np.sqrt(-np.log2(c)))


def measured_twice(k, x, first, second, sigma_y):
    """The posterior at a point that has been measured twice."""
    gp = process_fit(k, sigma_y**2, [x, x], [first, second])
    return posterior_at(gp, x) | dict(K=k.gram([x, x]), bf_k=kernel_vector(k, [x, x])(x))


def ridge_as_a_filter(some):
    """The eigenvectors of three points' Gram matrix, and the package's fit for any penalty."""
    points = np.array([0, 0.8, 2])
    y = some.real(3)
    rho = some.positive()
    k = kc.Gaussian(1)
    mu, U = np.linalg.eigh(k.gram(points))

    def fitted(rho):
        return ridge_fit(k, rho, points, y).predict(as_column(points))

    problem = dict(y=y, rho=rho, K=k.gram(points), I=np.eye(3), mu=mu, U=U, u=U.T)
    return problem | dict(alpha=ridge_fit(k, rho, points, y).dual_coef_, fitted=fitted)


def kernel_plus_constant(some):
    """The package's fit with the kernel k + c. Its b is what it predicts far away."""
    points = some.real(4)
    y = 2 + some.real(4)
    x_star = some.real()
    rho, c = some.positive(2)
    k = kc.Gaussian(1)

    def level(c):
        return ridge_fit(k + c, rho, points, y).predict(FAR_AWAY)[0]

    fit = ridge_fit(k + c, rho, points, y)
    problem = dict(x_=points, y=y, x_star=x_star, rho=rho, c=c, I=np.eye(4), ones=np.ones(4))
    kernel = dict(k=k, K=k.gram(points), bf_k=kernel_vector(k, points))
    solution = dict(alpha=fit.dual_coef_, b=level(c), level=level)
    return problem | kernel | solution | dict(prediction=fit.predict([[x_star]]))


def each_left_out(some):
    """Three points: the fit to all of them, and the three fits that leave one out."""
    points = some.real(3)
    y = some.real(3)
    rho = some.positive()
    k = kc.Gaussian(1)

    def f_(i, x):
        return ridge_fit(k, rho, np.delete(points, i - 1), np.delete(y, i - 1)).predict([[x]])

    r = y - [f_(i, x)[0] for i, x in enumerate(points, start=1)]
    problem = dict(x_=points, y=y, rho=rho, K=k.gram(points), I=np.eye(3))
    return problem | dict(alpha=ridge_fit(k, rho, points, y).dual_coef_, f_=f_, r=r)


def two_instruments(prior, first, second, good, poor):
    """The package's posterior from two readings at one point, each with its own noise."""
    k = prior * kc.Gaussian(1)
    gp = process_fit(k, 0, [0, 0], [first, second], known_noise=[good, poor])
    return posterior_at(gp, 0) | dict(bf_k=kernel_vector(k, [0, 0])(0))


def slopes_by_differences(some):
    """A Gaussian kernel, and the covariance of a short difference quotient with a value."""
    x, z = some.real(2)
    sigma, length, h = some.positive(3)
    k = kc.Gaussian(sigma)

    def c(x, z):
        return slope_of(lambda x: k(x, z), x)

    return dict(x=x, z=z, sigma=sigma, l=length, h=h, k=k, c=c, jagged=kc.Matern(length, nu=0.5))


def two_hidden_units(some):
    """Every network of two units with thresholds on a grid, and two points between them."""
    x, x_prime = some.integer(0, 5, 2) / 5
    grid = [0.1, 0.3, 0.5, 0.7, 0.9]
    cases = list(product(product([1, -1], repeat=2), grid))
    weights = [np.array(signs) for signs, _ in cases]
    thresholds = [np.array([t, 1 - t]) for _, t in cases]
    between = np.mean([(x < t) != (x_prime < t) for t in grid])
    networks = dict(D=2, E=over(w=weights, t=thresholds), first_weights=weights[0])
    return networks | dict(x=x, x_prime=x_prime, share_between=between)
