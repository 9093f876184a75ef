"""The JSON API. A route's name and docstring appear in the OpenAPI document."""
