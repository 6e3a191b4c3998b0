"""How far rounding may have moved a matrix, as far as its values alone can tell."""

import math
import sys

import numpy as np

from ...kernels.inputs import Array

# How far rounding is taken to move a scaled value. Where points can be moved, a nudge tells
# rounding from a defect, so that less need be allowed for it.
TOLERANCE_IF_EXACT = 1e-12  # only the eigenvalues are rounded
TOLERANCE_IF_MOVABLE = 1e-11
TOLERANCE_IF_FIXED = 1e-7
SINGLE_TOLERANCE_IF_MOVABLE = 1e-5  # for values in single precision
SINGLE_TOLERANCE_IF_FIXED = 1e-4

LARGER_VALUES = 1000  # those within this factor of the largest show the resolution
COARSEST_RESOLUTION = 1e-6  # values with a coarser one, such as 3 and 0.25, are short and exact


def resolution(K: Array) -> float:
    """The last binary digit that the larger values use, or 0 if they are short enough to be exact.

    Cancellation leaves it coarse: whatever t is, (10⁸ + t) − 10⁸ is a multiple of 2⁻²⁶.
    """
    size = np.abs(K).max(initial=0)
    mantissas, exponents = np.frexp(K[np.abs(K) > size / LARGER_VALUES])
    digits = np.ldexp(mantissas, sys.float_info.mant_dig).astype(np.int64)
    lowest_bits = (digits & -digits).astype(float)
    finest = np.ldexp(lowest_bits, exponents - sys.float_info.mant_dig).min(initial=math.inf)
    return float(finest) if finest < COARSEST_RESOLUTION * max(size, 1) else 0


def tolerance(K: Array, movable: bool) -> float:
    """For values that were computed in floats. Single precision shows in their last digits."""
    if (K.astype(np.float32) == K).all() and resolution(K):
        return SINGLE_TOLERANCE_IF_MOVABLE if movable else SINGLE_TOLERANCE_IF_FIXED
    return TOLERANCE_IF_MOVABLE if movable else TOLERANCE_IF_FIXED
