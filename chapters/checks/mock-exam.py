"""What the mock exam and its solutions are checked against."""

import numpy as np

import kerncourse as kc

SECONDS_A_DAY = 24 * 60 * 60


def gaussian_by_gamma(some):
    """Two points, and the width that the package gives to a random γ."""
    x, y = some.real(2, 3)
    gamma = some.positive()
    return dict(x=x, y=y, gamma=gamma, sigma=kc.Gaussian.from_gamma(gamma).sigma)


def coefficient_far_from_the_margin():
    """Of the point −3, when −1 and 1 are the support vectors."""
    svm = kc.SVM(kc.Linear()).fit([[-3], [-1], [1]], [0, 0, 1])
    return sum(abs(svm.dual_coef_[0])[svm.support_ == 0])


def posterior_at_a_new_point(some):
    """Three observations, and the package's posterior variance at a further point."""
    k = kc.Gaussian(1)
    sigma_y = 0.7
    X = some.real(3, 1)
    x_star = some.real()
    process = kc.GaussianProcess(k, sigma_y**2, optimize=False).fit(X, some.real(3))
    _, deviation = process.predict([[x_star]], return_std=True)
    column = dict(bf_k=lambda x: k.gram(X, [x])[:, 0], x_star=x_star)
    return column | dict(k=k, K=k.gram(X), sigma_y=sigma_y, variance=deviation**2)


def images_of_the_points(k, phi, p, q, r):
    """The package's Gram matrix, and the printed features of the three points."""
    return dict(K=k.gram([p, q, r]), Phi=np.array([phi(t) for t in (p, q, r)]))


def dual_on_three_points(some, points, y):
    """The quadratic kernel's dual objective D, and a way to solve it with the package."""
    k = kc.Polynomial(2, c=1)
    K = k.gram(points)
    Q = np.outer(y, y) * K
    x, x_prime, t = some.real(3)

    def D(alpha):
        return alpha.sum() - alpha @ Q @ alpha / 2

    def solved(C):
        """α, b and f."""
        svm = kc.SVM(k, C, tol=1e-10).fit(points[:, None], y)
        alpha = abs(svm.dual_coef_[0])[np.argsort(svm.support_)]
        return alpha, svm.intercept_[0], lambda x: svm.decision_function([[x]])

    return dict(k=k, K=K, Q=Q, D=D, solved=solved, x=x, x_prime=x_prime, t=t)


def along_the_last_pair(some, y):
    """A step of SMO of length t that keeps the equality constraint."""
    t = some.positive()
    move = np.array([0, 1, -y[1] / y[2]])
    return dict(t=t, move=move, alpha=t * move)


def brownian_process(X, y, sigma_y):
    """The package's process for the kernel min(x, x'), and its mean and deviation at 3."""
    k = kc.Custom(np.minimum)
    process = kc.GaussianProcess(k, sigma_y**2, optimize=False, center_y=False)
    process.fit(X[:, None], y)

    def at(noisy):
        return process.predict([[3]], return_std=True, noisy=noisy)

    return dict(k=k, process=process, C=k.gram(X) + sigma_y**2 * np.eye(2), at=at)


def bytes_of(rows, columns):
    """NumPy's count for a matrix of floats, which is not allocated."""
    return np.broadcast_to(0.0, (rows, columns)).nbytes


def days_to_factorise(n, few):
    """If `few` points take a second, and the time grows with the cube."""
    return (n / few) ** 3 / SECONDS_A_DAY
