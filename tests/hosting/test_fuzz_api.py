"""schemathesis, against the API's own description."""

import pytest
import schemathesis
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from rules.registry import SYSTEMS
from tests.support.strategies import documents

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.fixture
def schema(db):
    # Unlike the real handler, the test client's leaves the test's transaction open.
    handler = Client().handler

    def application(environ, start_response):
        # schemathesis asks for gzip, and then cannot read it.
        response = handler(environ | {"HTTP_ACCEPT_ENCODING": ""})
        start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
        return response

    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application)


@pytest.mark.exhaustive
@pytest.mark.parametrize("mode", GenerationMode)
def test_every_reply_is_one_that_the_api_describes(schema, mode):
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) >= 5
    for operation in operations:
        if mode == GenerationMode.POSITIVE or operation.body or operation.query:
            try_cases(operation, mode)


@settings(max_examples=15)
@given(st.data())
def try_cases(operation, mode, data):
    case = data.draw(operation.as_strategy(generation_mode=mode))
    case.call_and_validate(checks=CHECKS)
    if "id" in (case.path_parameters or {}):
        # A made-up id gets no further than a 404.
        system = data.draw(st.sampled_from(list(SYSTEMS)))
        created = Client().post("/api/v1/droids", {"system": system}, "application/json").json()
        case.path_parameters["id"] = created["id"]
        case.call_and_validate(headers={"Authorization": f"Bearer {created['edit_key']}"}, checks=CHECKS)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@settings(max_examples=10)
@given(st.data())
def test_any_well_formed_document_is_stored_and_read_back_as_described(schema, system, data):
    """The description cannot hold every check, so few of schemathesis's own Documents get this far."""
    document = data.draw(documents(system)).as_json()
    created = schema["/api/v1/droids"]["post"].Case(body=document).call_and_validate(checks=CHECKS).json()
    read = schema["/api/v1/droids/{id}"]["get"].Case(path_parameters={"id": created["id"]})
    assert read.call_and_validate(checks=CHECKS).json()["document"] == document
