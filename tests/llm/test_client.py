import json
import logging
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from addm_pipeline.common.errors import FileError
from addm_pipeline.config.model import ModelSettings
from addm_pipeline.config.settings import load_settings
from addm_pipeline.llm import errors
from addm_pipeline.llm.client import ModelClient, address_of, key_for
from addm_pipeline.llm.errors import Usage
from tests.helpers import write
from tests.model_server import CutOff, Failure, ModelServer, Raw, Refusal, Stall, bag_of_words

HELLO = [{"role": "user", "content": "Hello"}]
SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}}
KEY = "sk-very-secret-0123456789"


def completion(content, finish_reason="stop", **usage):
    choice = {"message": {"content": content}, "finish_reason": finish_reason}
    return Raw(json.dumps({"choices": [choice], "usage": usage}))


def error_body(status, message, **more):
    return {"error": {"code": status, "message": message, **more}}


def formats_asked(server):
    return [request.body.get("response_format", {}).get("type") for request in server.requests]


def test_a_local_server_needs_no_key_and_no_proxy(monkeypatch):
    with ModelServer("Hi") as server, ModelServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        reply = ModelClient(server.settings()).chat(HELLO)
    assert (reply.text, reply.usage, proxy.requests) == ("Hi", Usage(100, 10), [])


@pytest.mark.parametrize(
    "text",
    [
        '{"n": 1}',
        '```json\n{"n": 1}\n```',
        'Here: {"n": 1}. Anything else?',
        '<think>{"n": 0}?</think>{"n": 1}',
        '{"n": 0}, or rather not.\n</think>\n\n{"n": 1}',
        'It says </think>, so {"n": 0}?</think>```json\n{"n": 1}\n```',
        '[THINK]{"n": 0}[/THINK]{"n": 1}',
    ],
)
def test_json_is_found_in_its_wrapping(text):
    with ModelServer(text) as server:
        assert ModelClient(server.settings()).chat(HELLO, SCHEMA).data == {"n": 1}
    assert server.requests[0].schema == SCHEMA


@pytest.mark.parametrize(
    ("formats", "asked"),
    [
        (["json_object"], ["json_schema", "json_object", "json_object"]),
        ([], ["json_schema", "json_object", None, None]),
    ],
)
def test_a_server_without_schemas_is_asked_in_words_from_then_on(formats, asked):
    with ModelServer(default={"n": 1}, formats=formats) as server:
        client = ModelClient(server.settings())
        assert client.chat(HELLO, SCHEMA).data == client.chat(HELLO, SCHEMA).data == {"n": 1}
    assert formats_asked(server) == asked
    assert '"integer"' in server.requests[-1].text


def test_one_rejected_request_does_not_turn_schemas_off():
    with ModelServer(*[Failure(400, "Too long")] * 3, {"n": 1}) as server:
        client = ModelClient(server.settings())
        with pytest.raises(errors.RejectedError, match="Too long"):
            client.chat(HELLO, SCHEMA)
        client.chat(HELLO, SCHEMA)
    assert formats_asked(server)[-1] == "json_schema"


def test_parameters_that_a_reasoning_model_rejects_are_changed():
    script = Failure(400, "Use 'max_completion_tokens' instead"), Failure(400, "Unsupported value: 'temperature'")
    with ModelServer(*script, {"n": 1}) as server:
        ModelClient(server.settings()).chat(HELLO, SCHEMA)
    assert set(server.requests[-1].body) == {"model", "messages", "max_completion_tokens", "response_format"}


def test_retries_wait_as_long_as_the_server_asks():
    # Longer than the client's own first back-off, which is at most half a second.
    with ModelServer(Failure(429, retry_after=0.6), Failure(500), "Hi") as server:
        assert ModelClient(server.settings()).chat(HELLO).text == "Hi"
    assert server.requests[1].at - server.requests[0].at >= 0.6


@pytest.mark.parametrize(
    ("step", "error"),
    [
        (Refusal(), errors.RefusalError),
        (Raw('{"choices": [{"message": {}, "finish_reason": "content_filter"}]}'), errors.RefusalError),
        (CutOff(), errors.CutOffError),
        ('{"n": ', errors.BadJsonError),
        ('<think>Perhaps {"n": 0}', errors.BadJsonError),
        ("[1]", errors.BadJsonError),
        ('{"n": "\\ud83d"}', errors.BadJsonError),
        (Raw("<html>Welcome</html>"), errors.UnavailableError),
        (Failure(500), errors.UnavailableError),
        (Failure(429), errors.UnavailableError),
        (Failure(404), errors.SetupError),
    ],
)
def test_each_failure_has_its_type(step, error):
    with ModelServer(default=step) as server, pytest.raises(errors.ModelError) as raised:
        ModelClient(server.settings()).chat(HELLO, SCHEMA)
    assert type(raised.value) is error


def test_a_stall_times_out_and_a_stopped_server_is_unreachable():
    with ModelServer(Stall()) as server:
        client = ModelClient(server.settings(retries=0, timeout_seconds=0.2))
        with pytest.raises(errors.TimedOutError, match="timeout_seconds"):
            client.chat(HELLO)
    with pytest.raises(errors.UnreachableError, match="base_url"):
        client.chat(HELLO)


