"""What the text of Chapter 7 is checked against."""

import numpy as np
from scipy.optimize import approx_fprime, minimize, minimize_scalar
from sklearn.svm import SVC

import kerncourse as kc
from tools.text import each, varying

# Plain tools


def walls(y, C):
    """The lower and the upper end of each signed coefficient's box."""
    return np.where(y > 0, 0, -C), np.where(y > 0, C, 0)


def signed_coefficients(svm, count):
    """A fitted machine's β, with zeros for the points that are no support vectors."""
    return np.bincount(svm.support_, svm.dual_coef_[0], count)


def dual_state(K, y, C, beta):
    """The symbols of SMO at β: the box, the gradient and its two extremes."""
    A, B = walls(y, C)
    g = y - K @ beta
    m = max(g[beta < B])
    M = min(g[beta > A])
    return dict(beta=beta, alpha=abs(beta), A=A, B=B, g=g, m=m, M=M)


def solved_on_a_line(points, y, C):
    """The package's linear SVM on a few numbers, in the symbols of SMO."""
    svm = kc.SVM(kc.Linear(), C, tol=1e-10).fit(points[:, None], y)
    beta = signed_coefficients(svm, len(y))

    def f(x):
        return svm.decision_function([[x]])

    machine = dict(w=beta @ points, b=svm.intercept_[0], f=f)
    return dual_state(np.outer(points, points), y, C, beta) | machine


def gradient_of(function, at, step=1e-6):
    """Central differences, which are exact for a quadratic whatever the step."""
    moves = step * np.eye(len(at))
    return np.array([function(at + move) - function(at - move) for move in moves]) / (2 * step)


def best_move(K, y, C, beta, i, j):
    """The h that gains most in the dual, found by a search. Here i and j count from 0."""
    A, B = walls(y, C)
    direction = np.eye(len(y))[i] - np.eye(len(y))[j]
    room = min(B[i] - beta[i], beta[j] - A[j])

    def loss(h):
        moved = beta + h * direction
        return moved @ K @ moved / 2 - y @ moved

    inside = minimize_scalar(loss, bounds=(0, room), options={"xatol": 1e-12}).x
    return min(room, inside, key=loss)


def identity(x):
    """The feature map of the linear kernel."""
    return x


# Two coefficients at a time


def eight_points(X, y):
    """The dual of eight points with three explicit features, at scikit-learn's optimum."""
    points = X[:8]
    y = y[:8]
    C = 0.7
    Phi = np.column_stack([points, points.prod(axis=1)])
    beta = signed_coefficients(SVC(kernel="linear", C=C, tol=1e-9).fit(Phi, y), len(y))
    A, B = walls(y, C)

    def D(beta):
        return np.sum(beta * y) - np.sum((beta @ Phi) ** 2) / 2

    squared_distances = np.sum((Phi[:, None] - Phi) ** 2, axis=-1)
    problem = dict(y=y, C=C, K=Phi @ Phi.T, A=A, B=B, D=D, q=squared_distances)
    return problem | dict(beta=beta, alpha=abs(beta), g=gradient_of(D, beta, step=1))


def first_and_third():
    """The direction that raises the first of three coefficients and lowers the third."""
    return dict(e_=np.eye(3), i=1, j=3, u=[1, 0, -1])


def anywhere_in_the_box(some, y, C, D):
    """A random β and one pair, with the slope of D along that pair by differences."""
    beta = y * some.between(0, C, len(y))
    i = 2
    j = 5
    direction = np.eye(len(y))[i - 1] - np.eye(len(y))[j - 1]
    slope = (D(beta + direction) - D(beta - direction)) / 2
    return dict(beta=beta, g=gradient_of(D, beta, step=1), i=i, j=j, measured_slope=slope)


def searched_steps(K, y, C, beta):
    """Nine pairs, each with the best step that a search along its line finds."""

    def h(i, j):
        return best_move(K, y, C, beta, i - 1, j - 1)

    return dict(i=each([1, 2, 3]), j=each([4, 5, 6]), h=varying(h))


