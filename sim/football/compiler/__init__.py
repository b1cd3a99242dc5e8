"""How rules are compiled and cached: the only code that knows numba's insides."""

from sim.football.compiler.versions import check_compiler

# The other modules here use numba's private parts as soon as they are imported.
check_compiler()
