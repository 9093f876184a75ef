"""Joins the API's routers, and turns errors into JSON replies."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from droidforge.api import droids, exports, generator, play, schemas, solver, stock
from droidforge.sheets.saving import StaleError
from rules.schema.validation import MalformedError


class API(NinjaAPI):
    def get_openapi_schema(self, **kwargs: Any) -> OpenAPISchema:
        """Add the Document's and the Result's schemas, and a 400 reply to every route."""
        schema = super().get_openapi_schema(**kwargs)
        schema["components"]["schemas"].update(schemas.components())
        # Any address may be refused before it reaches its route.
        damaged = {"application/json": {"schema": schemas.component("Refusal")}}
        for operation in (each for path in schema["paths"].values() for each in path.values()):
            operation["responses"].setdefault(400, {"description": "Bad Request", "content": damaged})
        return schema


api = API(title="DroidForge", version="1", description="Price, save and read droids.", urls_namespace="api")
for module in (droids, exports, stock, solver, generator, play):
    api.add_router("", module.router)


@api.exception_handler(MalformedError)
def malformed(request: HttpRequest, error: MalformedError) -> HttpResponse:
    errors = [{"field": field, "message": message} for field, message in zip(error.faults, error.messages, strict=True)]
    return JsonResponse({"detail": " ".join(error.messages), "errors": errors}, status=422)


@api.exception_handler(ValidationError)
def bad_parameter(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = {str(each["loc"][-1]): f"is not valid: {each['msg']}" for each in error.errors}
    return malformed(request, MalformedError(faults))


@api.exception_handler(StaleError)
def stale(request: HttpRequest, error: StaleError) -> HttpResponse:
    return JsonResponse({"detail": f"base_revision is stale. {error}", "revision": error.newest}, status=409)


@api.exception_handler(AuthenticationError)
def no_key(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    detail = "Send the droid's edit key as `Authorization: Bearer <edit_key>`."
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return JsonResponse({"detail": str(error) or "There is no such droid or revision."}, status=404)