def start_by_hand(line, sides, K_line, beta):
    """Example 7.1 at the printed β, and the step that no wall stops."""
    g = sides - K_line @ (beta * np.ones(3))
    top = solved_on_a_line(line[:, 0], sides, C=100)["beta"].max()
    return dict(x_=line[:, 0], y=sides, i=each([1, 2, 3]), g=g, unhindered_step=top)


def example_at_the_high_price(line, sides, by_hand):
    """The package's solution of Example 7.1, at the price of the left panel."""
    return example_at_this_price(line, sides, max(by_hand))


def example_at_this_price(line, sides, C):
    """The package's solution of Example 7.1, at the price that the text has given."""
    return solved_on_a_line(line[:, 0], sides, C) | dict(C=C)


# Which pair, and when to stop


def stopped_early(X, y, k, K, C):
    """The moons before the optimum, with their steepest pair; and for later, the optimum."""
    hasty = kc.SVM(k, C, tol=1).fit(X, y)
    early = dual_state(K, y, C, signed_coefficients(hasty, len(y)))
    g = early["g"]
    beta = early["beta"]
    i = np.where(beta < early["B"], g, -np.inf).argmax()
    j = np.where(beta > early["A"], g, np.inf).argmin()

    exact = kc.SVM(k, C, tol=1e-10).fit(X, y)
    final = dual_state(K, y, C, signed_coefficients(exact, len(y)))
    free = (final["alpha"] > 0) & (final["alpha"] < C)
    settled = dict(m=final["m"], M=final["M"], g=final["g"][free], b=exact.intercept_[0])
    return early | dict(pair=dict(i=int(i) + 1, j=int(j) + 1), early=early, settled=settled)


def steepest_pair(pair):
    """The pair that attains m and M on the moons."""
    return pair


def free_support_vectors(settled):
    """The moons at their optimum, where g holds only the free support vectors."""
    return settled


def before_the_optimum(early):
    """The moons when SMO has been stopped early."""
    return early


def worst_violation(g, beta, A, B):
    """The steepest slope of any pair that has room to move, by trying them all."""
    return max(rise - fall for rise in g[beta < B] for fall in g[beta > A])


def no_free_support_vector():
    """Five points at an optimum that leaves room for b: both ends of it, and the middle."""
    points = np.array([0, 1, 3, 5, 7])
    y = np.array([-1, -1, 1, 1, 1])
    C = 0.25
    state = solved_on_a_line(points, y, C)
    w = state["w"]

    def machine(b):
        return lambda x: w * x + b

    def primal(b):
        return w**2 / 2 + C * np.maximum(0, 1 - y * (w * points + b)).sum()

    problem = dict(x_=points, y=y, C=C, k=kc.Linear(), phi=identity, x=1.7)
    biases = dict(b=each([state["m"], state["b"], state["M"]]), f=varying(machine))
    return state | problem | biases | dict(P=varying(primal), D=state["alpha"].sum() - w**2 / 2)


def partners_by_hand(line, sides, K_line, curvatures):
    """The start of Example 7.1, and what a search gains with each partner j of point 3."""

    def gain(j):
        def loss(h):
            return (h * (line[2, 0] - line[j - 1, 0])) ** 2 / 2 - h * (sides[2] - sides[j - 1])

        return -minimize_scalar(loss).fun

    return dict(g=sides, q=curvatures(K_line), i=3, j=1, gain=gain)


# The duality gap is a certificate


def hasty_machine(K, y, C, rough, primal, dual):
    """The machine that the section stops early."""
    return dual_state(K, y, C, rough) | dict(P=primal, D=dual)


# Pegasos


def hinge(label, value):
    """The hinge loss of one point."""
    return max(0, 1 - label * value)


def random_weights(some, X, y, lam, objectives):
    """A random linear machine on eight points. Whether a hinge slopes is found by differences."""
    points = X[:8]
    y = y[:8]
    shown = lam
    ell = len(y)
    lam = 0.3
    k = kc.Linear()
    beta = some.real(ell)
    w = beta @ points

    def F(w):
        return lam * objectives(k.gram(points), y, 1 / (lam * ell), beta, 0)[0]

    def v(i):
        slope = gradient_of(lambda w: hinge(y[i - 1], w @ points[i - 1]), w)
        return round(np.linalg.norm(slope) / np.linalg.norm(points[i - 1]))

    problem = dict(x_=points, y=y, ell=ell, lam=lam, k=k, phi=identity, x=np.array([0.4, -0.7]))
    return problem | dict(w=w, f=lambda x: w @ x, F=F, v=varying(v), lam_of_the_figure=shown)


