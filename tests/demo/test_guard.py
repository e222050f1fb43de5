"""The guard alone, in front of an app that only echoes, so that nothing is ever fetched."""

import pytest
from starlette.requests import Request
from starlette.responses import Response
from starlette.testclient import TestClient

from synlse_demo.guard import MAX_BODY_BYTES, Guard

JOIN = "/gradio_api/queue/join"


async def echo(scope, receive, send):
    await Response(await Request(scope, receive).body())(scope, receive, send)


web = TestClient(Guard(echo))


def test_an_upload_and_a_url_in_text_pass_unchanged():
    body = {"data": ["Mira http://localhost/a", {"path": "/uploads/a.txt", "url": "http://localhost/a.txt"}]}
    assert web.post(JOIN, json=body).json() == body
    assert web.get("/gradio_api/file=/uploads/a.txt").status_code == 200


def test_a_url_is_no_file():
    answer = web.post(JOIN, json={"data": [[{"path": "http://localhost/a.txt"}]]})
    assert answer.status_code == 400 and "fetches no URLs" in answer.text


@pytest.mark.parametrize(
    "route", ["file=http://localhost/a", "proxy=http://localhost/a", "deep_link", "process_recording"]
)
def test_routes_that_the_demo_does_not_use_are_closed(route):
    assert web.get(f"/gradio_api/{route}").status_code == 404


def test_bodies_are_bounded():
    assert web.post(JOIN, content=b" " * (MAX_BODY_BYTES + 1)).status_code == 413
    assert web.post(JOIN, content=b"[" * 100_000).status_code == 400
