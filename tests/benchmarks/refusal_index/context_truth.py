"""The true figures of the default simulated model in the context study, for context_study_test.cpp."""
import numpy as np
from scipy.optimize import brentq
from scipy.stats import multivariate_normal, norm


def refused_and_wrong(refused, wrong, rho):
    return multivariate_normal(cov=[[1, rho], [rho, 1]]).cdf([norm.ppf(refused), norm.ppf(wrong)])


index, refused, wrong = 0.6, 0.4, 0.5
both = refused_and_wrong(refused, wrong, 2 * np.sin(index * np.pi / 6))
rate = both / wrong  # where no answer is right
rho = brentq(lambda r: refused_and_wrong((refused + rate) / 2, (wrong + 1) / 2, r) - (both + rate) / 2, -0.99, 0.99)
print(f"{rate:.4f} {6 / np.pi * np.arcsin(rho / 2):.4f}")
