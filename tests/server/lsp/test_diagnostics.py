from lsprotocol import types

from tests.lsp_client import FILE, start_editor

STALE = "class A {\n  /** @param old it */\n  void f(int a) {}\n  public void g() {}\n}"


async def test_they_need_no_model_and_clear_on_close(tmp_path):
    async with start_editor(arguments=["--model", str(tmp_path)]) as editor:
        editor.open(STALE)
        (stale,) = await editor.diagnostics()
        assert stale.severity == types.DiagnosticSeverity.Warning
        assert "It may describe 'a'" in stale.message
        editor.client.text_document_did_close(types.DidCloseTextDocumentParams(FILE))
        assert await editor.diagnostics() == []


async def test_a_burst_of_typing_is_checked_once_it_ends(editor):
    editor.open(STALE)
    for name in ("ab", "abc", "abcd"):
        editor.substitute(f"int {name[:-1]})", f"int {name})")
    (stale,) = await editor.diagnostics()
    assert "'abcd'" in stale.message


async def test_missing_javadoc_has_a_quick_fix():
    settings = {"reportMissingJavadoc": True, "reportStaleTags": False}
    async with start_editor(options={"settings": settings}) as editor:
        editor.open(STALE)
        (missing,) = await editor.diagnostics()
        assert (missing.code, missing.range.start) == ("missing-javadoc", editor.at("g()"))
        assert list(await editor.actions(editor.at("g()"), ["quickfix"])) == ["Generate Javadoc"]
        await editor.generate(editor.at("g()"))
        assert await editor.diagnostics() == []


async def test_stale_prose_shows_its_proof_and_has_a_quick_fix(editor):
    editor.open(
        "class A {\n  /** @return the name, never null */\n"
        '  String f(int n) { if (n < 0) return null; return "a"; }\n}\n'
    )
    (stale,) = await editor.diagnostics()
    assert (stale.code, stale.range.start) == ("stale-prose", editor.at("never"))
    ((title, fix),) = (await editor.actions(editor.at("never"), ["quickfix"])).items()
    assert title.startswith("Replace “never null”")
    assert not fix.is_preferred
    await editor.generate(editor.at("never"), title)
    assert await editor.diagnostics() == []
