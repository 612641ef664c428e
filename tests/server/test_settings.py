from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hnet_server.lsp.configuration import Configuration
from hnet_server.settings import FIELDS_BY_KEY, Settings, read_layer
from hnet_server.settings_layers import PROJECT_FILE, combined, project_file_for, read_project_file
from tools.paths import ROOT

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(0, 200) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@given(st.dictionaries(st.sampled_from([*FIELDS_BY_KEY, "colour"]), JSON))
def test_any_value_is_taken_in_its_own_type_or_named_once(written):
    layer = read_layer("here", written)
    defaults = asdict(Settings())
    assert all(type(v) is type(defaults[name]) for name, v in layer.values.items())
    refused = [
        key
        for key, value in written.items()
        if key == "colour" or (value is not None and FIELDS_BY_KEY[key] not in layer.values)
    ]
    assert all(key in problem for key, problem in zip(refused, layer.problems, strict=True))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"hover": "no"}, 'ignored hover = "no": it must be true or false'),
        ({"lineWidth": 0}, "ignored lineWidth = 0: it must be a whole number from 40 to 1000"),
        ({"backend": "tf"}, 'ignored backend = "tf": it must be one of onnx, torch'),
        ({"line_width": 80}, 'there is no setting "line_width"; did you mean lineWidth?'),
        ("fast", 'ignored, as "fast" is not a table'),
    ],
)
def test_a_bad_value_gives_a_message_and_the_default(written, message):
    layer = read_layer("here", written)
    assert (layer.problems, combined(layer.values)) == ([f"here: {message}"], Settings())


def test_the_nearest_file_counts_and_its_model_is_relative_to_it(tmp_path):
    (deep := tmp_path / "a" / "b").mkdir(parents=True)
    (tmp_path / PROJECT_FILE).write_text("hover = false")
    (deep.parent / PROJECT_FILE).write_bytes(b'\xef\xbb\xbfmodel = "runs/x"\r\nlineWidth = 80\r\n')
    settings = combined(read_project_file(project_file_for(deep)).values)
    assert settings == Settings(model=str(deep.parent / "runs/x"), line_width=80)
    assert project_file_for(deep / ".." / "..") == tmp_path / PROJECT_FILE


@pytest.mark.parametrize("content", [b"lineWidth = ", b"# caf\xe9", b"a = " + b"[" * 9999])
def test_a_broken_file_is_one_message(tmp_path, content):
    (file := tmp_path / PROJECT_FILE).write_bytes(content)
    _, values, (problem,) = read_project_file(file)
    assert values == {}
    assert problem.startswith(f"{file}: ignored")


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs" / "settings.md").read_text()
    assert [key for key in FIELDS_BY_KEY if f"| `{key}` |" not in manual] == []


def test_an_editors_width_gives_way_to_editorconfig(tmp_path):
    (tmp_path / ".editorconfig").write_text(
        "[*]\nmax_line_length = 72\n[B.java]\nmax_line_length=off"
    )
    configuration = Configuration({}, pytest.fail)
    configuration.editor = {None: {"line_width": 90}}
    uris = ((tmp_path / name).as_uri() for name in ("A.java", "B.java"))
    assert [configuration.of(uri).settings.line_width for uri in uris] == [72, 90]
