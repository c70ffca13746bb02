"""How loud audio is. This runs on every frame of every call."""

import numpy as np
from numpy.typing import NDArray


def variances(windows: NDArray[np.int16]) -> list[float]:
    """The power of each row. NumPy's own `var` takes several times as long on so little audio."""
    samples, size = windows.astype(np.float64), windows.shape[1]
    sums, squares = np.add.reduce(samples, 1).tolist(), np.vecdot(samples, samples).tolist()
    return [(square - total**2 / size) / size for total, square in zip(sums, squares, strict=True)]
