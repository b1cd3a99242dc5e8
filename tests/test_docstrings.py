"""Every public name says what it takes and returns, gives an example, and passes notices on."""

import ast
import inspect
import re
import textwrap

import pytest

import ratings
import sim
from ratings.notices import gives_notices

PUBLIC = {
    f"{package.__name__}.{name}": getattr(package, name)
    for package in (sim, ratings)
    for name in package.__all__
}
FUNCTIONS = [name for name, thing in PUBLIC.items() if inspect.isfunction(thing)]


def text_and_example(name):
    text, *example = re.split(r"^Example:\n", inspect.getdoc(PUBLIC[name]), flags=re.M)
    return text, textwrap.dedent("".join(example))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_explains_each_parameter_and_its_result(name):
    text, _ = text_and_example(name)
    listed = ", ".join(re.findall(r"^(\w+(?:, \w+)*): \S", text, re.M)).split(", ")
    assert set(listed) - {""} == set(inspect.signature(PUBLIC[name]).parameters)
    assert re.search(r"^Returns ", text, re.M)


@pytest.mark.parametrize("name", PUBLIC)
def test_an_example_uses_the_name_and_its_calls_fit_their_signatures(name):
    _, example = text_and_example(name)
    assert f".{PUBLIC[name].__name__}" in example
    for call in ast.walk(ast.parse(example)):
        if isinstance(call, ast.Call) and re.fullmatch(
            r"(sim|ratings)\.\w+", ast.unparse(call.func)
        ):
            keywords = {keyword.arg: None for keyword in call.keywords}
            inspect.signature(PUBLIC[ast.unparse(call.func)]).bind(*call.args, **keywords)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_counts_as_one_call_for_notices(name):
    assert PUBLIC[name].__code__ is gives_notices(print).__code__, "it lacks @gives_notices"