def gradient_of_one_term(x_, y, lam, w, i):
    """By differences, the gradient of the penalty plus the hinge of point i."""
    return gradient_of(lambda w: lam * w @ w / 2 + hinge(y[i - 1], w @ x_[i - 1]), w)


def forty_steps(x_, y, lam, primal_pegasos):
    """One run on the eight points, made by the chapter's primal code and by the package."""
    points = x_
    steps = 40
    order = np.random.RandomState(0).randint(len(y), size=steps)
    trail = [np.zeros(2), *primal_pegasos(points, y, lam, order)]
    model = kc.Pegasos(kc.Linear(), lam, steps, random_state=0).fit(points, y)
    factor = abs(model.dual_coef_).sum() / model.alpha_.sum()

    def violated(t):
        drawn = order[t - 1]
        return int(hinge(y[drawn], trail[t - 1] @ points[drawn]) > 0)

    def pull(t):
        return lam * (t * trail[t] - (t - 1) * trail[t - 1])

    run = dict(w_=lambda t: trail[t], v_=violated, z_=pull, order=order)
    return run | dict(model=model, alpha=model.alpha_[0], factor=factor)


def last_step(model, lam, factor):
    """The last step of that run, with η read off the package's coefficients."""
    return dict(t=model.steps, eta_t=lam * factor, f=lambda x: model.decision_function([x]))


def early_steps(order):
    """Each of the first twelve steps, with the point that it drew."""
    drawn = varying(lambda t: int(order[t - 1]) + 1)
    return dict(t=each(range(1, 13)), i=drawn, eta_=lambda t: 1 / t)


# Where Pegasos ends up


def longest_run(K, y, lam, best, runs, budgets):
    """The exact machine without a bias, and the counts of the longest run of Pegasos."""
    values, vectors = np.linalg.eigh(K)
    position = y * (K @ best)
    t = int(budgets[-1])
    scaled = runs[0][-1]
    exact = dict(w=np.sqrt(values) * (best @ vectors), xi=np.maximum(0, 1 - position))
    counts = dict(t=t, alpha=np.rint(scaled * y * lam * t), j=int(best.argmax()) + 1)
    return exact | counts | dict(scaled=scaled, beyond=position > 1.1, inside=position < 0.9)


def small_features(K, y, C, lam, history, optimum):
    """The slider's run with features of length R, and its error in F averaged over the steps.

    Scaling the features by R and λ by R² changes neither the run nor F. It only makes R count.
    """
    R = 0.1
    fits = np.array(history) @ K
    primal = np.sum(fits * history, axis=1) / 2 + C * np.maximum(0, 1 - y * fits).sum(axis=1)
    return dict(R=R, lam=lam * R**2, t=len(history), mean_error=lam * np.mean(primal - optimum))


def features_of_length_two(k, X):
    """A kernel that reaches the bound R² on its diagonal, and one that stays below it."""
    return dict(k=each([4 * k, 3 * k]), x=X[0], R=2)


def constant_feature(X):
    """A value of the linear kernel, and the same with a feature 1 appended."""
    return dict(k=X[0] @ X[1], with_a_constant=np.append(X[0], 1) @ np.append(X[1], 1))


# A bias, mini-batches and momentum


def pegasos_rate(primal_pegasos):
    """The chapter's third step on two opposite points, divided by its gradient."""
    lam = 2.5
    x = 0.8
    *_, before, after = primal_pegasos(np.array([[x], [x]]), [1, -1], lam, draws=[0, 0, 1])
    gradient = lam * before[0] + x  # the last point is negative, and violates the margin
    return {"lam": lam, "t": 3, "tau": (before[0] - after[0]) / gradient}


