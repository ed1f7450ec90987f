"""Finds the changes to an OpenAPI schema that could break a client of the old one."""

from math import inf

UPPER_LIMITS = ("maximum", "maxLength", "maxItems")
LOWER_LIMITS = ("minimum", "minLength", "minItems")
# A request that gains or changes one of these may refuse what it used to take.
OTHER_LIMITS = (
    *("pattern", "format", "multipleOf", "uniqueItems", "exclusiveMinimum", "exclusiveMaximum"),
    *("readOnly", "additionalProperties", "allOf", "anyOf", "oneOf", "not"),
)


def breaking_changes(old, new):
    old, new = resolved(old, old), resolved(new, new)
    found = []
    for kind, components in old["components"].items():
        found += removed(components, new["components"].get(kind, {}), kind)
    found += removed(old["paths"], new["paths"], "paths")
    for path, old_methods, new_methods in shared(old["paths"], new["paths"]):
        found += removed(old_methods, new_methods, path)
        for method, *operations in shared(old_methods, new_methods):
            found += operation_changes(*operations, f"{method} {path}")
    return found


def resolved(node, document):
    """With each $ref replaced by what it names."""
    if isinstance(node, list):
        return [resolved(item, document) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, section, kind, name = node["$ref"].split("/")
        return resolved(document[section][kind][name], document)
    node = {key: resolved(value, document) for key, value in node.items()}
    # This is how OpenAPI 3.0 adds `nullable` or a description to a $ref.
    if len(node.get("allOf", ())) == 1:
        return node.pop("allOf")[0] | node
    return node


def removed(old, new, where):
    return [f"{where}: {key} was removed" for key in old if key not in new]


def shared(old, new):
    return [(key, old[key], new[key]) for key in old if key in new]


def operation_changes(old, new, where):
    if old["operationId"] != new.get("operationId"):
        yield f"{where}: operationId changed"
    yield from removed(old.get("security", ()), new.get("security", ()), f"{where} security")
    yield from request_changes(parameters_of(old), parameters_of(new), f"{where} parameters")

    old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
    if new_body.get("required") and not old_body.get("required"):
        yield f"{where}: a body is now required"
    yield from content_changes(old_body, new_body, request_changes, f"{where} request")

    yield from removed(old["responses"], new["responses"], f"{where} responses")
    for status, *responses in shared(old["responses"], new["responses"]):
        yield from content_changes(*responses, response_changes, f"{where} {status}")


def parameters_of(operation):
    """As the schema of one object, since the same rules apply."""
    named = {f"{each['name']} in {each['in']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def content_changes(old, new, compare, where):
    old, new = old.get("content", {}), new.get("content", {})
    yield from removed(old, new, where)
    for _, old_content, new_content in shared(old, new):
        yield from compare(old_content["schema"], new_content["schema"], where)


def request_changes(old, new, where):
    """Whatever was accepted must still be."""
    is_wider = "type" not in new or (old.get("type"), new["type"]) == ("integer", "number")
    if old.get("type") != new.get("type") and not is_wider:
        yield f"{where}: type changed"
    if old.get("nullable") and not new.get("nullable"):
        yield f"{where}: no longer nullable"
    if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
        yield f"{where}: enum narrowed"
    if "default" in old and old["default"] != new.get("default"):
        yield f"{where}: default changed"
    for name in set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{where}: {name} is now required"
    for limit in (
        *(key for key in UPPER_LIMITS if new.get(key, inf) < old.get(key, inf)),
        *(key for key in LOWER_LIMITS if new.get(key, -inf) > old.get(key, -inf)),
        *(key for key in OTHER_LIMITS if key in new and new[key] != old.get(key)),
    ):
        yield f"{where}: {limit} narrowed"
    yield from member_changes(old, new, request_changes, where)


def response_changes(old, new, where):
    """Whatever was promised must still be. An enum may grow, as the modes do."""
    for key in ("type", "format"):
        if key in old and old[key] != new.get(key):
            yield f"{where}: {key} changed"
    if new.get("nullable") and not old.get("nullable"):
        yield f"{where}: now nullable"
    yield from removed(old.get("enum", ()), new.get("enum", ()), f"{where} enum")
    for name in set(old.get("required", ())) - set(new.get("required", ())):
        yield f"{where}: {name} is now optional"
    yield from member_changes(old, new, response_changes, where)


def member_changes(old, new, compare, where):
    old_properties, new_properties = old.get("properties", {}), new.get("properties", {})
    yield from removed(old_properties, new_properties, where)
    for name, *schemas in shared(old_properties, new_properties):
        yield from compare(*schemas, f"{where}.{name}")
    if "items" in old:
        yield from compare(old["items"], new.get("items", {}), f"{where}[]")