@pytest.mark.parametrize("step", [Failure(401, KEY), Failure(400, KEY), Failure(500, KEY), Refusal(KEY), KEY])
def test_the_key_is_sent_and_never_shown(step, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("MY_KEY", KEY + "\n")
    with ModelServer(default=step, key=KEY) as server, pytest.raises(errors.ModelError) as raised:
        ModelClient(server.settings(api_key_env="MY_KEY")).chat(HELLO, SCHEMA)
    assert server.requests[0].key == KEY
    assert KEY not in "".join(traceback.format_exception(raised.value)) + caplog.text


def test_a_missing_key_names_its_variable():
    with pytest.raises(errors.BadKeyError, match="OPENAI_API_KEY is not set"):
        key_for(ModelSettings(name="hosted"))
    with ModelServer(key=KEY) as server, pytest.raises(errors.BadKeyError, match=r"needs a key.*OPENAI_API_KEY"):
        ModelClient(server.settings()).chat(HELLO)


@pytest.mark.parametrize(
    "entry",
    [
        f"api_key_env: {KEY}",
        f"base_url: 'http://me:{KEY}@127.0.0.1/v1'",
        f"base_url: 'http://127.0.0.1/v1?key={KEY}'",
        f"base_url: 'http://127.0.0.1:{KEY}/v1'",
        f"base_url: {KEY}",
    ],
)
def test_a_key_in_the_settings_is_rejected_without_being_shown(entry, tmp_path):
    write(tmp_path, {"addm.yaml": f"model:\n  name: m\n  {entry}\n"})
    with pytest.raises(FileError, match=r"addm\.yaml:3") as raised:
        load_settings(tmp_path)
    assert KEY not in str(raised.value)


def test_an_address_in_the_environment_is_checked_too(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1/v1")
    assert address_of(ModelSettings(name="m")) == "http://127.0.0.1/v1"
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:{KEY}@127.0.0.1/v1")
    with pytest.raises(errors.SetupError, match="OPENAI_BASE_URL takes no password"):
        address_of(ModelSettings(name="m"))


def test_threads_share_a_client_and_every_paid_reply_is_counted():
    with ModelServer(CutOff(), default=lambda request: request.last) as server, ThreadPoolExecutor(4) as pool:
        client = ModelClient(server.settings())
        with pytest.raises(errors.CutOffError):
            client.chat(HELLO)
        echoes = list(pool.map(lambda word: client.chat([{"role": "user", "content": word}]).text, "abcdefghi"))
    assert (echoes, client.usage) == (list("abcdefghi"), Usage(1000, 100))


def test_embeddings_come_in_order_across_requests():
    texts = [f"word{number}" for number in range(300)]
    with ModelServer() as server:
        assert ModelClient(server.settings()).embed(texts) == [bag_of_words(text) for text in texts]
    assert len(server.requests) == 2


def test_the_openai_package_is_not_imported_before_a_request():
    code = "import sys, addm_pipeline.llm.client; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_answer_may_quote_a_thinking_tag():
    with ModelServer('Hm.</think>{"quote": "a </think> b"}') as server:
        assert ModelClient(server.settings()).chat(HELLO, SCHEMA).data == {"quote": "a </think> b"}


def test_content_may_be_a_list_of_parts():
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": '{"n": 0}'}]}
    parts = [thinking, {"type": "text", "text": '{"n"'}, {"type": "text", "text": ": 1}"}]
    with ModelServer(completion(parts)) as server:
        assert ModelClient(server.settings()).chat(HELLO, SCHEMA).data == {"n": 1}


@pytest.mark.parametrize(
    ("status", "body", "error"),
    [
        (403, error_body(403, "Refused", metadata={"flagged_input": "invalid api key"}), errors.RefusalError),
        (400, {"error": {"code": "content_filter", "message": "Filtered"}}, errors.RefusalError),
        (403, error_body(403, "Forbidden"), errors.BadKeyError),
        (400, [error_body(400, "Please pass a valid API key")], errors.BadKeyError),
        (400, error_body(400, "Renew it", details=[{"reason": "API_KEY_INVALID"}]), errors.BadKeyError),
        (400, {"error": "Incorrect API key provided"}, errors.BadKeyError),
    ],
)
def test_a_status_is_read_with_its_body(status, body, error):
    with ModelServer(default=Raw(json.dumps(body), status)) as server, pytest.raises(errors.ModelError) as raised:
        ModelClient(server.settings()).chat(HELLO, SCHEMA)
    assert (type(raised.value), len(server.requests)) == (error, 1)


@pytest.mark.parametrize("fault", [Raw(json.dumps(error_body(502, "Provider down"))), completion('{"n": 0}', "error")])
def test_an_error_inside_a_200_is_retried(fault):
    with ModelServer(fault, {"n": 1}, fault) as server:
        assert ModelClient(server.settings(retries=1)).chat(HELLO, SCHEMA).data == {"n": 1}
        with pytest.raises(errors.UnavailableError, match=r"Provider down|ended in an error"):
            ModelClient(server.settings(retries=0)).chat(HELLO, SCHEMA)


def test_a_prompt_that_the_server_cut_is_noticed():
    long = [{"role": "user", "content": "word " * 5000}]
    cut, whole = completion("Hi", prompt_tokens=2050), completion("Hi", prompt_tokens=5008)
    cached = completion("Hi", prompt_tokens=400, prompt_tokens_details={"cached_tokens": 4608})
    with ModelServer(cut, whole, cached, completion("Hi"), cut) as server:
        client = ModelClient(server.settings())
        with pytest.raises(errors.PromptCutError, match="2,050 tokens"):
            client.chat(long)
        assert [client.chat(long).text for _ in range(3)] == ["Hi"] * 3
        assert ModelClient(server.settings(check_prompt_tokens=False)).chat(long).text == "Hi"