def one_step_with_a_bias(some):
    """A random state and point. The step is made by differences, with the margin met or not."""
    points = some.real(1, 2)
    y = some.signs(2)[:1]
    w = some.real(2)
    b = some.real()
    lam, tau = some.positive(2)

    def term(theta):
        return lam * theta[:2] @ theta[:2] / 2 + hinge(y[0], theta[:2] @ points[0] + theta[2])

    slope = gradient_of(term, np.append(w, b))
    states = [np.append(w, b), np.append(w, b) - tau * slope]
    violated = int(hinge(y[0], w @ points[0] + b) > 0)
    problem = dict(x_=points, y=y, i=1, t=1, lam=lam, tau=tau, phi=identity, x=points[0])
    before = dict(w=w, b=b, f=lambda x: np.append(x, 1) @ states[0], slope_in_b=slope[2])
    steps = dict(w_=lambda t: states[t][:2], b_=lambda t: states[t][2])
    return problem | before | steps | dict(v=violated, v_=lambda t: violated)


def step_by_differences(w, b, lam, tau, x, y):
    """Example 7.3: the printed state, moved against a numerical gradient."""
    start = np.append(w, b).astype(float)

    def term(theta):
        return lam * theta[:2] @ theta[:2] / 2 + hinge(y, theta @ np.append(x, 1))

    end = start - tau * approx_fprime(start, term, 1e-7)
    return dict(f=lambda x: start @ np.append(x, 1), new_w=end[:2], new_b=end[2])


def variance_of_a_batch(some):
    """Over all batches of r draws from four numbers: the mean's variance, over one draw's."""
    numbers = some.real(4)
    r = 3
    means = np.mean(np.meshgrid(*[numbers] * r), axis=0)
    return dict(r=r, variance_ratio=means.var() / numbers.var())


def steady_pull(sgd):
    """The chapter's code where the subgradient in b stays −1, with p read off its steps."""
    mu = 0.6
    rate = 1e-3

    def bias(t):
        return sgd(np.zeros((1, 1)), np.ones(1), 1, [[0]] * t, rate, mu)[1]

    def p_(t):
        return (bias(t - 1) - bias(t)) * np.sqrt(t) / rate if t else 0

    return dict(mu=mu, t=each([1, 2, 3]), p_=p_, G_=lambda t: -1, speed_up=p_(60) / p_(1))


# Self-test


def searched_step(rise, bend):
    """The best step on the question's parabola by a search, for any room above and below."""

    def step(above, below):
        def loss(h):
            return bend * h[0] ** 2 / 2 - rise * h[0]

        inside = {"type": "ineq", "fun": lambda h: [above - h[0], below - h[0]]}
        return minimize(loss, [0], constraints=inside, tol=1e-12).x[0]

    return dict(step=step, no_wall=100)


def matching_lam(C, ell):
    """The λ at which Pegasos gives points that always violate the margin the mean weight C."""
    tiny = 1e-6 * np.arange(ell)[:, None]
    labels = np.resize([1, -1], ell)
    model = kc.Pegasos(kc.Linear(), lam=1, steps=1000, random_state=0).fit(tiny, labels)
    weight_at_one = abs(model.dual_coef_).sum() / ell
    return weight_at_one / C  # the weights are inversely proportional to λ


# Exercises


def other_partner():
    """Example 7.1 after a step on its third and first point, and the two steps that can follow."""
    points = np.array([0, 1, 3])
    y = np.array([-1, -1, 1])
    C = 1
    K = np.outer(points, points)

    def step(beta, i, j):
        return beta + best_move(K, y, C, beta, i, j) * (np.eye(3)[i] - np.eye(3)[j])

    beta = step(np.zeros(3), 2, 0)
    squared_distances = np.subtract.outer(points, points) ** 2
    problem = dict(x_=points, y=y, C=C, q=squared_distances, w=beta @ points)
    following = dict(by_the_first=step(beta, 0, 1), by_the_third=step(beta, 2, 1))
    return problem | dual_state(K, y, C, beta) | following


