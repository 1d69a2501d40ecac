"""Learning a linear model one measurement at a time."""

from collections.abc import Sequence

import numpy as np

_OUTLIER_SIGMAS = 3.0


class Regression:
    """A Kalman filter on the weights of `y = weights . features`.

    `sigmas` says how wrong the first weights may be, and `drifts` how much the true ones may
    change between two measurements, so that the model follows a tiring battery.
    """

    def __init__(
        self, weights: Sequence[float], sigmas: Sequence[float], drifts: Sequence[float]
    ) -> None:
        self.weights = tuple(weights)
        self._covariance = np.diag(np.square(sigmas, dtype=float))
        self._drift = np.diag(np.square(drifts, dtype=float))

    def predict(self, features: Sequence[float]) -> float:
        return sum(w * x for w, x in zip(self.weights, features, strict=True))

    def learn(self, features: Sequence[float], measured: float, noise: float) -> None:
        """A surprise counts as if its noise were larger: a child may have nudged the robot."""
        self._covariance += self._drift
        x = np.asarray(features)
        spread = self._covariance @ x
        surprise = measured - self.predict(features)
        variance = max(x @ spread + noise**2, (surprise / _OUTLIER_SIGMAS) ** 2)
        self.weights = tuple((self.weights + spread * surprise / variance).tolist())
        self._covariance -= np.outer(spread, spread) / variance
