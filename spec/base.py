"""What every part of the world format shares."""

from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from .problems import FormatError
from .values import BadValueError, Value, as_text, check_size, convert, is_number, resolve


def _number(written: Any) -> Any:
    try:
        return convert(written, "number")
    except BadValueError as error:
        raise FormatError("wrong-type", f"{error}.", "Write a number, such as 10.") from None


def _value(written: Any) -> Any:
    try:
        check_size(written)
    except BadValueError as error:
        raise FormatError("bad-value", f"This value cannot be kept: {error}.") from None
    return resolve(written)


def _text(written: Any) -> Any:
    return as_text(written) if isinstance(written, int | float) else written


def _color(written: str) -> str:
    digits = written.removeprefix("#")
    if len(digits) not in (3, 6) or digits.strip("0123456789abcdefABCDEF"):
        raise FormatError("bad-color", f"'{written}' is not a colour.", 'Write one like "#8a3324".')
    return f"#{digits}"


def _chance(written: Any) -> Any:
    """`30%`, `30` and `0.3` all mean three times in ten."""
    percent = isinstance(written, str) and written.strip().endswith("%")
    try:
        chance = convert(written.strip()[:-1] if percent else written, "number")
    except BadValueError:
        chance = None
    if not is_number(chance) or not 0 <= chance <= 100:
        raise FormatError("bad-chance", f"'{written}' is not a chance.", "Write 0% to 100%.")
    return chance / 100 if percent or chance > 1 else chance


def one_or_many(written: Any) -> Any:
    return written if isinstance(written, list | tuple) else [written]


Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(one_or_many)]
Amount = Annotated[int | float, BeforeValidator(_number)]
Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Volume = Annotated[float, Field(ge=0, le=1)]
Chance = Annotated[float, BeforeValidator(_chance)]
AnyValue = Annotated[Value, BeforeValidator(_value)]
Color = Annotated[Text, AfterValidator(_color)]
# Another engine's fields: kept, and never read.
Extras = Annotated[dict[str, Any], BeforeValidator(resolve)]


class Part(BaseModel):
    """A mapping in a world file. Unknown keys are errors, and a key left empty is left out."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, serialize_by_alias=True, defer_build=True
    )

    # The key that a bare value stands for: `buy_rope: Buy rope` gives an action its `label`.
    shorthand: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _read(cls, written: Any) -> Any:
        if isinstance(written, dict):
            if None in written.values():
                # An unknown key stays, to be refused: it may be text that YAML took for a key.
                known = {field.alias or name for name, field in cls.model_fields.items()}
                written = {k: v for k, v in written.items() if v is not None or k not in known}
            return cls.prepare(dict(written))
        if cls.shorthand and not isinstance(written, cls):
            return cls.prepare({} if written is None else {cls.shorthand: written})
        return written

    @classmethod
    def prepare(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """A last look at the keys as written, before each is validated alone."""
        return keys