def twins(some):
    """The package's machine for one point with both labels, at a random price."""
    k = kc.Gaussian(1)
    C = some.positive()
    y = np.array([-1, 1])
    svm = kc.SVM(k, C).fit([[5], [5]], y)
    K = k.gram([5, 5])
    machine = dict(b=svm.intercept_[0], f=lambda x: svm.decision_function([[x]]))
    return dict(K=K, y=y, C=C) | dual_state(K, y, C, svm.dual_coef_[0]) | machine


def summed_slack(some, y, m, M):
    """The slack of the twins, at a random bias between m and M."""
    return np.maximum(0, 1 - y * some.between(m, M)).sum()


def range_of_biases():
    """Example 7.2 with no free support vector, and the bias that scikit-learn takes."""
    points = np.array([0, 1, 3])
    y = np.array([-1, -1, 1])
    C = 0.25
    theirs = SVC(kernel="linear", C=C).fit(points[:, None], y).intercept_
    return solved_on_a_line(points, y, C) | dict(bias_of_svc=theirs)


def pegasos_by_hand(x_1, x_2, y_1, y_2, lam, order, kernel_pegasos):
    """The chapter's kernel form on the printed draws. `met(t)` is the y f(x) that step t finds."""
    x = np.array([x_1, x_2], float)
    y = np.array([y_1, y_2])
    betas = [np.zeros(2), *kernel_pegasos(np.outer(x, x), y, lam, order - 1)]

    def w_(t):
        return betas[t] @ x

    def met(t):
        return (y * x)[order[t - 1] - 1] * w_(t - 1)

    return dict(x=x, y=y, w_=w_, met=met, counts=betas[-1] * y * lam * len(order))


def longer_features(some):
    """The linear kernel at two points, and a machine (w, a) on features with √c appended."""
    c = some.positive()
    a = some.real()
    w, x, z = some.real(3, 2)

    def longer(x):
        return np.append(x, np.sqrt(c))

    def f(x):
        return np.append(w, a) @ longer(x)

    return dict(c=c, a=a, w=w, x=x, z=z, k=x @ z, phi=identity, longer=longer, f=f, b=f(0 * x))


def start_of_ascent(coordinate_ascent_solution):
    """What the solution returns before any sweep."""
    return coordinate_ascent_solution(np.eye(2), np.array([1, -1]), 1, sweeps=0)


def single_coordinate(some):
    """A random dual in three coefficients, and a move of the second, with its top by a search."""
    K = some.psd(3)
    y = some.signs(3)
    beta = some.real(3)
    u = np.array([0, 1, 0])

    def D(beta):
        return y @ beta - beta @ K @ beta / 2

    top = minimize_scalar(lambda h: -D(beta + h * u)).x
    problem = dict(K=K, y=y, beta=beta, D=D, g=gradient_of(D, beta, step=1))
    return problem | dict(i=2, e_=np.eye(3), u=u, h=some.real(), searched_top=top)


def stopped_at_epsilon(some):
    """Four points at one of three stages of SMO. At the start, the bounds are reached."""
    return stopped_with(np.array([0, -1, 1, 0]) * some.rng.choice([0, 0, 0.2, 1]), C=1.5)


def stopped_at_the_bound(some):
    """Two points inside the margin have the coefficient C. Two beyond it have C, or nearly."""
    C = 0.1
    outer = some.rng.choice([0.9, 1])
    return stopped_with(C * np.array([-outer, -1, 1, outer]), C)


def stopped_with(beta, C):
    """The state of SMO on four points of a line, with the shares of the duality gap."""
    points = np.array([0, 1, 3, 4])
    y = np.array([-1, -1, 1, 1])
    state = dual_state(np.outer(points, points), y, C, beta)
    w = beta @ points
    b = np.mean([state["m"], state["M"]])
    alpha = abs(beta)

    def f(x):
        return w * x + b

    s = 1 - y * f(points)
    xi = np.maximum(0, s)
    shares = (C - alpha) * xi + alpha * (y * f(points) - 1 + xi)  # the terms of equation (6.7)
    problem = dict(x_=points, y=y, C=C, ell=len(y), epsilon=state["m"] - state["M"])
    values = dict(P=w**2 / 2 + C * xi.sum(), D=alpha.sum() - w**2 / 2)
    return state | problem | values | dict(b=b, f=f, s=s, shares=shares)
