"""Settings that change while the server runs. A written comment's style shows which hold."""

import asyncio
import gc
import shutil
import subprocess
import weakref
from contextlib import asynccontextmanager
from importlib.metadata import version

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hierarchynet.bundle.folder import DEFAULT_BUNDLE
from hnet_server.lsp.worker import InferenceWorker
from hnet_server.model_choice import ModelChoice
from tests.lsp_client import start_editor
from tools.paths import installed

MARKDOWN, JAVADOC = {"commentStyle": "markdown"}, {"commentStyle": "javadoc"}


class Session:
    def __init__(self, client):
        self.client, self.statuses = client, []
        client.feature("hierarchynet/status")(lambda status: self.statuses.append(status))

    @property
    def messages(self):
        return [each.message for each in self.client.messages]

    def open(self, uri):
        item = types.TextDocumentItem(uri, "java", 1, "class A {\npublic void run() {}\n}")
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def configure(self, section, scope=None):
        self.client.set_configuration(section, section="hierarchynet", scope_uri=scope)
        self.push(None)

    def push(self, settings):
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))

    async def opener(self, uri):
        cursor = types.Range(types.Position(1, 13), types.Position(1, 13))
        file, context = types.TextDocumentIdentifier(uri), types.CodeActionContext([])
        params = types.CodeActionParams(file, cursor, context)
        action, *_ = await self.client.text_document_code_action_async(params)
        edit = (await self.client.code_action_resolve_async(action)).edit
        return edit.document_changes[0].edits[0].new_text[:3]

    async def writes(self, uri, opener):
        async with asyncio.timeout(30):
            while await self.opener(uri) != opener:
                await asyncio.sleep(0.05)

    async def reaches(self, state, model):
        await until(lambda: [(s.state, s.model) for s in self.statuses[-1:]] == [(state, model)])
        return self.statuses[-1]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


@asynccontextmanager
async def session(capabilities=None, arguments=(), **options):
    async with start_editor(capabilities, arguments, options) as editor:
        yield Session(editor.client)


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "jdt://contents/A.class?=x", "file:///A"])
async def test_the_editors_settings_change_while_running(uri):
    async with session(settings=MARKDOWN) as s:
        assert await s.opener(s.open(uri)) == "///"
        s.configure(JAVADOC | {"server": {"path": "elsewhere"}})
        await s.writes(uri, "/**")
        s.configure([])
        await s.writes(uri, "///")
        assert s.messages == s.statuses == []


async def test_a_request_right_after_a_change_waits_for_the_editors_answer(tmp_path):
    async with session() as s:
        uri = s.open("untitled:A")
        await s.opener(uri)
        s.configure({"model": str(tmp_path)})
        params = {"textDocument": {"uri": uri}, "position": {"line": 1, "character": 13}}
        with pytest.raises(JsonRpcException, match="is not a model bundle"):
            await s.client.protocol.send_request_async("hierarchynet/heatMap", params)


async def test_requests_wait_for_a_slow_editors_last_answer(tmp_path):
    async with session() as s:
        uri = s.open("untitled:A")
        await s.opener(uri)
        answers = iter([(0, {}), (2.5, {"model": str(tmp_path), "visibility": "public"})])

        async def answer(params):
            delay, section = next(answers)
            await asyncio.sleep(delay)
            return [section] * len(params.items)

        s.client.protocol.fm.features[types.WORKSPACE_CONFIGURATION] = answer
        s.push(None)
        s.push(None)
        item = types.TextDocumentItem("untitled:B", "java", 1, "class B { protected B() {} }")
        s.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        command = types.ExecuteCommandParams("hierarchynet.documentFile", [item.uri])
        written = asyncio.ensure_future(s.client.workspace_execute_command_async(command))
        with pytest.raises(JsonRpcException, match="is not a model bundle"):
            await s.opener(uri)
        assert await written == 0


async def test_a_hover_follows_a_bundle_that_broke(tmp_path):
    shutil.copytree(DEFAULT_BUNDLE, bundle := tmp_path / "ours")
    async with session(settings={"model": str(bundle)}, status=True) as s:
        file = types.TextDocumentIdentifier(s.open("untitled:A"))
        params = types.HoverParams(file, types.Position(1, 13))
        async with asyncio.timeout(60):
            while await s.client.text_document_hover_async(params) is None:
                await asyncio.sleep(0.05)
        shutil.rmtree(bundle)
        await s.reaches("failed", str(bundle))
        assert await s.client.text_document_hover_async(params) is None


async def test_an_editor_that_cannot_be_asked_sends_its_settings():
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.workspace.configuration = False
    async with session(capabilities) as s:
        s.push({"hierarchynet": MARKDOWN})
        assert await s.opener(s.open("untitled:A")) == "///"


