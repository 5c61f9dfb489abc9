"""The main keys of other engines' files in any letter case, as people and assistants type them."""

from typing import Any

# The keys under which the format goes on. Under the others, the keys may be the author's own.
_HOLDERS = """
    data character_book entries assets schema world variables rules reactions trigger conditions
    actions effects settings
"""
_TAVERN = """
    spec spec_version name nickname description personality scenario first_mes mes_example
    creator_notes system_prompt post_history_instructions alternate_greetings group_only_greetings
    tags creator character_version extensions scan_depth token_budget recursive_scanning
    keys secondary_keys content enabled insertion_order case_sensitive use_regex priority id comment
    selective constant position uid key keysecondary order disable depth probability uri ext
    user_name character_name chat_metadata is_user is_system mes swipes swipe_id extra
"""
_YUMINA = """
    format version author role section alwaysSend keywords secondaryKeywords matchWholeWords
    conditionLogic type defaultValue min max behaviorRules variableId operator operation value
    threshold direction entryId ruleId message style when then
"""
_HOLDING = frozenset(_HOLDERS.split())
_KEYS = {key.lower(): key for key in f"{_HOLDERS} {_TAVERN} {_YUMINA}".split()}


def respelled(data: Any) -> Any:
    """Where a key is there in two spellings, the format's own counts."""
    if isinstance(data, list):
        return [respelled(item) for item in data]
    if not isinstance(data, dict):
        return data
    made: dict[str, Any] = {}
    for written, value in data.items():
        key: str = _KEYS.get(written.lower()) or written
        if key != written and (key in data or key in made):
            key = written
        if key == "entries" and isinstance(value, dict):
            value = {id: respelled(entry) for id, entry in value.items()}
        elif key in _HOLDING and not (key == "variables" and isinstance(value, dict)):
            value = respelled(value)
        made[key] = value
    return made
