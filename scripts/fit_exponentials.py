"""Prints the table of polynomials in runtime/boot/exponential.c. It needs NumPy.

Each is the least-squares fit to exp(i arc y) on [-1, 1], at Chebyshev's points. A sine feels an
error in the angle far more than one in the magnitude, so the angle has a weight.
"""

import numpy as np
from numpy.polynomial import chebyshev

DEGREE, POINTS = 14, 400

y = np.cos(np.pi * (np.arange(POINTS) + 0.5) / POINTS)
phases = 1j ** (np.arange(DEGREE + 1) % 2)
for squarings, weight in (6, 24), (5, 24), (4, 1):
    turns = 16.5 / 2**squarings
    ratios = chebyshev.chebvander(y, DEGREE) * phases / np.exp(2j * np.pi * turns * y)[:, None]
    system = np.vstack([ratios.real, weight * ratios.imag])
    series = np.linalg.lstsq(system, np.repeat([1.0, 0.0], POINTS), rcond=None)[0]
    errors = ratios @ series - 1
    radial, angular = (f"{1.05 * np.abs(part).max():.2g}" for part in (errors.real, errors.imag))
    listed = ", ".join(f"{x:.17g}" for x in chebyshev.cheb2poly(series))
    print(f"    {{16.5 / {2**squarings}, {radial}, {angular}, {{{listed}}}}},")
