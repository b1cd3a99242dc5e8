"""Compiles rules once, as part of their kernel.

Left alone, numba optimises each rule together with everything below it and makes machine code for
the lot, so a rule ten calls deep is compiled ten times and more. Here a rule stays as LLVM code
until a kernel links it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding, ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from sim.football.compiler.fingerprint import part_of_compiler

part_of_compiler()


class ProcedureCompiler(Compiler):
    """A `pipeline_class` for functions that only compiled code calls."""

    inlining = "noinline"

    def compile_extra(self, func: Any) -> Any:
        self.state.library = _RuleCode(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.inlining = self.inlining
        return super().compile_extra(func)


class RuleCompiler(ProcedureCompiler):
    """Numba's own `forceinline` passes to every callee, and has each compiled with and without."""

    inlining = "alwaysinline"


class _NoMachineCode:
    """A code generator that has nowhere to keep a function's Python environment."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, *_: Any) -> None:
        pass


def _mark_unpredictable(function: ir.Function) -> None:
    """Rules branch on dice. Unless told so, LLVM splits `a & b` into two jumps and turns a choice
    between two values into a third, each of which the processor would often guess wrong."""
    mark = function.module.add_metadata([])
    for block in function.blocks:
        for instruction in block.instructions:
            if isinstance(instruction, ir.ConditionalBranch | ir.SelectInstr):
                instruction.set_metadata("unpredictable", mark)


class _RuleCode(JITCodeLibrary):
    inlining: str

    def add_ir_module(self, ir_module: Any) -> None:
        for function in ir_module.functions:
            if function.blocks and function.linkage in ("", "external"):
                function.attributes.add(self.inlining)
                _mark_unpredictable(function)
        super().add_ir_module(ir_module)

    @property
    def codegen(self) -> Any:
        return _NoMachineCode(self._codegen)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _get_module_for_linking(self) -> Any:
        """This rule and all that it calls, each once."""
        libraries = [self]
        for library in libraries:
            if isinstance(library, _RuleCode):
                called = dict.fromkeys(library._linking_libraries)
                libraries += [other for other in called if other not in libraries]
        module = self._final_module.clone()
        # Numba's own functions come last, as linking drops those that nothing calls yet.
        for library in sorted(libraries[1:], key=lambda other: not isinstance(other, _RuleCode)):
            ours = isinstance(library, _RuleCode)
            part = library._final_module if ours else library._get_module_for_linking()
            module.link_in(part, preserve=True)
        # What only this rule calls is internal, so LLVM can drop its unused error checks.
        own = {f.name for f in self._final_module.functions if not f.is_declaration}
        for function in module.functions:
            if not function.is_declaration and function.linkage != binding.Linkage.private:
                function.linkage = "linkonce_odr" if function.name in own else "internal"
        return module


@contextmanager
def choices_without_jumps() -> Iterator[None]:
    """While compiling, stop LLVM turning `min`, `max` and the like back into jumps on x86."""
    on_x86 = binding.get_process_triple().startswith("x86_64")
    try:
        if on_x86:
            binding.set_option("", "--x86-cmov-converter=false")
        yield
    finally:
        if on_x86:
            binding.set_option("", "--x86-cmov-converter=true")
