"""Scene images, backgrounds and the built-in components."""

import re

from .draft import Draft, note_hosted
from .fields import Fields, Json, written

_PANELS = {
    "stat-bar": "bar",
    "text-display": "text",
    "image-panel": "image",
    "inventory-grid": "grid",
    "web-panel": "web",
}
_SIZES = ("sm", "md", "lg", "full")
_DEFAULTS: Json = {
    "size": "md",
    "shape": "landscape",
    "show_name": True,
    "show_value": True,
    "columns": 4,
}


def images(draft: Draft, world: Fields) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for image in world.parts("sceneImages", "picture"):
        id = image.id(found, "image")
        found[id] = _picture(draft, image) | written({"extras": image.extras()})
    return found


def backgrounds(draft: Draft, world: Fields) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for image in world.parts("backgrounds", "background"):
        id, picture = image.id(found, "background"), _picture(draft, image)
        keys = {
            "default": image.flag("isDefault"),
            "blur": image.number("blur", 0, 100),
            "dim": _share(image, "dim"),
            "opacity": _share(image, "opacity"),
            "position": image.text("position"),
            "extras": image.extras(),
        }
        found[id] = picture | written(
            keys, default=False, blur=0, dim=0, opacity=1, position="center"
        )
    return found


def panels(draft: Draft, world: Fields) -> list[Json]:
    found: list[Json] = []
    components = world.parts("components", "component")
    for component in sorted(components, key=lambda component: component.number("order") or 0):
        if component.flag("visible", True) and (panel := _panel(draft, component)):
            found.append(written(panel | {"extras": component.extras()}, **_DEFAULTS))
        else:
            component.keep_all()
    return found


def _picture(draft: Draft, image: Fields) -> Json:
    source = draft.source(image, "url")
    keys = {
        "guide": image.text("scene"),
        "if": draft.greeted_by(image) if image.texts("greetingIds") else "",
        # The narrator is not offered what cannot be shown.
        "ai": image.flag("allowAiControl", True) and bool(source),
    }
    return written({"name": image.text("name")}) | {"source": source} | written(keys, ai=True)


def _share(part: Fields, key: str) -> float | None:
    """Written as a fraction or as a percentage."""
    number = part.number(key, 0, 100)
    return number / 100 if number and number > 1 else number


def _panel(draft: Draft, component: Fields) -> Json | None:
    type, config = _PANELS.get(component.text("type")), component.part("config")
    if type is None:
        return component.will_not_run("A component is of a type that Yumina no longer has.", "type")
    variable = _variable(draft, config, "variableId")
    if not variable and type not in ("image", "web"):
        return component.will_not_run("A component shows a variable that is not in the world.")
    component.value("id")
    if component.text("placement", "header") != "header":
        component.keep("placement")
    panel: Json = {"type": type, "name": component.text("name"), "variable": variable}
    match type:
        case "bar":
            panel["max"] = _variable(draft, config, "secondaryVariableId")
            panel["color"] = _color(config, "color")
            panel["show_name"] = config.flag("showLabel", True)
            panel["show_value"] = config.flag("showValue", True)
        case "text":
            panel |= {"format": config.text("format"), "icon": config.text("icon")}
            panel["color"] = _color(config, "textColor")
            panel["size"] = config.choice("fontSize", _SIZES)
        case "image":
            panel["source"] = draft.source(config, "url") or draft.source(config, "fallbackUrl")
            panel["shape"] = config.choice(
                "aspectRatio", ("landscape", "square", "portrait", "wide")
            )
            panel["size"] = config.choice("size", _SIZES)
        case "grid":
            panel["columns"] = config.count("columns", 1, 12)
            slots = config.count("maxSlots", 0, 400)
            panel["slots"] = 16 if slots is None else slots
        case _:
            panel |= {key: config.text(key) for key in ("html", "css", "js")}
            panel["height"] = config.count("height", 20, 2000)
            note_hosted(config, panel)
            if any(config.data.get(key) for key in ("htmlUrl", "cssUrl", "jsUrl")):
                config.will_not_run("A web panel cannot load its page, style or script by address.")
    return panel


def _variable(draft: Draft, config: Fields, key: str) -> str | None:
    if (id := draft.variable_id(config.text(key))) is None and config.text(key):
        config.refuse(key, "one of the world's variables")
    return id


def _color(config: Fields, key: str) -> str | None:
    color = config.text(key).strip()
    if not color or re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", color):
        return color
    return config.refuse(key, "a colour such as #8a3324")