async def test_each_workspace_folder_has_its_own(tmp_path):
    async with session() as s:
        root = (tmp_path / "a b").as_uri()
        s.client.set_configuration(MARKDOWN, section="hierarchynet", scope_uri=root)
        added = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(root, "a")], [])
        s.client.workspace_did_change_workspace_folders(
            types.DidChangeWorkspaceFoldersParams(added)
        )
        await s.writes(s.open(f"{root}/src/A.java"), "///")
        assert await s.opener(s.open((tmp_path / "B.java").as_uri())) == "/**"


async def test_a_projects_file_beats_the_editor_as_it_comes_breaks_and_goes(tmp_path):
    file, draft = tmp_path / ".hierarchynet.toml", tmp_path / "draft"
    async with session(settings=JAVADOC) as s:
        uri = s.open((tmp_path / "src" / "A.java").as_uri())
        assert await s.opener(uri) == "/**"
        for text, opener in (("'markdown'", "///"), ("", "/**"), ("'markdown'", "///")):
            draft.write_text(f"commentStyle = {text}")
            draft.replace(file)
            await s.writes(uri, opener)
        file.unlink()
        await s.writes(uri, "/**")
        (message,) = s.messages
        assert f"{file}: ignored" in message


async def test_changed_settings_refresh_the_diagnostics(tmp_path):
    async with session() as s:
        uri = s.open((tmp_path / "A.java").as_uri())
        await s.opener(uri)
        (tmp_path / ".hierarchynet.toml").write_text("reportMissingJavadoc = true")
        await until(lambda: s.client.diagnostics.get(uri))
        assert [each.code for each in s.client.diagnostics[uri]] == ["missing-javadoc"]


async def test_a_bad_value_is_told_once_and_the_rest_hold():
    async with session() as s:
        uri = s.open("untitled:A")
        for section, opener in ((MARKDOWN, "///"), (JAVADOC, "/**")):
            s.configure(section | {"lineWidth": "wide"})
            await s.writes(uri, opener)
        (message,) = s.messages
        assert 'lineWidth = "wide"' in message


@pytest.mark.parametrize("trusted", [False, True])
async def test_only_a_trusted_project_chooses_the_model(tmp_path, trusted):
    model = shutil.copytree(DEFAULT_BUNDLE, tmp_path / "ours")
    (tmp_path / ".hierarchynet.toml").write_text("model = 'ours'\ncommentStyle = 'markdown'")
    async with session(status=True, trusted=trusted) as s:
        for name in ("A.java", "deep/B.java"):
            assert await s.opener(s.open((tmp_path / name).as_uri())) == "///"
        await s.reaches("ready", str(model) if trusted else "shipped")
        assert ["ignored model" in message for message in s.messages] == [True] * (not trusted)


async def test_a_broken_model_is_told_once_and_loads_when_mended(tmp_path):
    async with session(status=True) as s:
        uri = s.open("untitled:A")
        ready = await s.reaches("ready", "shipped")
        assert (ready.backend, ready.device) == ("onnx", "cpu")
        s.configure({"model": (model := str(tmp_path / "ours"))})
        assert "is not a model bundle" in (await s.reaches("failed", model)).message
        assert s.statuses[-2].state == "loading"
        for _ in range(3):
            with pytest.raises(JsonRpcException, match="is not a model bundle"):
                await s.opener(uri)
        shutil.copytree(DEFAULT_BUNDLE, tmp_path / "draft").rename(model)
        await s.reaches("ready", model)
        assert (await s.opener(uri), len(s.messages)) == ("/**", 1)


async def test_a_model_that_is_no_longer_chosen_is_freed():
    worker, old, new = InferenceWorker(), ModelChoice("shipped"), ModelChoice(str(DEFAULT_BUNDLE))
    gc.disable()
    try:
        model = await worker.run(old, lambda summarizer, _: weakref.ref(summarizer))
        worker.keep_only({old, new})
        assert await worker.run(old, lambda summarizer, _: summarizer is model())
        worker.keep_only({new})
        assert await worker.run(new, lambda *_: model()) is None
    finally:
        gc.enable()


def test_version():
    printed = subprocess.check_output([installed("hnet-lsp"), "--version"], text=True)
    assert printed == version("hierarchynet-java") + "\n"


async def test_a_projects_exemptions_hold_in_the_editor(tmp_path):
    (file := tmp_path / ".hierarchynet.toml").write_text("reportMissingJavadoc = true")
    async with session() as s:
        uri = s.open((tmp_path / "old" / "A.java").as_uri())
        await until(lambda: s.client.diagnostics.get(uri))
        file.write_text('reportMissingJavadoc = true\nexclude = ["old/"]')
        await until(lambda: not s.client.diagnostics.get(uri))
