"""How rules are compiled and cached: the only code that knows numba's insides."""
