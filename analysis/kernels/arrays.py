"""The types of the arrays that kernels and networks work on."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
Int8s: TypeAlias = NDArray[np.int8]
Int16s: TypeAlias = NDArray[np.int16]
Ints: TypeAlias = NDArray[np.int64]
Float32s: TypeAlias = NDArray[np.float32]
Floats: TypeAlias = NDArray[np.float64]
Structs: TypeAlias = NDArray[np.void]  # a structured array

# One element of a structured array. Numba reads its fields as attributes, which NumPy's types cannot say.
Struct: TypeAlias = Any
