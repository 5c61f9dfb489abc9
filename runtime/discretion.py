"""What anyone but a server's owner is told of a failure.

A model's failure may name its address or file, or quote a server that repeats a key, and the
database's names where it is. For anyone else, `Failure` writes these words instead, so no route or
message can forget to.
"""

from contextvars import ContextVar

# True while the server answers anyone but its owner.
DISCREET = ContextVar("discreet", default=False)

_TELL = "Tell the owner of this server."
_AGAIN = "Try again. If it goes on, tell the owner of this server."
_GROUPS = {
    ("No model has been chosen yet.", _TELL): "no-model",
    ("The model is busy.", "Wait a little, then try again."): "rate-limit",
    ("The prompt does not fit the model's context.", "Shorten the message."): "context-full",
    ("The model's content filter blocked the reply.", "Reword the message."): "filtered",
    ("The model gave no usable answer.", _AGAIN): (
        "bad-picture bad-reply cut-off empty-reply model-crashed server-error spent-on-reasoning "
        "stalled unfit-answer unreachable"
    ),
    ("The model cannot be used as it is set up.", _TELL): (
        "bad-setting cannot-load damaged-settings download-failed forbidden model-file "
        "newer-settings no-connection no-credit no-key picture-elsewhere refused settings-file "
        "template unknown-model wrong-address wrong-key"
    ),
    ("The server could not read or write its database.", _AGAIN): "store",
    ("The server's disk is full, so this cannot be saved yet.", _TELL): "disk-full",
}
# A message and a hint, by the failure's code.
DISCREET_WORDS = {code: words for words, codes in _GROUPS.items() for code in codes.split()}
